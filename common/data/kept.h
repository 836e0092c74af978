/* The fields of --keep, for commands that load a table before they print. */
#ifndef DATA_KEPT_H
#define DATA_KEPT_H

#include "data/row_text.h"
#include "table/table.h"

/* The caller gives text.all its config. */
struct kept {
    struct row_text text; /* the columns' names, and then the fields of each row */
    size_t *columns, count;
};

/* For each header of the table, and for each row. `specs` may be NULL. */
void kept_find(struct kept *kept, const struct table *table, const char *specs);
void kept_add(struct kept *kept, struct table *table);

#endif
