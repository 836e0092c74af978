#include "data/dataset.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/sort.h"
#include "text/date.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

void dataset_set(struct dataset *dataset, size_t row, const struct column *column, double value)
{
    if (column->role == ROLE_TARGET)
        dataset->targets[row * dataset->schema.target_count + column->slot] = value;
    else
        grid_set(&dataset->inputs, row, column->slot, value);
}

size_t dataset_distinct(const struct dataset *dataset, const struct column *column, size_t *missing)
{
    if (column->type == TYPE_PAIRS) {
        *missing = 0;
        return bags_distinct_ids(column->bags);
    }
    double *values = allocate(dataset->rows, sizeof *values);
    size_t count = 0, distinct = 0;
    for (size_t row = 0; row < dataset->rows; row++) {
        double value = dataset_value(dataset, row, column);
        if (!isnan(value))
            values[count++] = column->spelling.zones == ZONES_LOCAL ? date_clock(value, 0) : value;
    }
    sort_doubles(values, count);
    for (size_t i = 0; i < count; i++)
        distinct += i == 0 || values[i] != values[i - 1];
    *missing = dataset->rows - count;
    free(values);
    return distinct;
}

uint64_t dataset_hash(const struct dataset *dataset, size_t row, const struct column *column)
{
    double value = dataset_value(dataset, row, column);
    if (isnan(value) || !column->bags)
        return isnan(value) ? 1 : bits_of(value + 0.0);
    uint64_t hash = 0;
    for (struct bag bag = bags_get(column->bags, value); bag.at < bag.end; bag.at++)
        hash = random_mix(hash + bits_of(bag.at->value) + bag.at->id);
    return hash;
}

void dataset_append(double **values, size_t count, double value)
{
    *values = grow(*values, count, sizeof **values);
    (*values)[count] = value;
}

struct subset dataset_all(const struct dataset *dataset)
{
    struct subset all = {dataset, allocate(dataset->rows, sizeof *all.rows), dataset->rows};
    for (size_t row = 0; row < all.count; row++)
        all.rows[row] = row;
    return all;
}

bool dataset_has_target(const struct dataset *dataset, size_t row)
{
    bool known = false;
    for (size_t target = 0; target < dataset->schema.target_count; target++)
        known |= !isnan(dataset_target(dataset, row, target));
    return known;
}

struct subset subset_copy(struct subset from)
{
    from.rows = duplicate(from.rows, from.count, sizeof *from.rows);
    return from;
}

struct subset subset_with_target(struct subset from, size_t target)
{
    struct subset known = {from.dataset, allocate(from.count, sizeof *known.rows), 0};
    for (size_t i = 0; i < from.count; i++)
        if (!isnan(subset_target(from, i, target)))
            known.rows[known.count++] = from.rows[i];
    return known;
}

struct subset subset_usable(struct subset from)
{
    struct subset usable = {from.dataset, allocate(from.count, sizeof *usable.rows), 0};
    for (size_t i = 0; i < from.count; i++) {
        size_t row = from.rows[i];
        if (dataset_has_target(from.dataset, row) && dataset_weight(from.dataset, row) > 0)
            usable.rows[usable.count++] = row;
    }
    return usable;
}

uint32_t *subset_count_labels(struct subset rows, const struct column *column)
{
    uint32_t *counts = allocate(labels_count(column->labels), sizeof *counts);
    for (size_t i = 0; i < rows.count; i++) {
        double id = dataset_value(rows.dataset, rows.rows[i], column);
        if (!(id >= 0)) /* it is missing or unseen */
            continue;
        struct bag_entry single = {.id = (uint32_t)id};
        struct bag bag =
            column->bags ? bags_get(column->bags, id) : (struct bag){&single, &single + 1};
        for (; bag.at < bag.end; bag.at++) {
            assert(bag.at->id < labels_count(column->labels));
            counts[bag.at->id]++;
        }
    }
    return counts;
}

bool labels_hardly_repeat(size_t distinct, size_t rows)
{
    enum { FEW_ROWS = 20 };
    return rows >= FEW_ROWS && 2 * distinct > rows;
}
