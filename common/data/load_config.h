/* The options that say how a table is loaded. */
#ifndef DATA_LOAD_CONFIG_H
#define DATA_LOAD_CONFIG_H

#include "data/binder.h"

/* What the rows are for, when they are read against a model's schema. */
enum load_purpose {
    LOAD_TO_TRAIN,   /* the options must agree with the schema, and each class must be known */
    LOAD_TO_TEST,    /* a row of an unknown class loses its target, with a warning */
    LOAD_TO_PREDICT, /* the target is not needed */
};

struct load_config {
    struct table_config table;

    /* Columns as the user named them, or NULL. */
    const char *target, *ignore, *number, *categorical, *date, *text, *weight, *group, *time;
    const char *tag_separator; /* unless NULL, the target holds sets of tags */
    struct list date_formats;
    int date_order;   /* 0 for dmy, 1 for mdy, or UNSET */
    int task;         /* or UNSET */
    bool nonnegative; /* the task is regression, and a negative target is an error */
    /* What becomes of the columns that are no targets. */
    enum {
        LOAD_INPUTS,  /* the inputs get their types */
        LOAD_ALL,     /* the ignored columns too */
        LOAD_LOOSELY, /* they are numbers or labels, to compare rows by; no value is refused */
        LOAD_DATES,   /* the same, but dates are recognised */
    } extent;

    /* A model's schema, or NULL to infer one. */
    const struct schema *schema;
    bool **known_classes; /* for each of its targets: whether it knows each label; or NULL */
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

#endif
