/* Reads a training table, and decides which columns hold numbers, and the task. */
#ifndef DATA_LOAD_H
#define DATA_LOAD_H

#include "data/dataset.h"
#include "table/table.h"

/* The columns are as the user named them, or NULL. */
struct load_config {
    struct table_config table;
    const char *target, *ignore, *categorical, *weight, *group;
    int task;       /* or UNSET */
    bool no_inputs; /* only the target and the group are wanted */

    /* If not NULL, these are called after each header and with each row, for a command that keeps
     * some of the text. `kept` are columns that it will ask for. */
    void (*on_layout)(struct table *table, void *context);
    void (*on_row)(struct table *table, void *context);
    void *context;
    const char *kept;
};

/* --target and --task */
struct option_group load_target_options(struct load_config *config);

struct dataset load_dataset(struct operands files, const struct load_config *config);

/* The weight at this place in the table's present row; dies unless it is 0 or more. */
double load_weight(struct table *table, const double *row, size_t place);

#endif
