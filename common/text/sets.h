/* Sets of labels in one field, as in "red|big" or ['red', 'big']. */
#ifndef TEXT_SETS_H
#define TEXT_SETS_H

#include "cli/lists.h"

/* The character that --multi-label gives. Bad usage if it cannot part the members. */
char sets_separator(const char *argument);

/* A new list of the set's members, as they are written. */
struct list sets_split(const char *text, char separator);

#endif
