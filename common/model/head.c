#include "model/head.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum loss head_usual_loss(const struct schema *schema)
{
    return schema_task(schema) == TASK_CLASSIFY ? LOSS_CROSS_ENTROPY : LOSS_SQUARED;
}

struct head head_for(const struct schema *schema, enum loss loss)
{
    static const enum link links[] = {
        [LOSS_POISSON] = LINK_LOG, [LOSS_SQUARED_LOG] = LINK_LOG1P, [LOSS_GAMMA] = LINK_LOG};
    bool classes = schema_task(schema) == TASK_CLASSIFY;
    return (struct head){.kind = classes ? &local_code_head : &regression_head,
                         .link = links[loss],
                         .floored = links[loss] != LINK_IDENTITY,
                         .activation = activation_find(classes ? "softmax" : "linear"),
                         .steepness = 1};
}

double head_loss_grad(const struct head *head, struct objective objective,
                      const struct answers *answers, float *losses,
                      const struct matrix_view *deltas, float scale)
{
    struct criterion criterion = {.function = head->activation->function,
                                  .steepness = head->steepness,
                                  .loss = objective.loss,
                                  .exponential = head->link == LINK_LOG,
                                  .width = head->width};
    size_t width = head->width;
    float *block = allocate(2 * width + 1, LOSS_ROWS * sizeof *block); /* [width][LOSS_ROWS] */
    float *targets = block + width * LOSS_ROWS, *row_losses = targets + width * LOSS_ROWS;
    double sum = 0;
    for (size_t first = 0; first < answers->rows; first += LOSS_ROWS) {
        size_t count = MIN(answers->rows - first, LOSS_ROWS);
        for (size_t r = 0; r < count; r++) {
            const float *logits = matrix_row(answers->logits, first + r);
            for (size_t i = 0; i < width; i++)
                block[i * LOSS_ROWS + r] = logits[i];
            head->kind->encode(head, objective, answers->targets[first + r], targets + r,
                               LOSS_ROWS);
        }
        answers->kernels->loss_grad(&criterion, block, targets, row_losses);
        for (size_t r = 0; r < count; r++) {
            float weight = answers->weights[first + r];
            sum += weight * row_losses[r];
            if (losses)
                losses[first + r] = weight * row_losses[r];
            for (size_t i = 0; i < width && deltas; i++)
                matrix_row(*deltas, first + r)[i] = block[i * LOSS_ROWS + r] * (weight * scale);
        }
    }
    free(block);
    return sum;
}

void head_activate(const struct head *head, const float *logits, double *outputs)
{
    for (size_t i = 0; i < head->width; i++)
        outputs[i] = logits[i];
    activation_apply(head->activation, head->steepness, false, outputs, head->width);
}

double head_min_score(const struct head *head)
{
    if (head->codebook)
        return isinf(head->activation->high) ? -INFINITY : 0;
    return head->activation->shape == SHAPE_DISCRETE ? -INFINITY : head->activation->low;
}

bool head_outputs_agree(const struct head *a, const struct head *b)
{
    size_t classes = a->classes.count;
    if (a->kind != b->kind || a->activation != b->activation)
        return false;
    return !a->codebook || (a->width == b->width && classes == b->classes.count &&
                            !memcmp(a->classes.ids, b->classes.ids, classes * sizeof(size_t)) &&
                            !memcmp(a->codebook, b->codebook, classes * a->width));
}

void head_add_outputs(const struct head *head, const double *outputs, double weight,
                      const struct head *first, const struct vocabulary *classes, double *mean)
{
    const struct scaler *from = &head->scaler, *to = &first->scaler;
    for (size_t i = 0; i < head->width; i++) {
        double x = outputs[i];
        size_t place = i;
        if ((head->link || first->link) && head != first)
            x = regression_output(first, regression_value(head, x));
        else if (head->kind == &regression_head)
            x = (from->centre - to->centre) / to->scale + from->scale / to->scale * x;
        if (head->kind == &local_code_head)
            place = vocabulary_place(classes, (double)head->classes.ids[i]);
        mean[place] += weight * x;
    }
}

void head_free(struct head *head)
{
    vocabulary_free(&head->classes);
    free(head->codebook);
}
