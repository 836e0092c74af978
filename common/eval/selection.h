/* The measures that an evaluation computes: those that its summary shows, and then any others that
 * its conditions need. */
#ifndef EVAL_SELECTION_H
#define EVAL_SELECTION_H

#include "eval/evaluator.h"

/* A zeroed one is empty. */
struct selection {
    struct selected {
        const struct measure *measure;
        bool interval; /* is needed too */
    } *at;
    size_t count, shown;
    unsigned needs; /* of them all */
};

/* Bad usage if there is no such measure. `option` is for the message. */
const struct measure *selection_find(const struct measure *measures, const char *option,
                                     const char *name);

/* Shows the measures in a comma list; or those whose needs are all offered. */
void selection_show_named(struct selection *selection, const struct measure *measures,
                          const char *names, bool intervals);
void selection_show_offered(struct selection *selection, const struct measure *measures,
                            unsigned offered, bool intervals);

/* After those: has a measure computed, and returns its place. */
size_t selection_include(struct selection *selection, const struct measure *measure, bool interval);

#endif
