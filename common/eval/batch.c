#include "eval/batch.h"

#include "base/memory.h"
#include "eval/predictions.h"

enum { TRUTH_AT, WEIGHT_AT, PREDICTION_AT };

static size_t stride_of(const struct batch *batch)
{
    return PREDICTION_AT + batch->predictions->count + (batch->other ? batch->other->count : 0);
}

void batch_add(struct batch *batch, size_t state, double truth, double weight,
               const double *prediction, const double *rival)
{
    size_t stride = stride_of(batch), count = batch->predictions->count;
    if (state != batch->state || (batch->rows + 1) * stride > batch->capacity)
        batch_flush(batch);
    if (stride > batch->capacity) {
        batch->capacity = MAX(stride, BATCH_VALUES);
        batch->values = resize(batch->values, batch->capacity, sizeof *batch->values);
    }
    double *row = batch->values + batch->rows++ * stride;
    batch->state = state;
    row[TRUTH_AT] = truth;
    row[WEIGHT_AT] = weight;
    for (size_t i = 0; i < count; i++)
        row[PREDICTION_AT + i] = prediction[i];
    for (size_t i = PREDICTION_AT + count; i < stride; i++)
        row[i] = *rival++;
}

void batch_flush(struct batch *batch)
{
    if (!batch->rows)
        return;
    const double *ours = batch->values + PREDICTION_AT, *theirs = ours + batch->predictions->count;
    struct block block = {.rows = batch->rows,
                          .stride = stride_of(batch),
                          .truth = batch->values + TRUTH_AT,
                          .weight = batch->values + WEIGHT_AT,
                          .prediction = ours,
                          .rival = batch->other ? theirs : NULL};
    batch->rows = 0;
    predictions_add(batch->predictions, batch->state, &block);
    if (!batch->other)
        return;
    block.prediction = theirs;
    block.rival = ours;
    predictions_add(batch->other, batch->state, &block);
}
