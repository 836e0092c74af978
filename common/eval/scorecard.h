/* What a summary is made from: the measures in use, with their intervals and the conditions on
 * them. */
#ifndef EVAL_SCORECARD_H
#define EVAL_SCORECARD_H

#include "eval/groups.h"

enum interval_end { END_NONE, END_LOW, END_HIGH };

/* A measure in use, and what it is for the present group, or under --mean for all groups. */
struct estimate {
    const struct measure *measure;
    enum interval_end end; /* the only figure to show, unless it is END_NONE */
    bool needs_interval;
    double value, other;      /* `other` is the rival's value under --versus, else 0 */
    struct interval interval; /* of value - other */
    struct sample_stats values, others, differences; /* of the groups so far, under --mean */
};

struct scorecard {
    const struct evaluator *evaluator;
    const struct eval_config *config;
    struct estimate *estimates; /* those that are shown, then those that only conditions need */
    size_t count, shown;
    unsigned wanted, needs; /* of the measures that the user named, and of all the estimates */
    bool resampled;         /* some group needs an interval of its own */
    size_t groups;          /* estimated so far */

    struct condition *conditions; /* one for each --require */
    struct list failures;         /* messages for the first that have failed */
    size_t failed;
};

/* scorecard.c */

/* Reads --get and --require. Bad usage if either is malformed. */
struct scorecard scorecard_start(const struct evaluator *evaluator,
                                 const struct eval_config *config);

/* The measure of a name such as "auc" or "auc.low". `option` is for the message if there is none.
 */
const struct measure *scorecard_find(const struct scorecard *card, const char *option,
                                     const char *name, enum interval_end *end);

/* Chooses the estimates. Without --get or a table, the summary shows every measure on offer. */
void scorecard_choose(struct scorecard *card, unsigned offered);

/* Returns the place of a measure's estimate, which it adds if it is new. */
size_t scorecard_include(struct scorecard *card, const struct measure *measure, bool interval);

void scorecard_write_names(const struct scorecard *card, struct writer *out);
void scorecard_write_rows(const struct scorecard *card, const struct result *result,
                          struct writer *out);

/* estimate.c: computes the estimates for a group. `other` is that group of the rival, or NULL. */
void estimate_group(struct scorecard *card, const struct result *result,
                    const struct result *other);

/* Replaces the estimates by their means over all the groups. */
void estimate_means(struct scorecard *card);

/* require.c: parses the conditions, includes their measures, and checks a group's estimates. In the
 * end it says which have failed, and returns the command's exit status. */
void require_parse(struct scorecard *card);
void require_include(struct scorecard *card);
void require_check(struct scorecard *card, const struct result *result);
int require_conclude(struct scorecard *card);

#endif
