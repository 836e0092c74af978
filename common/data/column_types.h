/* How each type of column is recognised in a training table, and read for a model. */
#ifndef DATA_COLUMN_TYPES_H
#define DATA_COLUMN_TYPES_H

#include "data/binder.h"
#include "data/dataset.h"

/* What a column of an open schema has held besides numbers. It starts zeroed. */
struct column_counts {
    uint64_t texts, missing;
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

/* A column of a training table whose values are the ids of labels. */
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

/* In number_column.c. */
bool number_column_recognise(const struct labelled_column *labelled);
void number_column_convert(const struct labelled_column *labelled);

/* In date_column.c. The first is a quick look at a column of numbers: whether its
 * first values suggest dates. */
bool date_column_is_suspected(const struct dataset *dataset, const struct column *column,
                              struct list formats);
bool date_column_recognise(const struct labelled_column *labelled);
void date_column_convert(const struct labelled_column *labelled);
double date_column_parse(struct binder *binder, struct bound_column *bound);
void date_column_start(struct binder *binder, struct bound_column *bound);

/* In text_column.c. */
bool text_column_recognise(const struct labelled_column *labelled);
void text_column_convert(const struct labelled_column *labelled);
double text_column_parse(struct binder *binder, struct bound_column *bound);

/* In infer.c. These close an open schema: the first gives an input, or a column that is only
 * described, its type, and may leave it out. The second makes it numbers or labels, or dates if
 * they are wanted, and refuses nothing else. The third decides the task, if that is UNSET. */
void infer_input(struct dataset *dataset, struct column *column, struct list date_formats);
void infer_loosely(struct dataset *dataset, struct column *column, bool dates);
void infer_targets(struct dataset *dataset, int task, bool says_task);

#endif
