/* A model's predictions, as numbers, a batch of rows at a time. */
#ifndef MODEL_PREDICTOR_H
#define MODEL_PREDICTOR_H

#include "model/model.h"

enum { PREDICTOR_ROWS = 8 * GEMM_TILE_ROWS };

/* What comes with a row's prediction. */
enum detail { DETAIL_SCORES, DETAIL_OUTPUTS, DETAIL_LOGITS };

/* One thread's room. */
struct predictor {
    const struct model *model;
    enum detail detail;
    size_t width;    /* of a result */
    double *results; /* [PREDICTOR_ROWS][width] */
    struct pass pass;
    float *scratch;
    double *outputs;
    double *scores; /* [PREDICTOR_ROWS][classes] */
};

/* A result is the prediction, which is a number or a class's id, and then the details. All are NaN
 * if the network has overflowed. */
size_t predictor_width(const struct model *model, enum detail detail);

struct predictor predictor_new(const struct model *model, enum detail detail);
void predictor_free(struct predictor *predictor);

/* Returns the results of up to PREDICTOR_ROWS rows, until the next call. */
double *predictor_run(struct predictor *predictor, const struct grid_row *rows, size_t count);

/* The scores of one of those rows, whatever the detail. */
static inline double *predictor_scores(const struct predictor *predictor, size_t row)
{
    return predictor->scores + row * predictor->model->member.head.classes.count;
}

/* A new array of the results of a subset's rows, made on all threads. */
double *predictor_run_all(const struct model *model, enum detail detail, struct subset rows);

#endif
