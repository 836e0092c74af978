/* Counts what a column holds besides numbers, and decides from that if it holds labels. */
#ifndef DATA_COLUMN_COUNTS_H
#define DATA_COLUMN_COUNTS_H

#include "data/dataset.h"
#include "table/table.h"

/* A zeroed one has seen nothing. */
struct column_counts {
    uint64_t texts, missing;
    struct label_source {
        const char *file;
        uint64_t line;
    } *sources; /* where each of the first `sourced` labels first stood; some may have no file */
    size_t sourced;
};

/* Counts a field of the table's present row that is no number. `id` is its label's, or NOT_FOUND
 * for a missing value. */
void counts_add_other(struct column_counts *counts, const struct table *table, size_t id);

/* Dies with "FILE:LINE: COLUMN: "LABEL" " and the complaint. */
_Noreturn void counts_refuse(const struct column_counts *counts, const struct column *column,
                             size_t id, const char *complaint);

/* These give a column numbers for values, or else the ids of labels. They die if an input or a
 * target is nearly all numbers. `task` may be UNSET. */
void counts_type_input(const struct column_counts *counts, struct dataset *dataset,
                       struct column *column);
void counts_type_target(const struct column_counts *counts, struct dataset *dataset, int task);

/* Warns if the column has numbers among its text. */
void counts_warn_of_numbers(const struct column_counts *counts, const struct dataset *dataset,
                            const struct column *column);

#endif
