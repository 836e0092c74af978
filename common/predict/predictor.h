/* A model's predictions, as numbers, a batch of rows at a time. */
#ifndef MODEL_PREDICTOR_H
#define MODEL_PREDICTOR_H

#include "cli/options.h"
#include "model/model.h"

enum { PREDICTOR_ROWS = 8 * GEMM_TILE_ROWS };

/* What --interval and --quantile ask for. A zeroed one asks for nothing. */
struct quantiles {
    double interval;  /* its level */
    const char *list; /* of further levels */

    /* From quantiles_finish: the ends of the interval, and then the list. */
    double *levels;
    struct list names; /* of their columns */
};

struct option_group quantile_options(const char *title, struct quantiles *quantiles);

/* Bad usage if a level is not between 0 and 1. */
void quantiles_finish(struct quantiles *quantiles);

/* What comes with a row's prediction. An ensemble's scores and outputs are weighted means, and its
 * logits are those that would give these outputs. */
struct details {
    enum { DETAIL_SCORES, DETAIL_OUTPUTS, DETAIL_LOGITS, DETAIL_HIDDEN } kind;
    size_t layer; /* the hidden one of the first member, from 1 */
    struct quantiles quantiles;
};

/* One thread's room. */
struct predictor {
    const struct model *model;
    const struct column *columns; /* that hold the rows' bags: at first the model's */
    struct details details;
    size_t width;    /* of a result */
    double *results; /* [PREDICTOR_ROWS][width] */
    double *means;   /* [PREDICTOR_ROWS][1 + classes]: of the networks' predictions and scores */
    struct pass *passes; /* of each network, and then of each noise network */
    size_t pass_count;
    double *scores_at; /* [intervals][levels]: the conformal scores */
    double *decoded;   /* one member's outputs, and its scores */
};

/* Bad usage, with what to do about it, if the model cannot give these details. */
void predictor_check(const struct model *model, struct details details);

/* A result is the prediction, which is a number or a class's id; any quantiles; and
 * then, from this place on, the other details. All are NaN if a network has overflowed. */
static inline size_t predictor_first_detail(struct details details)
{
    return 1 + details.quantiles.names.count;
}

size_t predictor_width(const struct model *model, struct details details);

struct predictor predictor_new(const struct model *model, struct details details);
void predictor_free(struct predictor *predictor);

/* Returns the results of up to PREDICTOR_ROWS rows, until the next call. */
double *predictor_run(struct predictor *predictor, const struct grid_row *rows, size_t count);

static inline double *predictor_scores(const struct predictor *predictor, size_t row)
{
    return predictor->means + row * (1 + predictor->model->classes.count) + 1;
}

/* A new array of the results of a subset's rows, made on all threads. */
double *predictor_run_all(const struct model *model, struct details details, struct subset rows);

#endif
