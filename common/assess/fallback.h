/* The networks as they were before training, for a plan that must gain. */
#ifndef ASSESS_FALLBACK_H
#define ASSESS_FALLBACK_H

#include "plan/held_out.h"

/* A zeroed one holds nothing. */
struct fallback {
    struct committee *committees; /* with heads and members of their own */
    struct held_out held_out;
};

struct fallback fallback_save(const struct plan *plan);

/* Puts them back unless the held-out rows show a clear gain, and frees the fallback. */
void fallback_decide(struct plan *plan, struct fallback *fallback);

#endif
