#include "model/head.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

static void regression_encode(const struct head *head, struct objective objective, double target,
                              float *outputs)
{
    (void)objective;
    *outputs = (float)((target - head->scaler.centre) / head->scaler.scale);
}

static double regression_decode(const struct head *head, const float *logits, const double *outputs,
                                double *scores)
{
    (void)logits;
    (void)scores;
    return head->scaler.centre + head->scaler.scale * *outputs;
}

const struct head_kind regression_head = {regression_encode, regression_decode};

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
                         float *outputs)
{
    float off = off_target(head, objective);
    for (size_t i = 0; i < head->width; i++)
        outputs[i] = off;
    outputs[vocabulary_place(&head->classes, target)] =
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

static double local_decode(const struct head *head, const float *logits, const double *outputs,
                           double *scores)
{
    for (size_t i = 0; i < head->width; i++)
        scores[i] = head->activation->shape == SHAPE_DISCRETE ? logits[i] : outputs[i];
    return strongest_class(head, logits);
}

const struct head_kind local_code_head = {local_encode, local_decode};

static void global_encode(const struct head *head, struct objective objective, double target,
                          float *outputs)
{
    const bool *word = head->codebook + vocabulary_place(&head->classes, target) * head->width;
    for (size_t i = 0; i < head->width; i++)
        outputs[i] = word[i] ? 1 : off_target(head, objective);
}

/* A score is 1 less the mean squared distance from the word, in units of the gap between off and
 * on. Between words that are equally near, the logits decide. */
static double global_decode(const struct head *head, const float *logits, const double *outputs,
                            double *scores)
{
    double off = off_value(head), nearest = INFINITY, best_margin = 0;
    size_t best = 0;
    for (size_t class = 0; class < head->classes.count; class++) {
        const bool *word = head->codebook + class * head->width;
        double distance = 0, margin = 0;
        for (size_t i = 0; i < head->width; i++) {
            double gap = (outputs[i] - (word[i] ? 1 : off)) / (1 - off);
            distance += gap * gap;
            margin += word[i] ? logits[i] : -logits[i];
        }
        scores[class] = 1 - distance / (double)head->width;
        if (head->logistic) {
            double slope = (head->activation->function == ACT_TANH ? 2.0 : 1.0) * head->steepness;
            scores[class] = 1 / (1 + exp(-slope * margin));
        }
        if (class == 0 || distance < nearest || (distance == nearest && margin > best_margin)) {
            best = class;
            nearest = distance;
            best_margin = margin;
        }
    }
    return (double)head->classes.ids[best];
}

const struct head_kind global_code_head = {global_encode, global_decode};

float head_loss_grad(const struct head *head, const struct backward_kernels *kernels,
                     struct objective objective, const float *logits, double target, float weight,
                     float *deltas, float *scratch)
{
    struct criterion criterion = {.function = head->activation->function,
                                  .steepness = head->steepness,
                                  .loss = objective.loss,
                                  .width = head->width};
    head->kind->encode(head, objective, target, scratch);
    return kernels->loss_grad(&criterion, logits, scratch, weight, deltas);
}

double head_decode(const struct head *head, const float *logits, double *outputs, double *scores)
{
    for (size_t i = 0; i < head->width; i++)
        outputs[i] = logits[i];
    activation_apply(head->activation, head->steepness, false, outputs, head->width);
    return head->kind->decode(head, logits, outputs, scores);
}

double head_predict(const struct head *head, const float *logits, double *scratch)
{
    if (head->kind == &local_code_head)
        return strongest_class(head, logits);
    return head_decode(head, logits, scratch, scratch + head->width);
}

double head_min_score(const struct head *head)
{
    if (head->codebook)
        return isinf(head->activation->high) ? -INFINITY : 0;
    return head->activation->shape == SHAPE_DISCRETE ? -INFINITY : head->activation->low;
}

struct head head_plain_number(void)
{
    return (struct head){.kind = &regression_head,
                         .scaler.scale = 1,
                         .activation = activation_find("linear"),
                         .steepness = 1,
                         .width = 1};
}

struct head head_copy(const struct head *head)
{
    struct head copy = *head;
    copy.classes = vocabulary_copy(&head->classes);
    if (head->codebook)
        copy.codebook = duplicate(head->codebook, head->classes.count * head->width, sizeof(bool));
    return copy;
}

void head_free(struct head *head)
{
    vocabulary_free(&head->classes);
    free(head->codebook);
}
