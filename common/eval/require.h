/* The conditions of --require. */
#ifndef EVAL_REQUIRE_H
#define EVAL_REQUIRE_H

#include "eval/estimates.h"

enum { EXIT_UNMET = 3 };

struct requirements {
    struct condition *at;
    size_t count;
    unsigned needs;       /* of their measures */
    bool intervals;       /* some condition is on the end of one */
    struct list failures; /* a message for each */
};

/* Bad usage if one is malformed, or could never hold. */
struct requirements require_parse(const struct list *texts, const struct evaluator *evaluator);

/* Has their measures computed. */
void require_select(struct requirements *requirements, struct selection *selection);

/* Checks one group's estimates of that selection. */
void require_check(struct requirements *requirements, const struct estimate *estimates,
                   const struct result *result);

/* Says which failed, and returns the command's exit status. */
int require_conclude(struct requirements *requirements);

#endif
