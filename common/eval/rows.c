#include "eval/rows.h"

#include <inttypes.h>

static bool fail(struct fault *fault, struct place place, const char *problem)
{
    *fault = (struct fault){place, problem};
    return false;
}

/* The first value of a model's prediction that is missing, if any is. */
static struct place find_gap(const struct predictions *predictions, enum source_kind source,
                             const double *row)
{
    for (size_t i = predictions->first; i < predictions->first + predictions->count; i++)
        if (isnan(row[i]))
            return (struct place){source, i};
    return (struct place){source, NOT_FOUND};
}

static double extra(const struct inputs *inputs, enum extra_kind kind,
                    const double *const rows[SOURCES], double otherwise)
{
    struct place place = inputs->extras[kind];
    return place.at == NOT_FOUND ? otherwise : rows[place.source][place.at];
}

const char *rows_check_weight(const struct inputs *inputs, double weight)
{
    if (!(weight >= 0))
        return "the value is not a weight of 0 or more";
    if (inputs->predictions->resampled && !inputs->config->unit && weight != floor(weight))
        return "the weight is a fraction, but --ci and --versus need whole numbers of rows";
    return NULL;
}

static bool is_same(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static void add_row(struct inputs *inputs, const double *const rows[SOURCES], double weight)
{
    size_t state = rows_state(inputs, extra(inputs, EXTRA_GROUP, rows, NAN),
                              extra(inputs, EXTRA_UNIT, rows, NAN));
    batch_add(&inputs->batch, state, rows[inputs_truth(inputs)][0], weight,
              rows[SOURCE_MAIN] + inputs->predictions->first,
              inputs->other ? rows[SOURCE_RIVAL] + inputs->other->first : NULL);
}

bool rows_take(struct inputs *inputs, const double *const rows[SOURCES], struct fault *fault)
{
    const struct eval_config *config = inputs->config;
    double truth = rows[inputs_truth(inputs)][0], weight = extra(inputs, EXTRA_WEIGHT, rows, 1);
    if (inputs->other && !config->truth_file && !is_same(truth, rows[SOURCE_RIVAL][0]))
        return fail(fault, (struct place){SOURCE_RIVAL, 0},
                    "the truth differs from the other file's; --versus needs the same rows");
    if (isnan(truth) && inputs->predictions->evaluator->truth != TRUTH_NONE) {
        inputs->no_truth++;
        return true;
    }
    if (weight != 1 && rows_check_weight(inputs, weight))
        return fail(fault, inputs->extras[EXTRA_WEIGHT], rows_check_weight(inputs, weight));
    if (weight == 0)
        return true;

    struct place gap = find_gap(inputs->predictions, SOURCE_MAIN, rows[SOURCE_MAIN]);
    if (gap.at == NOT_FOUND && inputs->other)
        gap = find_gap(inputs->other, SOURCE_RIVAL, rows[SOURCE_RIVAL]);
    if (gap.at != NOT_FOUND && config->missing_as_wrong) {
        inputs->counted_wrong++;
        gap.at = NOT_FOUND;
    }
    if (gap.at == NOT_FOUND && isnan(extra(inputs, EXTRA_UNIT, rows, 0)))
        gap = inputs->extras[EXTRA_UNIT];
    if (gap.at == NOT_FOUND)
        add_row(inputs, rows, weight);
    else if (config->skip_missing)
        inputs->no_prediction++;
    else
        return fail(fault, gap, "the value is missing; --skip-missing leaves such rows out");
    return true;
}

void rows_report(const struct inputs *inputs)
{
    if (inputs->no_truth)
        warning("skipped %" PRIu64 " row%s with no truth", inputs->no_truth,
                plural((double)inputs->no_truth));
    if (inputs->no_prediction)
        warning("skipped %" PRIu64 " row%s with a missing value", inputs->no_prediction,
                plural((double)inputs->no_prediction));
    if (inputs->counted_wrong)
        note("counted %" PRIu64 " row%s with no prediction as wrong", inputs->counted_wrong,
             plural((double)inputs->counted_wrong));
}
