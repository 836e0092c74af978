/* The groups of --by, and within them the units of --unit. */
#ifndef EVAL_GROUPS_H
#define EVAL_GROUPS_H

#include "eval/evaluator.h"
#include "metrics/cells.h"

/* A column of --by, which divides the rows further. Cell i stands for part i of the rows. Its
 * `truth` is the part that those rows belong to by the columns before, and its `prediction` is
 * their label in this column. */
struct by_column {
    const char *title; /* or NULL */
    struct labels labels;
    struct cells parts;
    uint32_t *firsts; /* a zero for each part, as scratch space for accumulate.c */
};

struct group_warnings {
    struct dict due; /* from the format of a warning to how often it was due */
    size_t untold;
};

struct groups {
    struct by_column *by;
    size_t columns;                  /* of --by */
    const char *file;                /* its name under --by-file, else NULL */
    struct group_warnings *warnings; /* of the whole report */

    /* Under --unit: the weight of each (group, label of a unit, item of the group's state). */
    struct labels unit_labels;
    struct cells shares;

    /* After groups_finish. */
    uint32_t *order;     /* of the groups in the report */
    struct units *units; /* of each group under --unit, else NULL */
};

/* Divides each row's part further, by its label at labels[row * stride], which may be NaN. Parts
 * count from 0, in the order in which they appear. */
void groups_divide(struct by_column *column, const double *labels, size_t stride, uint32_t *parts,
                   size_t count);

/* The evaluation's state for a group. It starts if the group is new. */
void *groups_state(struct evaluation *evaluation, size_t group);

/* Puts the `count` groups in order, and lists the units of each. */
void groups_finish(struct groups *groups, size_t count);

/* Writes the first fields of the header, and of a group's row. */
void groups_write_titles(const struct groups *groups, struct writer *out);
void groups_start_row(const struct result *result, struct writer *out);

/* A new string to start a message with: "x, f: ", or nothing if the rows are not grouped. */
char *groups_prefix(const struct groups *groups, size_t group);

/* A warning that names the group. Only the first few groups get one of the same format. */
PRINTF_LIKE(2) void groups_warn(const struct result *result, const char *format, ...);

#endif
