/* Reads a table into memory: against a model's schema, or against one that it infers. To infer one:
 *
 * 1. declare.c makes an open schema from the options and the header.
 * 2. binder.c takes each row from the table reader, as numbers and boxed labels (text/value.h).
 * 3. After the last row, infer.c gives each column a type. The files *_column.c recognise their
 *    type among a column's labels, and replace the labels by values. */
#ifndef DATA_LOAD_H
#define DATA_LOAD_H

#include "data/binder.h"
#include "data/dataset.h"

/* What the rows are for, when they are read against a model's schema. */
enum load_purpose {
    LOAD_TO_TRAIN,   /* the options must agree with the schema, and each class must be known */
    LOAD_TO_TEST,    /* a row of an unknown class loses its target, with a warning */
    LOAD_TO_PREDICT, /* the target is not needed */
};

struct load_config {
    struct table_config table;

    /* Columns as the user named them, or NULL. */
    const char *target, *ignore, *number, *categorical, *date, *text, *weight, *group;
    struct list date_formats;
    int date_order;   /* 0 for dmy, 1 for mdy, or UNSET */
    int task;         /* or UNSET */
    bool nonnegative; /* the task is regression, and a negative target is an error */
    enum { LOAD_INPUTS, LOAD_NO_INPUTS, LOAD_ALL } extent; /* the columns that get a slot */

    /* A model's schema, with the ids of the classes that the model knows; or NULL to infer one. */
    const struct schema *schema;
    const size_t *classes;
    size_t class_count;
    enum load_purpose purpose;

    /* If not NULL, these are called after each header, and with each row's values[schema.slots].
     * `kept` are columns that they will ask for. */
    void (*on_layout)(struct table *table);
    void (*on_row)(const struct binder *binder, const double *values, void *context);
    void *context; /* for on_row */
    const char *kept;
};

#define DEFAULT_LOAD_CONFIG {.date_order = UNSET, .task = UNSET}

/* --target and --task */
struct option_group load_target_options(struct load_config *config);

/* The options that give columns a type, and --weight. */
struct option_group load_column_options(struct load_config *config);

/* --date-order */
struct option_group load_date_options(int *date_order);

static inline enum date_order load_date_order(int option)
{
    return option == UNSET ? DATE_ORDER_UNKNOWN : option == 0 ? DATE_DMY : DATE_MDY_DOTS;
}

/* Where it infers the schema, it also decides the task and each column's type, and says which
 * columns it leaves out. */
struct dataset load_dataset(struct operands files, const struct load_config *config);

/* For load_dataset, from declare.c: an open schema for the table's first layout; and a check that
 * the options agree with a model's schema. */
struct schema declare_schema(const struct table *table, const struct load_config *config);
void declare_check(const struct binder *binder, const struct load_config *config);

#endif
