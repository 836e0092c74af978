/* Counts what a column holds besides numbers, and decides from that if it holds labels. */
#ifndef DATA_COLUMN_COUNTS_H
#define DATA_COLUMN_COUNTS_H

#include "data/dataset.h"
#include "table/table.h"

/* A zeroed one has seen nothing. */
struct column_counts {
    uint64_t texts, missing;
    char *first_text; /* where it stands and what it is, for a message */
};

/* Counts a field of the table's present row that is no number: its value is a boxed label or a
 * plain NaN. */
void counts_add_other(struct column_counts *counts, struct table *table, size_t column,
                      double value);

/* These make a column one of numbers, or of categories with ids for values. They die if it is
 * nearly all numbers, and warn of another mix. `task` may be UNSET. */
void counts_type_input(const struct column_counts *counts, struct dataset *dataset, size_t column);
void counts_type_target(const struct column_counts *counts, struct dataset *dataset, int task);

/* Whether labels are names or ids, which hardly repeat. */
bool counts_hardly_repeat(size_t distinct, size_t rows);

#endif
