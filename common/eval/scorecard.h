/* What a summary is made from: the measures in use, with their intervals and the conditions on
 * them. */
#ifndef EVAL_SCORECARD_H
#define EVAL_SCORECARD_H

#include "eval/groups.h"

enum interval_end { END_NONE, END_LOW, END_HIGH };

/* What a measure is for the present group, or under --mean for all groups. */
struct estimate {
    const struct measure *measure;
    bool named, needs_interval; /* by --get or --require; and by its .low or .high there */
    bool used;                  /* named, or shown; no other estimate is computed */
    double value, other;        /* `other` is the rival's value under --versus, else 0 */
    struct interval interval;   /* of value - other */
    struct sample_stats values, others, differences; /* of the groups so far, under --mean */
};

/* What a name such as "auc" or "auc.low" stands for. */
struct figure {
    struct estimate *estimate;
    enum interval_end end;
};

struct scorecard {
    const struct evaluator *evaluator;
    const struct eval_config *config;
    struct estimate *estimates; /* one for each of the evaluator's measures */
    struct figure *shown;
    size_t count, shown_count;
    unsigned wanted; /* the needs of the named measures */
    bool resampled;  /* some group needs an interval of its own */
    size_t groups;   /* estimated so far */

    struct condition *conditions; /* one for each --require */
    size_t failures;
};

/* Reads --get and --require. Bad usage if either is malformed. */
struct scorecard scorecard_start(const struct evaluator *evaluator,
                                 const struct eval_config *config);

/* Chooses the measures to use, and returns their needs. Without --get or a table, the summary shows
 * every measure on offer. */
unsigned scorecard_choose(struct scorecard *card, unsigned offered);

/* Whether a measure in use has another value in this analysis than in its estimate. */
bool scorecard_differs(const struct scorecard *card, const void *analysis);

void scorecard_write_names(const struct scorecard *card, struct writer *out);
void scorecard_write_rows(const struct scorecard *card, const struct result *result,
                          struct writer *out);

/* Counts the conditions that fail for the present estimates; and gives the exit status. */
void scorecard_check(struct scorecard *card, const struct result *result);
int scorecard_status(const struct scorecard *card);

#endif
