/* What an evaluator gives the driver. An evaluator adds blocks of rows to a state, merges states,
 * and analyses a state under given weights. The driver keeps a state for each group, redraws the
 * weights for a bootstrap, and gives two models' states the same ones to compare them. */
#ifndef EVAL_EVALUATOR_H
#define EVAL_EVALUATOR_H

#include "eval/config.h"
#include "metrics/interval.h"
#include "metrics/resample.h"

struct tally;
struct roc;
struct regression;
struct units;
struct clustering;

/* A function of an analysis; each evaluator uses one of the members. */
union formula {
    double (*tally)(struct tally *);
    double (*roc)(const struct roc *);
    double (*regression)(const struct regression *);
    double (*clustering)(const struct clustering *);
};

enum measure_kind {
    FIGURE,     /* with a bootstrap interval */
    PROPORTION, /* of `trials`, with Wilson's interval */
    EXTREME,    /* a figure with no interval, as are the rest */
    COUNT,
    THRESHOLD,
    POSITIVE_CLASS, /* which has no formula */
};

/* A need that is never offered, for the measures that appear only where they are named. */
enum { ON_REQUEST = 1 << 15 };

/* A row of a summary. A table of them ends with a row that has no name. */
struct measure {
    const char *name;
    union formula formula;
    enum measure_kind kind;
    unsigned needs; /* bits that the evaluator must offer */
    union formula trials;
};

/* One model's predictions. */
struct predictions {
    const struct evaluator *evaluator;
    const struct eval_config *config;
    const struct predictions *rival; /* the other model under --versus, or NULL */
    struct table table;
    struct labels *labels; /* of the truth and the predictions, shared with the rival */
    size_t listed;         /* the first labels, which are those of --labels */
    unsigned wanted; /* the needs of the measures that were named; once finished, of all in use */
    bool resampled;

    size_t first, count;   /* the places of the prediction's values in a row of the table */
    struct scores *scores; /* NULL unless the prediction is, or has been, made of scores */
    bool from_scores;      /* in the present layout */
    bool *declared;        /* for the first `declaring` labels: a class even with no row */
    size_t declaring;

    void **states; /* of the groups */
    size_t groups;

    /* After reading. */
    size_t *classes, class_count; /* label ids, in order */
    size_t reported;              /* the first of them, which --labels names; else all */
    size_t positive;              /* a place among them, or NOT_FOUND */
};

/* Rows that count, at least one. Row i's values lie i * stride after each pointer. Labels are ids.
 * No value is missing, except a prediction under --missing-as-wrong. */
struct block {
    size_t rows, stride;
    const double *truth;
    const double *prediction; /* the predictions' `count` values */
    const double *rival;      /* the same of their rival, or NULL */
    const double *weight;     /* NULL is 1 */
};

static inline double block_weight(const struct block *block, size_t row)
{
    return block->weight ? block->weight[row * block->stride] : 1;
}

/* One group of one model's predictions, analysed. */
struct result {
    const struct predictions *predictions;
    const void *state;
    void *analysis;
    const struct units *units; /* under --unit, else NULL */
    const char *group;         /* or NULL */
    bool first;                /* in the report */
};

struct evaluator {
    const struct measure *measures;
    enum { TRUTH_LABEL, TRUTH_NUMBER, TRUTH_NONE } truth;
    bool takes_matrix;
    size_t state_size; /* a state starts zeroed */

    /* Uses the prediction's columns, one after the other. */
    void (*bind)(struct predictions *predictions);

    /* Writes to nothing but the state, so threads may add to a state each. */
    void (*add)(const struct predictions *predictions, void *state, const struct block *block);

    /* Adds the rows of `from` after those of `into`, and leaves `from` empty and ready for more.
     * With whole weights, the outcome is the same to the bit however the rows were shared out. */
    void (*merge)(void *into, void *from);

    /* Checks the whole input and readies the states. Returns the needs that it can offer, and
     * dies if a wanted one is not among them. */
    unsigned (*finish)(struct predictions *predictions);

    /* NULL weights are the rows' own. Any thread may call it. */
    void *(*analyse)(const struct predictions *predictions, const void *state,
                     const double *weights);
    void (*discard)(void *analysis);
    double (*apply)(union formula formula, void *analysis);

    /* The rest may be NULL. */

    /* Bounds the memory of a group's state, on the main thread, each time that it has grown. It
     * must keep rows that will be resampled. */
    void (*trim)(const struct predictions *predictions, void *state);

    /* Warns of what the figures may hide, once they are computed. */
    void (*warn)(const struct result *result);

    /* For intervals. `infer` may fill in, by an exact method, what is still NaN in the interval of
     * a measure or, with `other`, of a difference; it returns true if no bootstrap is needed. */
    struct population (*population)(const void *state);
    bool (*infer)(const struct measure *measure, const struct result *result,
                  const struct result *other, struct interval *interval);

    /* For a state that merges like items into one: where each item of `from` will lie in `into`.
     * Other states append theirs. */
    void (*locate)(void *into, const void *from, uint32_t *places);

    /* A table in place of the summary: its column names, and a group's rows. */
    void (*write_names)(const struct predictions *predictions, struct writer *out);
    void (*write_rows)(const struct result *result, struct writer *out);
};

#endif
