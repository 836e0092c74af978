/* Gathers single rows into blocks, and adds those to their states. */
#ifndef EVAL_BATCH_H
#define EVAL_BATCH_H

#include "eval/evaluator.h"

enum { BATCH_VALUES = 2048 };

struct batch {
    struct predictions *predictions, *other; /* `other` is for --versus, or NULL */
    size_t state;                            /* that the rows are for */
    double *values;                          /* [rows][truth, weight, prediction..., rival...] */
    size_t rows, capacity;
};

/* `rival` is the other model's prediction, if there is one. */
void batch_add(struct batch *batch, size_t state, double truth, double weight,
               const double *prediction, const double *rival);

/* Adds the rows that wait. It must be called before either model's columns change. */
void batch_flush(struct batch *batch);

#endif
