/* A training table in memory. */
#ifndef DATA_EXAMPLES_H
#define DATA_EXAMPLES_H

#include "data/grid.h"
#include "text/labels.h"
#include "text/writer.h"

enum task { TASK_CLASSIFY, TASK_REGRESS };
enum role { ROLE_UNUSED, ROLE_INPUT, ROLE_TARGET };

struct source_column {
    char *name; /* NULL without a header */
    enum role role;
    struct labels *labels; /* if its values are the ids of labels, not quantities */
    _Atomic bool dropped;  /* by some model, with a note */
    bool declared;         /* to hold categories, by the user */
};

/* A missing value is NaN. */
struct examples {
    struct source_column *columns; /* all of the table's */
    size_t width, target;
    struct grid inputs; /* the columns of that role, in order */
    double *targets;
    double *weights; /* or NULL */
    double *groups;  /* or NULL */
    size_t rows;

    /* Text for the output: each row's own, and the header's. */
    struct writer kept, kept_names;
    size_t *kept_ends;
};

/* Some of the rows. */
struct subset {
    size_t *rows, count;
};

static inline enum task examples_task(const struct examples *examples)
{
    return examples->columns[examples->target].labels ? TASK_CLASSIFY : TASK_REGRESS;
}

static inline double examples_weight(const struct examples *examples, size_t row)
{
    return examples->weights ? examples->weights[row] : 1;
}

/* Sets values[count] in an array that grows with the rows. */
void examples_append(double **values, size_t count, double value);

/* A new subset: those of `from` (NULL is all rows) that have a target and some weight. */
struct subset examples_usable(const struct examples *examples, const struct subset *from);

/* For messages: `column 3` or `column 3 "age"`, until the next call on this thread. */
const char *examples_describe(const struct examples *examples, size_t column);

#endif
