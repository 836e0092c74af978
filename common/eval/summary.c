#include "eval/summary.h"

#include "base/memory.h"
#include "eval/bootstrap.h"
#include "eval/settings.h"
#include "eval/side.h"
#include "text/writer.h"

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

struct selection summary_asked(const struct measure *measures)
{
    struct selection selection = {0};
    if (!eval_settings.get)
        return selection;
    struct list names = options_list(eval_settings.get);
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

void summary_write_names(struct writer *out)
{
    writer_word(out, "measure\tvalue");
    if (eval_settings.versus)
        writer_word(out, "other\tdifference\tlow\thigh\tp");
    else if (eval_settings.ci)
        writer_word(out, "low\thigh");
}

static double value_of(const struct measure *measure, const struct subject *subject)
{
    if (measure->kind == POSITIVE_CLASS)
        return NAN;
    return subject->side->evaluator->apply(measure->formula, subject->analysis);
}

/* Returns whether the interval is complete without a bootstrap. */
static bool infer(const struct measure *measure, const struct subject *subject,
                  const struct subject *other, struct interval *interval)
{
    const struct evaluator *evaluator = subject->side->evaluator;
    double value = value_of(measure, subject) - (other ? value_of(measure, other) : 0);
    *interval = (struct interval){NAN, NAN, NAN};
    if (measure->kind > PROPORTION || isnan(value))
        return true;
    if (measure->kind == PROPORTION && !other) {
        double trials = evaluator->apply(measure->trials, subject->analysis);
        *interval = interval_wilson(value, trials, eval_settings.level);
        return true;
    }
    return evaluator->infer && evaluator->infer(measure, subject, other, interval);
}

/* A new array of each measure's interval. */
static struct interval *find_intervals(const struct selection *selection,
                                       const struct subject *subject, const struct subject *other)
{
    struct interval *intervals = allocate(selection->count, sizeof *intervals);
    struct estimate *open = allocate(selection->count, sizeof *open);
    size_t count = 0;
    for (size_t i = 0; i < selection->count; i++)
        if (!infer(selection->at[i], subject, other, &intervals[i]))
            open[count++] = (struct estimate){selection->at[i], &intervals[i]};
    if (count)
        bootstrap(open, count, subject, other);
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
                        const struct subject *subject)
{
    double value = value_of(measure, subject);
    if (measure->kind == POSITIVE_CLASS)
        writer_label(out, side_class(subject->side, subject->side->positive));
    else
        write_value(out, measure, value);
    return value;
}

void summary_write_rows(const struct selection *selection, const struct subject *subject,
                        const struct subject *other, struct writer *out)
{
    struct interval *intervals =
        subject->side->resampled ? find_intervals(selection, subject, other) : NULL;
    for (size_t i = 0; i < selection->count; i++) {
        const struct measure *measure = selection->at[i];
        if (i == 0 || !eval_settings.get)
            subject_start_row(subject, out);
        if (!eval_settings.get)
            writer_word(out, measure->name);
        double value = write_own(out, measure, subject);
        if (other)
            write_value(out, measure, value - write_own(out, measure, other));
        if (intervals) {
            writer_number(out, intervals[i].low);
            writer_number(out, intervals[i].high);
        }
        if (intervals && other)
            writer_number(out, intervals[i].p);
        if (i + 1 == selection->count || !eval_settings.get)
            writer_end_row(out);
    }
    free(intervals);
}
