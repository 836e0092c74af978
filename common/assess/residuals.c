#include "assess/residuals.h"

#include "base/memory.h"

#include <stdlib.h>

struct residuals residuals_of(const struct held_out *held_out, size_t target)
{
    struct residuals residuals = {.plan = held_out->plan,
                                  .target = target,
                                  .rows = subset_with_target(held_out->rows, target),
                                  .weights = allocate(held_out->rows.count, sizeof(double)),
                                  .predictions = allocate(held_out->rows.count, sizeof(double))};
    for (size_t i = 0, known = 0; i < held_out->rows.count; i++) {
        if (isnan(subset_target(held_out->rows, i, target)))
            continue;
        residuals.weights[known] = held_out_weight(held_out, i, target);
        residuals.predictions[known++] = *held_out_result(held_out, i, target);
    }
    return residuals;
}

void residuals_free(struct residuals *residuals)
{
    free(residuals->rows.rows);
    free(residuals->weights);
    free(residuals->predictions);
}
