/* The positive class, which is never guessed. */
#ifndef TEXT_POSITIVE_H
#define TEXT_POSITIVE_H

#include "text/labels.h"

/* The place in `ids` of the class that is `named` (by --positive), which must be there; without a
 * name, of the positive one of a pair such as no and yes; else NOT_FOUND. */
size_t positive_find(const struct labels *labels, const size_t *ids, size_t count,
                     const char *named);

/* The other label of such a pair, in lower case: "no" for "YES", "0" for "1"; or NULL. */
const char *positive_partner(const char *label);

/* Bad usage: `what` needs a positive class, and there is none. */
_Noreturn void positive_demand(const struct labels *labels, const size_t *ids, size_t count,
                               const char *what);

#endif
