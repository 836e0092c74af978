/* The driver: has the files read, and writes the report group by group. */
#include "eval/inputs.h"
#include "eval/summary.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct report {
    struct labels labels;
    struct evaluation own, rival;
    struct groups groups;
    struct summary summary;
};

void result_start_row(const struct result *result, struct writer *out)
{
    groups_write_labels(result->groups, result->group, out);
}

void result_warn(const struct result *result, const char *format, ...)
{
    char text[MESSAGE_SIZE], *group = groups_prefix(result->groups, result->group);
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    warning("%s%s", group, text);
    free(group);
}

static void add_listed_labels(struct labels *labels, const char *names)
{
    struct list list = options_list(names);
    for (size_t i = 0; i < list.count; i++)
        if (labels_add(labels, list.at[i], false) != i)
            die_usage("--labels names \"%s\" twice", list.at[i]);
    options_free_list(&list);
}

static void read_files(struct report *report, const struct evaluator *evaluator,
                       const struct eval_config *config, struct operands files)
{
    report->summary = summary_start(evaluator, config);
    if (config->labels)
        add_listed_labels(&report->labels, config->labels);
    if (config->unit && !report->summary.intervals)
        note("--unit changes only the intervals; --ci adds them");
    report->own = report->rival =
        (struct evaluation){.evaluator = evaluator,
                            .config = config,
                            .wanted = report->summary.needs,
                            .resampled = report->summary.intervals,
                            .classes = {.labels = &report->labels,
                                        .listed = labels_count(&report->labels),
                                        .positive = NOT_FOUND}};
    report->own.rival = config->versus ? &report->rival : NULL;
    report->rival.rival = &report->own;
    if (config->by_file)
        report->groups.files = files;
    inputs_read(&report->own, &report->groups, files);
    groups_finish(&report->groups, &report->own);

    unsigned offered = evaluator->finish(&report->own);
    if (config->versus)
        offered &= evaluator->finish(&report->rival);
    summary_choose(&report->summary, offered);
    report->own.wanted = report->rival.wanted = report->summary.needs;
}

static void write_header(const struct report *report, struct writer *out)
{
    const struct evaluator *evaluator = report->own.evaluator;
    groups_write_titles(&report->groups, out);
    if (evaluator->write_rows)
        writer_word(out, evaluator->header);
    else
        summary_write_names(&report->summary, out);
    for (size_t i = 0; evaluator->column_for_each_class && i < report->own.classes.count; i++)
        writer_label(out, classes_name(&report->own.classes, i));
    if (report->own.config->get)
        writer_end_hidden_header(out);
    else
        writer_end_header(out);
}

static struct result analyse(const struct evaluation *evaluation, const struct groups *groups,
                             size_t place)
{
    size_t group = groups->order ? groups->order[place] : place;
    const void *state = evaluation->states[group];
    return (struct result){.evaluation = evaluation,
                           .groups = groups,
                           .group = group,
                           .state = state,
                           .analysis = evaluation->evaluator->analyse(evaluation, state, NULL),
                           .first = place == 0};
}

static void report_group(struct report *report, size_t place, struct writer *out)
{
    const struct evaluator *evaluator = report->own.evaluator;
    struct result result = analyse(&report->own, &report->groups, place), other = {0};
    if (report->own.rival)
        other = analyse(&report->rival, &report->groups, place);
    estimate_all(&report->summary, &result, report->own.rival ? &other : NULL);
    if (evaluator->write_rows)
        evaluator->write_rows(&result, out);
    else
        summary_write_rows(&report->summary, &result, out);
    require_check(&report->summary, &result);
    if (evaluator->warn)
        evaluator->warn(&result);
    evaluator->discard(result.analysis);
    if (report->own.rival)
        evaluator->discard(other.analysis);
}

int evaluate(const struct evaluator *evaluator, const struct eval_config *config,
             struct operands files)
{
    static char *standard_input[] = {"-"};
    struct report report = {0};
    eval_check_config(config, files);
    read_files(&report, evaluator, config,
               files.count ? files : (struct operands){standard_input, 1});

    struct writer out = writer_open(&config->output, NULL);
    write_header(&report, &out);
    for (size_t place = 0; place < report.own.groups; place++) {
        report_group(&report, place, &out);
        writer_relieve(&out);
    }
    writer_close(&out);
    return require_conclude(&report.summary);
}
