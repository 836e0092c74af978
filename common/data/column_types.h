/* How each type of column is recognised in a training table, and read for a model. */
#ifndef DATA_COLUMN_TYPES_H
#define DATA_COLUMN_TYPES_H

#include "data/binder.h"
#include "data/dataset.h"

/* What a column holds besides numbers. It starts zeroed. */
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

/* A column of a training table that was read as labels. */
struct labelled_column {
    struct dataset *dataset;
    struct column *column;
    const struct column_counts *counts;
    const uint32_t *rows; /* how many have each label */
    size_t present;       /* the rows that have any */
};

/* Each operation may be NULL. */
struct column_type_ops {
    const char *name; /* for people */

    /* Whether labels are really of this type; and turning them into its values. */
    bool (*recognise)(const struct labelled_column *labelled);
    void (*convert)(const struct labelled_column *labelled);

    /* The value of the present row's field, for a type that the table reader does not convert. A
     * bad field goes to table_reject_row. `start` is called after each header. */
    double (*parse)(struct binder *binder, struct bound_column *bound);
    void (*start)(struct binder *binder, struct bound_column *bound);
};

extern const struct column_type_ops column_types[TYPE_COUNT];

/* The operations of dates, which are in date_column.c. */
bool date_column_recognise(const struct labelled_column *labelled);
void date_column_convert(const struct labelled_column *labelled);
double date_column_parse(struct binder *binder, struct bound_column *bound);
void date_column_start(struct binder *binder, struct bound_column *bound);

/* Gives each column of a training table its type, and says which ones it leaves out. */
void recognise_columns(struct dataset *dataset);

#endif
