/* The summary: the measures that are computed, with their intervals and the conditions on them. */
#ifndef EVAL_SUMMARY_H
#define EVAL_SUMMARY_H

#include "eval/groups.h"

enum interval_end { END_NONE, END_LOW, END_HIGH };

/* A measure in use, and what it is for the present group. */
struct estimate {
    const struct measure *measure;
    bool needs_interval;
    double value, other;      /* `other` is the rival's value under --versus, else 0 */
    struct interval interval; /* of value - other */
};

struct summary {
    const struct evaluator *evaluator;
    const struct eval_config *config;
    struct estimate *estimates; /* those that are shown, then those that only conditions need */
    size_t count, shown;
    unsigned needs; /* of them all */
    bool intervals; /* some interval is needed */

    struct condition *conditions; /* one for each --require */
    struct list failures;         /* a message for each that has failed */
};

/* summary.c */

/* Reads --get and --require. Bad usage if either is malformed. */
struct summary summary_start(const struct evaluator *evaluator, const struct eval_config *config);

/* The measure of a name such as "auc" or "auc.low". `option` is for the message if there is none.
 */
const struct measure *summary_find(const struct summary *summary, const char *option,
                                   const char *name, enum interval_end *end);

/* Chooses the estimates. Without --get or a table, the summary shows every measure on offer. */
void summary_choose(struct summary *summary, unsigned offered);

/* Returns the place of a measure's estimate, which it adds if it is new. */
size_t summary_include(struct summary *summary, const struct measure *measure, bool interval);

void summary_write_names(const struct summary *summary, struct writer *out);
void summary_write_rows(const struct summary *summary, const struct result *result,
                        struct writer *out);

/* estimate.c: computes the estimates for a group. `other` is that group of the rival, or NULL. */
void estimate_all(struct summary *summary, const struct result *result, const struct result *other);

/* require.c: parses the conditions, includes their measures, and checks a group's estimates. In the
 * end it says which have failed, and returns the command's exit status. */
void require_parse(struct summary *summary);
void require_include(struct summary *summary);
void require_check(struct summary *summary, const struct result *result);
int require_conclude(struct summary *summary);

#endif
