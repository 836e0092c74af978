/* What an evaluator is: its measures, and the functions that evaluate.c calls. */
#ifndef EVAL_EVALUATOR_H
#define EVAL_EVALUATOR_H

#include "eval/classes.h"
#include "eval/config.h"
#include "metrics/interval.h"
#include "metrics/resample.h"

enum measure_type {
    FIGURE, /* only this type has an interval */
    EXTREME,
    COUNT,
    THRESHOLD,
    POSITIVE_CLASS, /* has no field */
};

/* A need that is never offered. A measure that has it appears only when the user names it. */
enum { ON_REQUEST = 1 << 15 };

/* A row of a summary. A table of measures ends with a row that has no name. */
struct measure {
    const char *name;
    size_t field; /* the offset of its value, a double, in the analysis */
    enum measure_type type;
    unsigned needs; /* bits of the evaluator's own: what it must offer, compute or check */
    size_t trials;  /* for Wilson's interval: the offset of what it is a share of; else 0 */
};

static inline double analysis_field(const void *analysis, size_t field)
{
    return *(const double *)((const char *)analysis + field);
}

/* The evaluation of one model's predictions. */
struct evaluation {
    const struct evaluator *evaluator;
    const struct eval_config *config;
    struct evaluation *rival; /* the other model under --versus, or NULL */
    unsigned wanted;          /* the needs of the named measures; after `finish`, of all in use */
    bool resampled;           /* some interval is needed */

    struct table table;
    const char *name;      /* of the prediction under the first header, or NULL */
    size_t width;          /* the values in one prediction, under the present header */
    size_t optional;       /* values after those, which may be missing; `bind` sets it */
    bool from_scores;      /* those values are scores */
    struct scores *scores; /* NULL until some header has scores */
    double *levels;        /* of the quantiles that follow a predicted number */
    size_t level_count;
    struct classes classes;

    void **states; /* one for each group */
    size_t group_count;
};

/* Rows that count, at least one. Row i's values lie i * stride after each pointer. Labels are ids.
 * No value is missing, except a prediction under --missing-as-wrong. */
struct block {
    size_t rows, stride;
    const double *truth;
    const double *prediction; /* the evaluation's `width` values */
    const double *rival;      /* the same for the rival, or NULL */
    const double *weight;     /* NULL means 1 */
    uint32_t *items; /* if not NULL, gets the item of the `population` that each row goes into */
};

static inline double block_weight(const struct block *block, size_t row)
{
    return block->weight ? block->weight[row * block->stride] : 1;
}

/* One group of an evaluation, analysed. */
struct result {
    const struct scorecard *card;
    const struct evaluation *evaluation;
    const struct groups *groups;
    size_t group;
    const void *state;
    void *analysis;
    bool first; /* in the report */
    bool last;  /* of the evaluation */
};

struct evaluator {
    const struct measure *measures;
    enum { TRUTH_LABEL, TRUTH_NUMBER, TRUTH_NONE } truth;
    bool takes_matrix;
    size_t state_size; /* a state starts zeroed */

    /* Calls table_use for each column of the prediction. */
    void (*bind)(struct evaluation *evaluation);
    void (*add)(struct evaluation *evaluation, void *state, const struct block *block);

    /* Checks the whole input and prepares the states. Returns the needs that it offers, and dies
     * if it cannot offer one that is wanted. */
    unsigned (*finish)(struct evaluation *evaluation);

    /* A new analysis, to be freed. NULL weights are the rows' own; the bootstrap gives others. Any
     * thread may call it. */
    void *(*analyse)(const struct evaluation *evaluation, const void *state, const double *weights);

    /* The rest may be NULL. */

    /* Warns of what the figures may hide. */
    void (*warn)(const struct result *result);

    /* For intervals. `infer` may use an exact method for the interval of a measure or, with
     * `other`, of a difference. It returns true if no bootstrap is needed. */
    struct population (*population)(const void *state);
    bool (*infer)(const struct measure *measure, const struct result *result,
                  const struct result *other, struct interval *interval);

    /* A table in place of the summary: the names of its columns, and one group's rows. */
    const char *header;
    void (*write_names)(struct writer *out); /* that follow `header`, and depend on the input */
    void (*write_rows)(const struct result *result, struct writer *out);
};

#endif
