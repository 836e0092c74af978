/* From a detected layout to the plan by which its rows are read. */
#ifndef TABLE_BIND_H
#define TABLE_BIND_H

#include "table/view.h"

/* Detects the layout of what comes next in the present file, and calls the command's `bind`. False
 * if nothing comes. */
bool bind_start_layout(struct table *table);
void bind_end_layout(struct table *table);

/* As table_pair, once the first file of each table is open. */
void bind_pair(struct table *a, struct table *b);

#endif
