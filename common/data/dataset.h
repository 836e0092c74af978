/* A table of examples in memory. A missing value is NaN. */
#ifndef DATA_DATASET_H
#define DATA_DATASET_H

#include "data/grid.h"
#include "data/schema.h"

#include <math.h>

struct dataset {
    struct schema schema;
    struct grid inputs;        /* [rows][schema.slots] */
    double *targets;           /* [rows][schema.target_count] */
    double *weights;           /* or NULL */
    double *groups;            /* or NULL */
    const struct column *time; /* that --time names, or NULL */
    size_t rows;
    struct column_counts *counts; /* of each column, if the table was read without a model */
};

/* Some of a dataset's rows. Release it with free(rows). */
struct subset {
    const struct dataset *dataset;
    size_t *rows, count;
};

static inline double dataset_weight(const struct dataset *dataset, size_t row)
{
    return dataset->weights ? dataset->weights[row] : 1;
}

static inline double dataset_target(const struct dataset *dataset, size_t row, size_t target)
{
    return dataset->targets[row * dataset->schema.target_count + target];
}

/* Of a subset's row number i. */
static inline double subset_target(struct subset rows, size_t i, size_t target)
{
    return dataset_target(rows.dataset, rows.rows[i], target);
}

static inline double dataset_value(const struct dataset *dataset, size_t row,
                                   const struct column *column)
{
    return column->role == ROLE_TARGET ? dataset_target(dataset, row, column->slot)
                                       : grid_value(grid_row(&dataset->inputs, row), column->slot);
}

void dataset_set(struct dataset *dataset, size_t row, const struct column *column, double value);

/* How many different values a column has, or for pairs indices, and how many of its values are
 * missing. */
size_t dataset_distinct(const struct dataset *dataset, const struct column *column,
                        size_t *missing);

/* The same for equal values in an input column. */
uint64_t dataset_hash(const struct dataset *dataset, size_t row, const struct column *column);

/* Sets values[count] in an array that grows with the rows. */
void dataset_append(double **values, size_t count, double value);

/* Whether any of the row's targets is known. */
bool dataset_has_target(const struct dataset *dataset, size_t row);

/* New subsets: all the rows; a copy; the rows that have a target and some weight; and those that
 * have this target. */
struct subset dataset_all(const struct dataset *dataset);
struct subset subset_copy(struct subset from);
struct subset subset_usable(struct subset from);
struct subset subset_with_target(struct subset from, size_t target);

/* A new array of how many of the rows have each id in a column of labels. A row that was read for a
 * model may have an unseen label, which has no id. */
uint32_t *subset_count_labels(struct subset rows, const struct column *column);

/* Whether labels are names or ids, which hardly repeat. */
bool labels_hardly_repeat(size_t distinct, size_t rows);

#endif
