#include "model/head_classes.h"

#include "base/memory.h"
#include "model/codebook.h"

#include <assert.h>
#include <stdlib.h>

static size_t place_of(const struct head *head, double target)
{
    size_t place = vocabulary_place(&head->classes, target);
    assert(place < head->classes.count); /* a row of another class loses its target before this */
    return place;
}

static void fit_classes(struct head *head, struct subset rows)
{
    const struct column *target = schema_target(&rows.dataset->schema, head->target);
    const char *name = column_title(target);
    struct vocabulary *classes = &head->classes;
    uint32_t *counts = subset_count_labels(rows, target);
    /* A rare class of one target must not stop the others from being learned. */
    size_t min_rows = rows.dataset->schema.target_count == 1;
    *classes = vocabulary_of(target->labels, counts, labels_count(target->labels), min_rows);
    free(counts);
    if (classes->count > MAX_CLASSES)
        die("the target, %s, has %zu classes, above the limit of 10,000; see --target and --task",
            name, classes->count);
    if (!target->declared && labels_hardly_repeat(classes->count, rows.count))
        die("the target, %s, hardly repeats, like names or ids; choose another with --target, or "
            "insist with --categorical",
            name);
    if (!classes->count)
        die("the target, %s, has no values", name);
    if (classes->count < 2)
        die("the target, %s, has only the class %.80s in the training rows", name,
            labels_text(classes->labels, classes->ids[0]));
}

static bool try_correction(const struct head *head, const struct loss_input *input,
                           struct correction trial, struct correction *best)
{
    struct head changed = head_on_trial(*head, trial);
    trial.loss = head_loss(&changed, input, NULL);
    bool better = trial.loss < best->loss;
    *best = better ? trial : *best;
    return better;
}

/* The factor is 1 / temperature, and the loss is convex in it. Most tags are absent, so their
 * logits lie around a negative value: they are stretched from there, and may be shifted too. */
static struct correction find_temperature(const struct head *head, const struct loss_input *input)
{
    struct correction best = {1, 0, head_loss(head, input, NULL)};
    float stride = 1.7f, pivot = head->tags ? -3 : 0;
    for (int round = 0; round < 5; round++) {
        const float factors[] = {best.factor * stride, best.factor / stride};
        for (size_t i = 0; i < COUNT(factors); i++)
            if (try_correction(head, input,
                               (struct correction){factors[i],
                                                   best.shift - pivot * (factors[i] - best.factor)},
                               &best))
                break;
        for (int sign = 1; sign >= -1 && head->tags; sign -= 2)
            if (try_correction(
                    head, input,
                    (struct correction){best.factor, best.shift + (float)sign * (stride - 1)},
                    &best))
                break;
        stride = sqrtf(stride);
    }
    return best;
}

static void local_fit(struct head *head, struct subset rows)
{
    fit_classes(head, rows);
    head->width = head->classes.count;
}

/* What a neuron gives when it is off; on is 1. */
static double off_value(const struct head *head)
{
    return head->activation->low == -1 ? -1 : 0;
}

/* Cross-entropy takes probabilities, whatever the function's range. */
static float off_target(const struct head *head)
{
    bool entropy = head->loss == LOSS_CROSS_ENTROPY && head->activation->shape != SHAPE_DISCRETE;
    return entropy ? head->smoothing / (float)head->width : (float)off_value(head);
}

static void local_encode(const struct head *head, double target, float *outputs, size_t stride)
{
    float off = off_target(head);
    for (size_t i = 0; i < head->width; i++)
        outputs[i * stride] = off;
    outputs[place_of(head, target) * stride] = head->smoothing > 0 ? 1 - head->smoothing + off : 1;
}

/* The functions all rise, so the largest logit is the strongest output, saturated or not. */
static double strongest_class(const struct head *head, const float *logits)
{
    size_t best = 0;
    for (size_t i = 1; i < head->width; i++)
        best = logits[i] > logits[best] ? i : best;
    return (double)head->classes.ids[best];
}

static double local_decode(const struct head *head, const float *logits, double *outputs,
                           double *scores)
{
    if (scores)
        head_activate(head, logits, outputs);
    for (size_t i = 0; i < head->width && scores; i++)
        scores[i] = head->activation->shape == SHAPE_DISCRETE ? logits[i] : outputs[i];
    return strongest_class(head, logits);
}

const struct head_ops local_code_head = {
    .fit = local_fit,
    .encode = local_encode,
    .decode = local_decode,
    .calibrate = find_temperature,
};

static void global_fit(struct head *head, struct subset rows)
{
    fit_classes(head, rows);
    size_t classes = head->classes.count, min_bits = codebook_min_bits(classes);
    head->width = head->width ? head->width : min_bits;
    if (head->width < min_bits)
        die_usage("--bits %zu is too few: %zu classes need %zu bits", head->width, classes,
                  min_bits);
    head->codebook = codebook_new(classes, head->width);
}

static void global_encode(const struct head *head, double target, float *outputs, size_t stride)
{
    const bool *word = head->codebook + place_of(head, target) * head->width;
    for (size_t i = 0; i < head->width; i++)
        outputs[i * stride] = word[i] ? 1 : off_target(head);
}

/* A score is 1 less the mean squared distance from the word, in units of the gap between off and
 * on. Between words that are equally near, the logits decide. */
static double global_decode(const struct head *head, const float *logits, double *outputs,
                            double *scores)
{
    double off = off_value(head), nearest = INFINITY, best_margin = 0;
    double slope = (head->activation->function == ACT_TANH ? 2.0 : 1.0) * head->steepness;
    size_t best = 0;
    head_activate(head, logits, outputs);
    for (size_t class = 0; class < head->classes.count; class++) {
        const bool *word = head->codebook + class * head->width;
        double distance = 0, margin = 0;
        for (size_t i = 0; i < head->width; i++) {
            double gap = (outputs[i] - (word[i] ? 1 : off)) / (1 - off);
            distance += gap * gap;
            margin += word[i] ? logits[i] : -logits[i];
        }
        if (scores)
            scores[class] = head->logistic ? 1 / (1 + exp(-slope * margin))
                                           : 1 - distance / (double)head->width;
        if (class == 0 || distance < nearest || (distance == nearest && margin > best_margin)) {
            best = class;
            nearest = distance;
            best_margin = margin;
        }
    }
    return (double)head->classes.ids[best];
}

const struct head_ops global_code_head = {
    .fit = global_fit,
    .encode = global_encode,
    .decode = global_decode,
    .calibrate = find_temperature,
};

static void tags_fit(struct head *head, struct subset rows)
{
    const struct column *target = schema_target(&rows.dataset->schema, head->target);
    uint32_t *counts = subset_count_labels(rows, target);
    head->classes = vocabulary_of(target->labels, counts, labels_count(target->labels), 1);
    head->width = head->classes.count;
    free(counts);
    if (head->width < 2 || head->width > MAX_CLASSES)
        die("the target, %s, has %zu tag%s, but a model takes from 2 to 10,000; is the character "
            "of --multi-label right?",
            column_title(target), head->width, plural((double)head->width));
}

static void tags_encode(const struct head *head, double target, float *outputs, size_t stride)
{
    for (size_t i = 0; i < head->width; i++)
        outputs[i * stride] = head->smoothing;
    for (struct bag bag = bags_get(head->tags, target); bag.at < bag.end; bag.at++) {
        size_t place = vocabulary_place(&head->classes, bag.at->id);
        if (place != NOT_FOUND)
            outputs[place * stride] = 1 - head->smoothing;
    }
}

const struct head_ops tags_head = {
    .fit = tags_fit,
    .encode = tags_encode,
    .decode = local_decode,
    .calibrate = find_temperature,
};
