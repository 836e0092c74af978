/* Sets of labels in one field, as in "red|big" or ['red', 'big']. */
#ifndef TEXT_SETS_H
#define TEXT_SETS_H

#include "cli/lists.h"
#include "text/labels.h"

/* The character that --multi-label gives. Bad usage if it cannot part the members. */
char sets_separator(const char *argument);

/* A new list of the set's members, as they are written. */
struct list sets_split(const char *text, char separator);

/* A label that looks like a set, such as "a|b" beside the label "a", or NULL. */
const char *sets_find_example(const struct labels *labels);

/* A label that looks like a set with this member, such as "a|b" for "b", or NULL. */
const char *sets_find_holder(const struct labels *labels, const char *member);

/* Warns if the labels look like sets. The advice ends with the option that reads them so. */
void sets_warn_of_example(const struct labels *labels, const char *advice);

#endif
