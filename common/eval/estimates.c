#include "eval/estimates.h"

#include "base/memory.h"
#include "eval/result.h"

#include <stdlib.h>

/* Returns whether the interval is complete without a bootstrap. The exact methods take each row as
 * independent, so none of them serves units. */
static bool infer(struct estimate *estimate, const struct result *result,
                  const struct result *other)
{
    const struct evaluator *evaluator = result->predictions->evaluator;
    const struct measure *measure = estimate->measure;
    if (measure->kind > PROPORTION || isnan(estimate->value - estimate->other))
        return true;
    if (result->units)
        return result->units->count < 2;
    if (measure->kind == PROPORTION && !other) {
        double trials = evaluator->apply(measure->trials, result->analysis);
        estimate->interval =
            interval_wilson(estimate->value, trials, result->predictions->config->level);
        return true;
    }
    return evaluator->infer && evaluator->infer(measure, result, other, &estimate->interval);
}

static void warn_of_few_units(const struct result *result)
{
    enum { ENOUGH_UNITS = 10 };
    if (!result->units || !result->predictions->resampled || result->units->count >= ENOUGH_UNITS)
        return;
    if (result->units->count == 1)
        result_warn(result, "there is only one unit, so the intervals are nan");
    else
        result_warn(result, "with only %zu units, the intervals are likely too narrow",
                    result->units->count);
}

struct estimate *estimates_find(const struct selection *selection, const struct result *result,
                                const struct result *other)
{
    struct estimate *estimates = allocate(selection->count, sizeof *estimates);
    struct estimate **open = allocate(selection->count, sizeof(struct estimate *));
    size_t count = 0;
    warn_of_few_units(result);
    for (size_t i = 0; i < selection->count; i++) {
        const struct measure *measure = selection->at[i].measure;
        estimates[i] = (struct estimate){.measure = measure,
                                         .value = result_value(result, measure),
                                         .other = other ? result_value(other, measure) : 0,
                                         .interval = {NAN, NAN, NAN}};
        if (selection->at[i].interval && !infer(&estimates[i], result, other))
            open[count++] = &estimates[i];
    }
    if (count)
        bootstrap(open, count, result, other);
    free(open);
    return estimates;
}
