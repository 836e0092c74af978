/* The driver. */
#include "eval/evaluator.h"

#include "eval/intake.h"
#include "eval/settings.h"
#include "eval/summary.h"
#include "text/writer.h"

#include <stdarg.h>
#include <stdio.h>

void subject_start_row(const struct subject *subject, struct writer *out)
{
    if (subject->group)
        writer_label(out, subject->group);
    else if (eval_settings.by)
        writer_word(out, "NA");
}

void subject_warn(const struct subject *subject, const char *format, ...)
{
    char text[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    warning("%s%s%s", subject->group ? subject->group : "", subject->group ? ": " : "", text);
}

static void add_listed_labels(struct labels *labels)
{
    struct list list = options_list(eval_settings.labels);
    for (size_t i = 0; i < list.count; i++)
        if (labels_add(labels, list.at[i], false) != i)
            die_usage("--labels names \"%s\" twice", list.at[i]);
    options_free_list(&list);
}

static struct subject analyse(const struct side *side, const struct groups *groups, size_t group)
{
    const void *state = side->states[groups->states[group]];
    return (struct subject){side, state, side->evaluator->analyse(side, state, NULL),
                            groups->names[group]};
}

static void write_header(const struct side *side, const struct groups *groups, struct writer *out)
{
    if (groups->title)
        writer_label(out, groups->title);
    if (side->evaluator->write_names)
        side->evaluator->write_names(side, out);
    else
        summary_write_names(out);
    writer_end_header(out);
}

static void report(const struct side *side, const struct side *other, const struct groups *groups,
                   const struct selection *selection)
{
    const struct evaluator *evaluator = side->evaluator;
    struct writer out = writer_open(&eval_settings.output, NULL);
    if (!eval_settings.get)
        write_header(side, groups, &out);
    for (size_t group = 0; group < groups->count; group++) {
        struct subject subject = analyse(side, groups, group);
        struct subject rival = other ? analyse(other, groups, group) : (struct subject){0};
        if (evaluator->write_rows)
            evaluator->write_rows(&subject, &out);
        else
            summary_write_rows(selection, &subject, other ? &rival : NULL, &out);
        if (evaluator->advise)
            evaluator->advise(&subject);
        evaluator->discard(subject.analysis);
        if (other)
            evaluator->discard(rival.analysis);
    }
    writer_finish(&out);
}

void evaluate(const struct evaluator *evaluator, struct operands files)
{
    eval_check_settings(files);
    struct selection selection = summary_asked(evaluator->measures);
    struct labels labels = {0};
    struct side side = {.evaluator = evaluator,
                        .labels = &labels,
                        .wanted = selection.needs,
                        .resampled = eval_settings.ci || eval_settings.versus,
                        .positive = NOT_FOUND};
    struct side second = side, *other = eval_settings.versus ? &second : NULL;
    if (eval_settings.labels)
        add_listed_labels(&labels);

    struct groups groups = intake_read(&side, other, files);
    unsigned offered = evaluator->settle(&side);
    if (other)
        offered &= evaluator->settle(other);
    if (!eval_settings.get && !evaluator->write_rows)
        selection = summary_offered(evaluator->measures, offered);
    report(&side, other, &groups, &selection);
}
