#include "eval/summary.h"

#include "base/memory.h"
#include "eval/bootstrap.h"
#include "eval/config.h"
#include "eval/predictions.h"
#include "eval/result.h"

#include <stdlib.h>

static void select_measure(struct selection *selection, const struct measure *measure)
{
    selection->at = grow(selection->at, selection->count, sizeof(const struct measure *));
    selection->at[selection->count++] = measure;
    selection->needs |= measure->needs;
}

static const struct measure *find(const struct measure *measures, const char *name)
{
    struct buffer known = {0};
    for (const struct measure *measure = measures; measure->name; measure++)
        if (!strcmp(measure->name, name))
            return measure;
    for (; measures->name; measures++)
        buffer_add_item(&known, measures->name);
    die_usage("--get: there is no measure \"%s\"; there are: %s", name, buffer_text(&known));
}

struct selection summary_asked(const struct measure *measures, const char *get)
{
    struct selection selection = {0};
    if (!get)
        return selection;
    struct list names = options_list(get);
    for (size_t i = 0; i < names.count; i++)
        select_measure(&selection, find(measures, names.at[i]));
    options_free_list(&names);
    return selection;
}

struct selection summary_offered(const struct measure *measures, unsigned offered)
{
    struct selection selection = {0};
    for (; measures->name; measures++)
        if (!(measures->needs & ~offered))
            select_measure(&selection, measures);
    return selection;
}

void summary_write_names(const struct eval_config *config, struct writer *out)
{
    writer_word(out, "measure\tvalue");
    if (config->versus)
        writer_word(out, "other\tdifference\tlow\thigh\tp");
    else if (config->ci)
        writer_word(out, "low\thigh");
}

/* Returns whether the interval is complete without a bootstrap. */
static bool infer(const struct measure *measure, const struct result *result,
                  const struct result *other, struct interval *interval)
{
    const struct evaluator *evaluator = result->predictions->evaluator;
    double value = result_value(result, measure) - (other ? result_value(other, measure) : 0);
    *interval = (struct interval){NAN, NAN, NAN};
    if (measure->kind > PROPORTION || isnan(value))
        return true;
    if (measure->kind == PROPORTION && !other) {
        double trials = evaluator->apply(measure->trials, result->analysis);
        *interval = interval_wilson(value, trials, result->predictions->config->level);
        return true;
    }
    return evaluator->infer && evaluator->infer(measure, result, other, interval);
}

/* A new array of each measure's interval. */
static struct interval *find_intervals(const struct selection *selection,
                                       const struct result *result, const struct result *other)
{
    struct interval *intervals = allocate(selection->count, sizeof *intervals);
    struct estimate *open = allocate(selection->count, sizeof *open);
    size_t count = 0;
    for (size_t i = 0; i < selection->count; i++)
        if (!infer(selection->at[i], result, other, &intervals[i]))
            open[count++] = (struct estimate){selection->at[i], &intervals[i]};
    if (count)
        bootstrap(open, count, result, other);
    free(open);
    return intervals;
}

static void write_value(struct writer *out, const struct measure *measure, double value)
{
    if (measure->kind == COUNT)
        writer_count(out, value);
    else if (measure->kind == THRESHOLD)
        writer_exact(out, value);
    else
        writer_number(out, value);
}

/* Returns the value. */
static double write_own(struct writer *out, const struct measure *measure,
                        const struct result *result)
{
    double value = result_value(result, measure);
    if (measure->kind == POSITIVE_CLASS)
        writer_label(out, predictions_class(result->predictions, result->predictions->positive));
    else
        write_value(out, measure, value);
    return value;
}

void summary_write_rows(const struct selection *selection, const struct result *result,
                        const struct result *other, struct writer *out)
{
    struct interval *intervals =
        result->predictions->resampled ? find_intervals(selection, result, other) : NULL;
    for (size_t i = 0; i < selection->count; i++) {
        const struct measure *measure = selection->at[i];
        if (i == 0 || !result->predictions->config->get)
            result_start_row(result, out);
        if (!result->predictions->config->get)
            writer_word(out, measure->name);
        double value = write_own(out, measure, result);
        if (other)
            write_value(out, measure, value - write_own(out, measure, other));
        if (intervals) {
            writer_number(out, intervals[i].low);
            writer_number(out, intervals[i].high);
        }
        if (intervals && other)
            writer_number(out, intervals[i].p);
        if (i + 1 == selection->count || !result->predictions->config->get)
            writer_end_row(out);
    }
    free(intervals);
}
