/* Reads a training table, and decides which columns hold numbers, and the task. */
#ifndef DATA_LOAD_H
#define DATA_LOAD_H

#include "data/dataset.h"
#include "table/table.h"

/* The columns are as the user named them, or NULL. */
struct load_config {
    struct table_config table;
    const char *target, *ignore, *categorical, *date, *text, *weight, *group;
    int date_order;                                        /* 0 for dmy, 1 for mdy, or UNSET */
    int task;                                              /* or UNSET */
    enum { LOAD_INPUTS, LOAD_NO_INPUTS, LOAD_ALL } extent; /* the columns that get a slot */

    /* If not NULL, these are called after each header and with each row, for a command that keeps
     * some of the text. `kept` are columns that it will ask for. */
    void (*on_layout)(struct table *table, void *context);
    void (*on_row)(struct table *table, void *context);
    void *context;
    const char *kept;
};

#define DEFAULT_LOAD_CONFIG {.date_order = UNSET, .task = UNSET}

/* --target and --task */
struct option_group load_target_options(struct load_config *config);

/* --date-order */
struct option_group load_date_options(int *date_order);

static inline enum date_order load_date_order(int option)
{
    return option == UNSET ? DATE_ORDER_UNKNOWN : option == 0 ? DATE_DMY : DATE_MDY_DOTS;
}

/* A column of dates or text comes as one of labels, with its type set only if it was declared. */
struct dataset load_dataset(struct operands files, const struct load_config *config);

/* The weight at this place in the table's present row; dies unless it is 0 or more. */
double load_weight(struct table *table, const double *row, size_t place);

/* The same for a group, which must not be missing. */
double load_group(struct table *table, const double *row, size_t place);

#endif
