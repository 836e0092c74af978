/* A column of a training table while its type is decided, and its values are the ids of labels. */
#ifndef DATA_LABELLED_H
#define DATA_LABELLED_H

#include "data/dataset.h"
#include "table/table.h"

/* What a column of an open schema has held besides numbers. It starts zeroed. */
struct column_counts {
    uint64_t texts, missing;
    float low, high; /* of an input's plain numbers, after the last row */
    struct label_source {
        const char *file;
        uint64_t line;
    } *sources; /* where each of the first `sourced` labels first stood; some may have no file */
    size_t sourced;
    struct notation_hints hints; /* of the table, for its decimal mark */
};

/* Counts a field of the table's present row that is no number. `id` is its label's, or NOT_FOUND
 * for a missing value. */
void counts_add_other(struct column_counts *counts, const struct table *table, size_t id);

struct labelled_column {
    struct dataset *dataset;
    struct column *column;
    const struct column_counts *counts;
    struct list date_formats; /* that the user gave */
    uint32_t *rows; /* how many have each label; 0 for a missing value that stood in quotes */
    size_t count;   /* of labels */
    size_t present; /* the sum of `rows` */
};

static inline const char *labelled_text(const struct labelled_column *labelled, size_t id)
{
    return labels_text(labelled->column->labels, id);
}

/* Whether so many rows are all but a few. The few are then taken for mistakes. */
static inline bool is_nearly_all(size_t some, size_t all)
{
    return some && 10 * some >= 9 * all;
}

/* Dies with "FILE:LINE: COLUMN: "LABEL" " and the complaint. */
_Noreturn void labelled_refuse(const struct labelled_column *labelled, size_t id,
                               const char *complaint);

/* Replaces each id by values[id], and frees the labels and the values. */
void labelled_replace(const struct labelled_column *labelled, double *values);

#endif
