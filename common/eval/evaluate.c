#include "eval/evaluate.h"

#include "eval/accumulate.h"
#include "eval/summary.h"

static void add_listed_labels(struct labels *labels, const struct eval_config *config)
{
    struct list list = options_list(config->labels);
    for (size_t i = 0; i < list.count; i++)
        if (labels_add(labels, list.at[i], false) != i)
            die_usage("--labels names \"%s\" twice", list.at[i]);
    options_free_list(&list);
}

static struct result analyse(const struct predictions *predictions, const struct groups *groups,
                             size_t group)
{
    const void *state = predictions->states[groups->states[group]];
    return (struct result){.predictions = predictions,
                           .state = state,
                           .analysis = predictions->evaluator->analyse(predictions, state, NULL),
                           .group = groups->names[group],
                           .first = group == 0};
}

static void write_header(const struct predictions *predictions, const struct groups *groups,
                         struct writer *out)
{
    if (groups->title)
        writer_label(out, groups->title);
    if (predictions->evaluator->write_names)
        predictions->evaluator->write_names(predictions, out);
    else
        summary_write_names(predictions->config, out);
    writer_end_header(out);
}

static void report(const struct predictions *predictions, const struct predictions *other,
                   const struct groups *groups, const struct selection *selection)
{
    const struct evaluator *evaluator = predictions->evaluator;
    const struct eval_config *config = predictions->config;
    struct writer out = writer_open(&config->output, NULL);
    if (!config->get)
        write_header(predictions, groups, &out);
    for (size_t group = 0; group < groups->count; group++) {
        struct result result = analyse(predictions, groups, group);
        struct result rival = other ? analyse(other, groups, group) : (struct result){0};
        if (evaluator->write_rows)
            evaluator->write_rows(&result, &out);
        else
            summary_write_rows(selection, &result, other ? &rival : NULL, &out);
        if (evaluator->warn)
            evaluator->warn(&result);
        evaluator->discard(result.analysis);
        if (other)
            evaluator->discard(rival.analysis);
    }
    writer_finish(&out);
}

void evaluate(const struct evaluator *evaluator, const struct eval_config *config,
              struct operands files)
{
    eval_check_config(config, files);
    struct selection selection = summary_asked(evaluator->measures, config->get);
    struct labels labels = {0};
    struct predictions predictions = {.evaluator = evaluator,
                                      .config = config,
                                      .labels = &labels,
                                      .wanted = selection.needs,
                                      .resampled = config->ci || config->versus,
                                      .positive = NOT_FOUND};
    struct predictions second = predictions, *other = config->versus ? &second : NULL;
    predictions.rival = other;
    second.rival = &predictions;
    if (config->labels)
        add_listed_labels(&labels, config);

    struct groups groups = accumulate(&predictions, other, files);
    unsigned offered = evaluator->finish(&predictions);
    if (other)
        offered &= evaluator->finish(other);
    if (!config->get && !evaluator->write_rows)
        selection = summary_offered(evaluator->measures, offered);
    report(&predictions, other, &groups, &selection);
}
