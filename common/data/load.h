/* Reads a training table, and settles its columns' types and the task. */
#ifndef DATA_LOAD_H
#define DATA_LOAD_H

#include "data/examples.h"
#include "table/table.h"
#include "text/writer.h"

struct load_settings {
    const char *target, *ignore, *categorical, *weight, *group, *keep;
    int task;
    struct table_config input;
    struct writer_config output;
    bool lines; /* for copying: no inputs are read, and the kept text is the lines as written */
};

extern struct load_settings load_settings;
extern const struct option load_target_options[]; /* --target, --task */

struct examples load_examples(struct operands files);

/* The weight at this place in the table's present row; dies unless it is 0 or more. */
double load_weight(struct table *table, const double *row, size_t place);

#endif
