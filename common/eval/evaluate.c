#include "eval/evaluate.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "eval/estimate.h"
#include "eval/inputs.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_FILES_WITH_NOTES = 3 };

/* Files that are evaluated together: all of them, or under --by-file just one. */
struct test_set {
    struct labels labels;
    struct evaluation own, rival;
    struct groups groups;
    unsigned offered;
};

struct report {
    const struct evaluator *evaluator;
    const struct eval_config *config;
    struct test_set *sets;
    size_t count;
    struct scorecard card;
    struct group_warnings warnings;
    struct writer out;
};

static void add_listed_labels(struct labels *labels, const char *names)
{
    struct list list = options_list(names);
    classes_keep_apart(labels, list.at, list.count, false);
    for (size_t i = 0; i < list.count; i++)
        if (labels_add(labels, list.at[i], false) != i)
            die_usage("--labels names \"%s\" twice", list.at[i]);
    options_free_list(&list);
}

/* Under --by-file, the messages about a file's classes start with its name. */
static void finish_set(struct test_set *set)
{
    const char *program = message_program, *file = set->groups.file;
    char name[MESSAGE_SIZE], escaped[TERMINAL_ESCAPE_BYTES * MESSAGE_SIZE];
    snprintf(name, sizeof name, "%s%s%s", program, file ? ": " : "", file ? file : "");
    terminal_escape(escaped, name, strlen(name), "");
    message_program = escaped;
    groups_finish(&set->groups, set->own.group_count);
    set->offered = set->own.evaluator->finish(&set->own);
    if (set->own.rival)
        set->offered &= set->own.evaluator->finish(&set->rival);
    message_program = program;
}

static void read_set(struct report *report, struct test_set *set, struct operands files)
{
    const struct eval_config *config = report->config;
    set->labels.synonyms = true;
    if (config->labels)
        add_listed_labels(&set->labels, config->labels);
    set->own = set->rival = (struct evaluation){.evaluator = report->evaluator,
                                                .config = config,
                                                .wanted = report->card.wanted,
                                                .resampled = report->card.resampled,
                                                .classes = {.labels = &set->labels,
                                                            .listed = labels_count(&set->labels),
                                                            .positive = NOT_FOUND}};
    set->own.rival = config->versus ? &set->rival : NULL;
    set->rival.rival = &set->own;
    set->groups.file = config->by_file ? files.at[0] : NULL;
    set->groups.warnings = &report->warnings;
    inputs_read(&set->own, &set->groups, files);
    finish_set(set);
}

static void read_sets(struct report *report, struct operands files)
{
    bool quiet = message_quiet, apart = report->config->by_file;
    report->count = apart ? files.count : 1;
    report->sets = allocate(report->count, sizeof *report->sets);
    for (size_t i = 0; i < report->count; i++) {
        message_quiet = quiet || i >= MAX_FILES_WITH_NOTES;
        read_set(report, &report->sets[i], apart ? (struct operands){files.at + i, 1} : files);
    }
    message_quiet = quiet;
}

/* The line of --get has no header, unless it has several fields and a person is reading it. */
static void write_header(struct report *report)
{
    struct writer *out = &report->out;
    if (!report->config->mean)
        groups_write_titles(&report->sets[0].groups, out);
    if (report->evaluator->write_rows)
        writer_word(out, report->evaluator->header);
    else
        scorecard_write_names(&report->card, out);
    if (report->evaluator->write_names)
        report->evaluator->write_names(out);
    bool several = memchr(out->text.data, '\t', out->text.length - 1);
    if (report->config->get && !(several && out->is_padded))
        writer_end_hidden_header(out);
    else
        writer_end_header(out);
}

static struct result analyse_group(struct report *report, struct evaluation *evaluation,
                                   const struct groups *groups, size_t place)
{
    size_t group = groups->order ? groups->order[place] : place;
    const void *state = evaluation->states[group];
    if (evaluation->classes.positives)
        evaluation->classes.positive = evaluation->classes.positives[group];
    return (struct result){.card = &report->card,
                           .evaluation = evaluation,
                           .groups = groups,
                           .group = group,
                           .state = state,
                           .analysis = evaluation->evaluator->analyse(evaluation, state, NULL),
                           .first = place == 0 && groups == &report->sets[0].groups,
                           .last = place + 1 == evaluation->group_count};
}

static void write_result(struct report *report, const struct result *result)
{
    if (report->evaluator->write_rows)
        report->evaluator->write_rows(result, &report->out);
    else
        scorecard_write_rows(&report->card, result, &report->out);
    scorecard_check(&report->card, result);
    writer_relieve(&report->out);
}

static void report_group(struct report *report, struct test_set *set, size_t place)
{
    const struct evaluator *evaluator = report->evaluator;
    struct result result = analyse_group(report, &set->own, &set->groups, place), other = {0};
    if (set->own.rival)
        other = analyse_group(report, &set->rival, &set->groups, place);
    estimate_group(&report->card, &result, set->own.rival ? &other : NULL);
    if (!report->config->mean)
        write_result(report, &result);
    if (evaluator->warn)
        evaluator->warn(&result);
    free(result.analysis);
    free(other.analysis);
}

/* A mean is taken of the measures that every file offers. */
static void report_groups(struct report *report)
{
    struct test_set *end = report->sets + report->count;
    bool mean = report->config->mean;
    unsigned common = ~0u;
    for (const struct test_set *set = report->sets; set < end; set++)
        common &= set->offered;
    for (struct test_set *set = report->sets; set < end; set++) {
        set->own.wanted = set->rival.wanted =
            scorecard_choose(&report->card, mean ? common : set->offered);
        for (size_t place = 0; place < set->own.group_count; place++)
            report_group(report, set, place);
    }
    if (report->warnings.untold)
        warning("%zu more warnings like these, about other groups, are not shown",
                report->warnings.untold);
    if (!mean)
        return;
    struct groups none = {0};
    estimate_means(&report->card);
    write_result(report, &(struct result){.evaluation = &report->sets[0].own, .groups = &none});
}

int evaluate(const struct evaluator *evaluator, const struct eval_config *config,
             struct operands files)
{
    static char *standard_input[] = {"-"};
    eval_check_config(config, files);
    struct report report = {
        .evaluator = evaluator, .config = config, .card = scorecard_start(evaluator, config)};
    if (config->unit && !report.card.resampled)
        note("--unit changes only the intervals; --ci adds them");
    read_sets(&report, files.count ? files : (struct operands){standard_input, 1});
    report.out = writer_open(&config->output, NULL);
    write_header(&report);
    report_groups(&report);
    writer_close(&report.out);
    return scorecard_status(&report.card);
}
