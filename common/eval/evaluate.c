#include "eval/evaluate.h"

#include "eval/accumulate.h"
#include "eval/require.h"
#include "eval/summary.h"

#include <stdlib.h>

struct evaluation {
    const struct evaluator *evaluator;
    const struct eval_config *config;
    struct labels labels;
    struct predictions predictions, rival;
    struct selection selection;
    struct requirements requirements;
    struct groups groups;
};

static void add_listed_labels(struct labels *labels, const char *names)
{
    struct list list = options_list(names);
    for (size_t i = 0; i < list.count; i++)
        if (labels_add(labels, list.at[i], false) != i)
            die_usage("--labels names \"%s\" twice", list.at[i]);
    options_free_list(&list);
}

/* All that can be checked before any input is read. */
static void start(struct evaluation *run)
{
    const struct eval_config *config = run->config;
    if (config->get)
        selection_show_named(&run->selection, run->evaluator->measures, config->get,
                             config->ci || config->versus);
    if (config->labels)
        add_listed_labels(&run->labels, config->labels);
    run->requirements = require_parse(&config->require, run->evaluator);
    run->predictions = run->rival = (struct predictions){
        .evaluator = run->evaluator,
        .config = config,
        .labels = &run->labels,
        .listed = labels_count(&run->labels),
        .wanted = run->selection.needs | run->requirements.needs,
        .resampled = config->ci || config->versus || run->requirements.intervals,
        .positive = NOT_FOUND};
    if (config->versus) {
        run->predictions.rival = &run->rival;
        run->rival.rival = &run->predictions;
    }
    if (config->unit && !run->predictions.resampled)
        note("--unit changes only intervals, which --ci adds");
}

/* The summary's rows depend on what the input has turned out to offer. */
static void finish(struct evaluation *run)
{
    const struct eval_config *config = run->config;
    unsigned offered = run->evaluator->finish(&run->predictions);
    if (config->versus)
        offered &= run->evaluator->finish(&run->rival);
    if (!config->get && !run->evaluator->write_rows)
        selection_show_offered(&run->selection, run->evaluator->measures, offered,
                               config->ci || config->versus);
    require_select(&run->requirements, &run->selection);
    run->predictions.wanted = run->rival.wanted = run->selection.needs;
}

static struct result analyse(const struct predictions *predictions, const struct groups *groups,
                             size_t group)
{
    size_t index = groups->states[group];
    const void *state = predictions->states[index];
    return (struct result){.predictions = predictions,
                           .state = state,
                           .analysis = predictions->evaluator->analyse(predictions, state, NULL),
                           .units = groups->units ? &groups->units[index] : NULL,
                           .group = groups->names[group],
                           .first = group == 0};
}

static void write_header(const struct evaluation *run, struct writer *out)
{
    if (run->groups.title)
        writer_label(out, run->groups.title);
    if (run->evaluator->write_names)
        run->evaluator->write_names(&run->predictions, out);
    else
        summary_write_names(&run->selection, run->config, out);
    if (run->config->get)
        writer_end_hidden_header(out);
    else
        writer_end_header(out);
}

static void report_group(struct evaluation *run, size_t group, struct writer *out)
{
    const struct evaluator *evaluator = run->evaluator;
    struct result result = analyse(&run->predictions, &run->groups, group), rival;
    const struct result *other = NULL;
    if (run->config->versus) {
        rival = analyse(&run->rival, &run->groups, group);
        other = &rival;
    }
    struct estimate *estimates = estimates_find(&run->selection, &result, other);
    if (evaluator->write_rows)
        evaluator->write_rows(&result, out);
    else
        summary_write_rows(estimates, run->selection.shown, &result, other, out);
    require_check(&run->requirements, estimates, &result);
    if (evaluator->warn)
        evaluator->warn(&result);
    evaluator->discard(result.analysis);
    if (other)
        evaluator->discard(other->analysis);
    free(estimates);
}

int evaluate(const struct evaluator *evaluator, const struct eval_config *config,
             struct operands files)
{
    struct evaluation run = {.evaluator = evaluator, .config = config};
    eval_check_config(config, files);
    start(&run);
    run.groups = accumulate(&run.predictions, config->versus ? &run.rival : NULL, files);
    finish(&run);

    struct writer out = writer_open(&config->output, NULL);
    write_header(&run, &out);
    for (size_t group = 0; group < run.groups.count; group++) {
        report_group(&run, group, &out);
        writer_relieve(&out);
    }
    writer_close(&out);
    return require_conclude(&run.requirements);
}
