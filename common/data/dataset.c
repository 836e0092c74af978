#include "data/dataset.h"

#include "base/memory.h"

#include <math.h>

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

struct subset subset_usable(struct subset from)
{
    struct subset usable = {from.dataset, allocate(from.count, sizeof *usable.rows), 0};
    for (size_t i = 0; i < from.count; i++) {
        size_t row = from.rows[i];
        if (!isnan(from.dataset->targets[row]) && dataset_weight(from.dataset, row) > 0)
            usable.rows[usable.count++] = row;
    }
    return usable;
}
