#include "model/head.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

double head_loss(const struct head *head, const struct loss_input *input,
                 const struct loss_gradient *gradient)
{
    struct criterion criterion = {.function = head->activation->function,
                                  .steepness = head->steepness,
                                  .loss = head->loss,
                                  .exponential = head->link == LINK_LOG,
                                  .width = head->width};
    size_t width = head->width;
    float *block = allocate(2 * width + 1, LOSS_ROWS * sizeof *block); /* [width][LOSS_ROWS] */
    float *targets = block + width * LOSS_ROWS, *row_losses = targets + width * LOSS_ROWS;
    double sum = 0;
    for (size_t first = 0; first < input->rows; first += LOSS_ROWS) {
        size_t count = MIN(input->rows - first, LOSS_ROWS);
        for (size_t r = 0; r < count; r++) {
            const float *logits = head_row(head, input->logits, first + r);
            double target = input->targets[head_cell(head, input, first + r)];
            for (size_t i = 0; i < width; i++)
                block[i * LOSS_ROWS + r] = logits[i] + head->shift;
            if (!isnan(target))
                head->ops->encode(head, target, targets + r, LOSS_ROWS);
        }
        input->kernels->loss_grad(&criterion, block, targets, row_losses);
        for (size_t r = 0; r < count; r++) {
            float weight = input->weights[head_cell(head, input, first + r)];
            sum += weight * row_losses[r];
            if (!gradient)
                continue;
            float *deltas = head_row(head, gradient->deltas, first + r);
            gradient->losses[first + r] += weight * row_losses[r];
            for (size_t i = 0; i < width; i++)
                deltas[i] = block[i * LOSS_ROWS + r] * (weight * gradient->scale);
        }
    }
    free(block);
    return sum;
}

void head_activate(const struct head *head, const float *logits, double *outputs)
{
    for (size_t i = 0; i < head->width; i++)
        outputs[i] = logits[i] + head->shift;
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
    if (a->ops != b->ops || a->activation != b->activation)
        return false;
    return !a->codebook || (a->width == b->width && classes == b->classes.count &&
                            !memcmp(a->classes.ids, b->classes.ids, classes * sizeof(size_t)) &&
                            !memcmp(a->codebook, b->codebook, classes * a->width));
}

void head_free(struct head *head)
{
    vocabulary_free(&head->classes);
    free(head->codebook);
}
