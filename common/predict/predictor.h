/* A model's predictions, as numbers, a batch of rows at a time. */
#ifndef PREDICT_PREDICTOR_H
#define PREDICT_PREDICTOR_H

#include "model/model.h"
#include "predict/quantiles.h"

/* A good size for a batch. If a model is small, a few times as many rows are quicker. */
enum { PREDICTOR_ROWS = 8 * GEMM_TILE_ROWS };

/* What comes with a row's prediction. An ensemble's scores and outputs are weighted means, and its
 * logits are those that would give these outputs. */
struct details {
    enum { DETAIL_SCORES, DETAIL_OUTPUTS, DETAIL_LOGITS, DETAIL_HIDDEN } shown;
    size_t layer; /* the hidden one of the first member, from 1 */
    struct quantiles quantiles;
};

/* One thread's room. */
struct predictor {
    const struct model *model;
    const struct column *columns; /* that hold the rows' bags: at first the model's */
    struct details details;
    size_t targets;
    size_t rows;         /* the most in a batch */
    size_t width;        /* of a result */
    double *results;     /* [rows][targets][width] */
    double *means;       /* the same, of only the predictions and the scores */
    struct pass *passes; /* of each network, and then of each noise network */
    size_t pass_count;
    struct interval_level *levels; /* [intervals][quantiles] */
    double *decoded;               /* one member's outputs, and its scores */
};

/* Bad usage, with what to do about it, if the model cannot give these details. */
void predictor_check(const struct model *model, struct details details);

/* Each target has a result. It is the prediction, which is a number or a class's id; any quantiles;
 * and then, from this place on, the other details. All are NaN if a network has overflowed. */
static inline size_t predictor_first_detail(struct details details)
{
    return 1 + details.quantiles.names.count;
}

size_t predictor_width(const struct model *model, struct details details);

/* About how many bytes are written for each row of a batch. */
size_t predictor_row_bytes(const struct model *model, struct details details);

struct predictor predictor_new(const struct model *model, struct details details, size_t rows);
void predictor_free(struct predictor *predictor);

/* Returns the results of a batch, until the next call. */
double *predictor_run(struct predictor *predictor, const struct grid_row *rows, size_t count);

/* The prediction and the scores of a row and a target, whatever the details are. */
static inline double *predictor_mean(const struct predictor *predictor, size_t row, size_t target)
{
    return predictor->means +
           (row * predictor->targets + target) * model_result_width(predictor->model);
}

/* A new array [rows][targets][width] of the results of a subset's rows, made on all threads. */
double *predictor_run_all(const struct model *model, struct details details, struct subset rows);

#endif
