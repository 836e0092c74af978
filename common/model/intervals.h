/* What a model knows of the errors of one target. nn-model(5) has the formulas. */
#ifndef MODEL_INTERVALS_H
#define MODEL_INTERVALS_H

#include "model/committee.h"
#include "model/conformal.h"

/* A reason why a row's error may be larger than those of the held-out rows. */
struct doubt {
    enum { DOUBT_ALWAYS, DOUBT_UNSEEN, DOUBT_BLANK, DOUBT_AFTER, DOUBT_COUNT } cause;
    size_t column;    /* whose value is the cause, unless that is DOUBT_ALWAYS */
    double end;       /* the last time in training, for DOUBT_AFTER */
    double deviation; /* of the further error, in units of the growth */
    bool *seen; /* by label, for DOUBT_UNSEEN while the table has more labels than training had */
};

extern const char *const doubt_keywords[DOUBT_COUNT];

/* Of the rows with at most this prediction, and above that of the step before, this share is 0. */
struct zero_step {
    double prediction, share;
};

struct intervals {
    size_t target;

    /* A row's error is measured in a unit of its own: (prediction + offset)^power, times the square
     * of what the noise committee predicts, if that has networks. */
    double power, offset; /* the power is 0, 1/2 or 1 */
    struct committee noise;
    struct conformal conformal;

    struct doubt *doubts;
    size_t doubt_count;
    struct zero_step *zero_steps; /* rising; the last one holds for all larger predictions too */
    size_t zero_step_count;
};

static inline double intervals_growth(const struct intervals *intervals, double prediction)
{
    double size = fmax(prediction, 0) + intervals->offset;
    return intervals->power == 0 ? 1 : intervals->power < 1 ? sqrt(size) : size;
}

/* What does not depend on the row, for the quantile of one level. */
struct interval_level {
    double level, score;
    double normal; /* the same quantile of the standard normal distribution */
};

struct interval_level intervals_level(const struct intervals *intervals, double level);

/* What does depend on the row. */
struct interval_row {
    double prediction;
    double unit;      /* of a score */
    double deviation; /* of all its doubts together, in the target's unit */
    double zero_share;
};

/* `root` is what the noise committee predicts, or 1. */
struct interval_row intervals_row(const struct intervals *intervals, const struct column *columns,
                                  struct grid_row row, double prediction, double root);

/* The quantile of the truth, less the prediction. */
double intervals_error(struct interval_level level, struct interval_row row);

void intervals_add_doubt(struct intervals *intervals, struct doubt doubt);
void intervals_add_zero_step(struct intervals *intervals, struct zero_step step);
void intervals_free(struct intervals *intervals);

#endif
