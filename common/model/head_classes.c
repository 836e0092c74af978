/* The heads that predict a class, by a local or a global code. */
#include "model/head.h"

#include "base/memory.h"

#include <stdlib.h>

static void fit_classes(struct head *head, struct subset rows)
{
    const struct schema *schema = &rows.dataset->schema;
    const char *name = column_title(schema_target(schema));
    struct vocabulary *classes = &head->classes;
    struct labels *labels = schema_target(schema)->labels;
    uint32_t *counts = subset_count_labels(rows, schema_target(schema));
    *classes = vocabulary_of(labels, counts, labels_count(labels), 1);
    free(counts);
    if (classes->count > MAX_CLASSES)
        die("the target, %s, has %zu classes, above the limit of 10,000; see --target and --task",
            name, classes->count);
    if (!schema_target(schema)->declared && labels_hardly_repeat(classes->count, rows.count))
        die("the target, %s, hardly repeats, like names or ids; choose another with --target, or "
            "insist with --categorical",
            name);
    if (classes->count < 2)
        die("the target, %s, has only the class %.80s in the training rows", name,
            labels_text(classes->labels, classes->ids[0]));
}

static double best_class(const double *mean, const struct vocabulary *classes)
{
    const double *scores = mean + 1;
    size_t best = 0;
    for (size_t i = 1; i < classes->count; i++)
        best = scores[i] > scores[best] ? i : best;
    return (double)classes->ids[best];
}

static void class_shares(const struct head *head, const struct scoring *scoring,
                         const struct answers *answers, double *result)
{
    (void)scoring;
    for (size_t i = 0; i < answers->rows; i++)
        result[1 + head_class(head, answers->targets[i])] +=
            answers->weights[i] / (double)answers->rows;
    *result = best_class(result, &head->classes);
}

/* The factor is 1 / temperature, and the loss is convex in it. */
static struct correction find_temperature(const struct head *head, struct objective objective,
                                          const struct answers *answers)
{
    struct correction best = {1, 0, head_loss_grad(head, objective, answers, NULL, NULL, 0)};
    struct head trial = *head;
    float stride = 1.7f;
    for (int round = 0; round < 5; round++) {
        const float factors[] = {best.factor * stride, best.factor / stride};
        for (size_t i = 0; i < COUNT(factors); i++) {
            trial.steepness = head->steepness * factors[i];
            double loss = head_loss_grad(&trial, objective, answers, NULL, NULL, 0);
            if (loss < best.loss) {
                best = (struct correction){factors[i], 0, loss};
                break;
            }
        }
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
static float off_target(const struct head *head, struct objective objective)
{
    bool entropy =
        objective.loss == LOSS_CROSS_ENTROPY && head->activation->shape != SHAPE_DISCRETE;
    return entropy ? objective.smoothing / (float)head->width : (float)off_value(head);
}

static void local_encode(const struct head *head, struct objective objective, double target,
                         float *outputs, size_t stride)
{
    float off = off_target(head, objective);
    for (size_t i = 0; i < head->width; i++)
        outputs[i * stride] = off;
    outputs[vocabulary_place(&head->classes, target) * stride] =
        objective.smoothing > 0 ? 1 - objective.smoothing + off : 1;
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

const struct head_kind local_code_head = {
    .error = &error_rate,
    .fit = local_fit,
    .encode = local_encode,
    .decode = local_decode,
    .calibrate = find_temperature,
    .decide = best_class,
    .baseline = class_shares,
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

static void global_encode(const struct head *head, struct objective objective, double target,
                          float *outputs, size_t stride)
{
    const bool *word = head->codebook + vocabulary_place(&head->classes, target) * head->width;
    for (size_t i = 0; i < head->width; i++)
        outputs[i * stride] = word[i] ? 1 : off_target(head, objective);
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

const struct head_kind global_code_head = {
    .error = &error_rate,
    .fit = global_fit,
    .encode = global_encode,
    .decode = global_decode,
    .calibrate = find_temperature,
    .decide = best_class,
    .baseline = class_shares,
};
