/* What a model remembers of its training table, so that rows unlike that table can be noticed. */
#ifndef MODEL_SUMMARY_H
#define MODEL_SUMMARY_H

#include "data/dataset.h"

/* The shares of a column's rows that are counted. "Unseen" is the share of new rows that can be
 * expected to have an unknown category, or a text with no known word. */
enum { SHARE_MISSING, SHARE_UNSEEN, SHARE_ZERO, SHARE_NONZERO, SHARE_COUNT };

/* A tail is a share of the values at one end of a column. The first tail is 0, and the last 0.5. */
enum { SUMMARY_TAILS = 5 };
extern const double summary_tails[SUMMARY_TAILS];
enum { DECILE = 2, MEDIAN = SUMMARY_TAILS - 1 }; /* places in it */

/* Every figure is a bound, so the summary of several tables is simply the widest of theirs. */
struct column_summary {
    double rows; /* 0 if nothing is known */
    double shares[SHARE_COUNT];

    /* Of numbers and dates; else NaN. At most summary_tails[i] of the values are below low[i], and
     * at most that share are above high[i]. So low[0] and high[0] are the range. The other
     * quantiles leave the zeros out, because a heap of zeros would hide all other values. */
    double low[SUMMARY_TAILS], high[SUMMARY_TAILS];
    double sampled;  /* the values that these quantiles came from */
    bool range_only; /* as in format 2, whose range of dates has a margin */
};

struct prediction_summary {
    double mean, deviation;
};

/* Of a target's predicted number, or by id of each class's score. They are sums over `models`. */
struct target_summary {
    struct prediction_summary *predictions;
    size_t count, models;
};

/* A zeroed one knows nothing. */
struct summary {
    struct column_summary *columns; /* by slot */
    size_t slots;

    struct target_summary *targets;
    size_t target_count;
};

void summary_free(struct summary *summary);

/* For a model that is trained further: rows like the earlier table's stay usual. */
void summary_include(struct summary *summary, const struct summary *earlier);

/* Makes a column's summary hold for one more table. */
void summary_add_column(struct summary *summary, size_t slot, struct column_summary other);

struct column_summary summary_column(const struct summary *summary, size_t slot);

/* One that has just a range, which may be NaN. */
struct column_summary summary_of_range(double rows, double low, double high);

/* A value outside these fences is wild: far from anything in training. They may be infinite. */
struct fences {
    double low, high;
};

struct fences summary_fences(const struct summary *summary, const struct column *column);

/* In a column of numbers that were never negative, a value below this clearly is.
 * Else -infinity. */
double summary_negative_limit(const struct summary *summary, const struct column *column);

/* Nearer ones, which also leave out the outliers of the training table itself. */
struct fences summary_inner_fences(const struct summary *summary, const struct column *column);

/* Whether a column's numbers had fractions, or were all far below 1000. */
bool summary_has_decimals(const struct summary *summary, const struct column *column);

/* Of the predicted number (id 0), or of a class's score. NaN if the model does not store it. */
struct prediction_summary summary_prediction(const struct summary *summary, size_t target,
                                             size_t id);

/* Adds one more model's summary of a target. The caller gives it the moments of each id. */
struct target_summary *summary_add_target(struct summary *summary, size_t target);
void summary_add_prediction(struct target_summary *target, size_t id,
                            struct prediction_summary moments);

#endif
