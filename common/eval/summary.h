/* The table of measures, with their intervals and comparisons. */
#ifndef EVAL_SUMMARY_H
#define EVAL_SUMMARY_H

#include "eval/evaluator.h"

struct selection {
    const struct measure **at;
    size_t count;
    unsigned needs; /* of them all */
};

/* The measures that --get names; none without it. */
struct selection summary_asked(const struct measure *measures, const char *get);

/* The measures whose needs are all offered. */
struct selection summary_offered(const struct measure *measures, unsigned offered);

void summary_write_names(const struct eval_config *config, struct writer *out);

/* `other` is the same group under --versus, or NULL. */
void summary_write_rows(const struct selection *selection, const struct result *result,
                        const struct result *other, struct writer *out);

#endif
