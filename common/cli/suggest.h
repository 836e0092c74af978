/* What a mistyped name was meant to be. */
#ifndef CLI_SUGGEST_H
#define CLI_SUGGEST_H

#include <stddef.h>

/* Start with `typed` and `length`, and offer each real name. */
struct suggestion {
    const char *typed;
    size_t length;
    const char *nearest; /* NULL while none is near */
    size_t distance;
};

/* A name is near if a slip or two of the keyboard give it, or if one of the two holds the other. */
void suggest_offer(struct suggestion *suggestion, const char *name);

#endif
