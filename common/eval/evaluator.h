/* What an evaluator gives the driver, and what it gets back. An evaluator adds rows to a state and
 * analyses a state under given weights. The driver keeps a state for each group, redraws the
 * weights for a bootstrap, and gives two models' states the same ones to compare them. */
#ifndef EVAL_EVALUATOR_H
#define EVAL_EVALUATOR_H

#include "metrics/interval.h"
#include "metrics/resample.h"
#include "table/table.h"
#include "text/writer.h"

struct tally;
struct roc;
struct fit;
struct clustering;

/* A function of an analysis; each evaluator uses one of the members. */
union formula {
    double (*tally)(struct tally *);
    double (*roc)(const struct roc *);
    double (*fit)(const struct fit *);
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

/* A row of a summary. A table of them ends with a row that has no name. */
struct measure {
    const char *name;
    union formula formula;
    enum measure_kind kind;
    unsigned needs; /* bits that the evaluator must offer */
    union formula trials;
};

/* One model's predictions. */
struct side {
    const struct evaluator *evaluator;
    struct table table;
    struct labels *labels; /* of the truth and the predictions, on both sides */
    unsigned wanted;       /* the needs of the measures that were asked for by name */
    bool resampled;

    size_t first, count; /* the places of the prediction's values in a row of the table */
    struct scores *scores;
    bool *declared; /* for the first `declaring` labels: a class even with no row */
    size_t declaring;

    void **states; /* of the groups */
    size_t groups;

    /* After reading. */
    size_t *classes, class_count; /* label ids, in order */
    size_t positive;              /* a place among them, or NOT_FOUND */
};

/* A row that counts. Labels are ids. */
struct outcome {
    double truth, weight;
    const double *prediction; /* the side's `count` values, none of them missing */
    const struct side *rival; /* with --versus, the other side and its prediction */
    const double *rival_prediction;
};

/* One group of one side, analysed. */
struct subject {
    const struct side *side;
    const void *state;
    void *analysis;
    const char *group; /* or NULL */
};

struct evaluator {
    const struct measure *measures;
    enum { TRUTH_LABEL, TRUTH_NUMBER, TRUTH_NONE } truth;
    bool takes_matrix;
    size_t state_size; /* a state starts zeroed */

    /* Uses the prediction's columns, one after the other. */
    void (*bind)(struct side *side);
    void (*add)(struct side *side, void *state, const struct outcome *outcome);

    /* Checks the whole input and readies the states. Returns the needs that it can offer, and
     * dies if a wanted one is not among them. */
    unsigned (*settle)(struct side *side);

    /* NULL weights are the rows' own. Any thread may call it. */
    void *(*analyse)(const struct side *side, const void *state, const double *weights);
    void (*discard)(void *analysis);
    double (*apply)(union formula formula, void *analysis);

    /* The rest may be NULL. */

    /* Warns of what the figures may hide, once they are computed. */
    void (*advise)(const struct subject *subject);

    /* For intervals. `infer` may fill in, by an exact method, what is still NaN in the interval of
     * a measure or, with `other`, of a difference; it returns true if no bootstrap is needed. */
    struct units (*units)(const void *state);
    bool (*infer)(const struct measure *measure, const struct subject *subject,
                  const struct subject *other, struct interval *interval);

    /* A table in place of the summary: its column names, and a group's rows. */
    void (*write_names)(const struct side *side, struct writer *out);
    void (*write_rows)(const struct subject *subject, struct writer *out);
};

/* Reads the files and writes the report. */
void evaluate(const struct evaluator *evaluator, struct operands files);

/* Starts a row of a table, with the group if there is one. */
void subject_start_row(const struct subject *subject, struct writer *out);

/* A warning that names the group. */
PRINTF_LIKE(2) void subject_warn(const struct subject *subject, const char *format, ...);

#endif
