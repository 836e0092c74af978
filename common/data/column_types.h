/* How each type of column is recognised in a training table, and read for a model. */
#ifndef DATA_COLUMN_TYPES_H
#define DATA_COLUMN_TYPES_H

#include "data/binder.h"
#include "data/column_counts.h"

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
