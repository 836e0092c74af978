#include "report/report.h"

#include "base/memory.h"
#include "base/message.h"
#include "report/pitfalls.h"
#include "split/timeline.h"
#include "text/format.h"

#include <stdio.h>

/* In standard errors. Stopping and blending on the held-out rows flatter their score a little. */
#define MIN_GAIN 2

/* A few large targets can make the standard error as large as the gain. A loss below this share of
 * the baseline's is better all the same. */
#define CLEAR_SHARE 0.5

static void add_shape(struct buffer *out, const struct network *network)
{
    format_count(out, (double)layer_inputs(network->layers));
    for (size_t i = 0; i < network->depth; i++) {
        buffer_add_byte(out, '-');
        format_count(out, (double)network->layers[i].width);
    }
}

static void describe_networks(const struct plan *plan, char *text, size_t size)
{
    const struct network *network = model_first_network(&plan->model);
    const struct train_config *config = plan->configs;
    bool hidden = network->depth > 1;
    struct buffer shape = {0};
    add_shape(&shape, network);
    if (plan->kind_count > 1)
        snprintf(text, size, "%zu kinds of network, %zu of each", plan->kind_count,
                 plan->model.committees->count);
    else if (plan->model.networks > 1)
        snprintf(text, size, "%zu networks, the first %s", plan->model.networks,
                 buffer_text(&shape));
    else
        snprintf(text, size, "network %s, %s%s%s; %s%zu epoch%s", buffer_text(&shape),
                 hidden ? network->layers->activation->name : "", hidden ? " and " : "",
                 network_output(network)->activation->name,
                 config->solver == SOLVER_PERCEPTRON || config->patience ? "at most " : "",
                 config->epochs, plural((double)config->epochs));
    buffer_free(&shape);
}

static void warn_of_outlier(const struct outlier *outlier)
{
    char value[DATE_TEXT_SIZE];
    if (outlier->column->type == TYPE_DATE)
        date_format(outlier->value, value);
    else
        snprintf(value, sizeof value, "%.15g", outlier->value);
    warning("training leaves out %zu row%s with a value that is far from all others in its column, "
            "such as %s in %s",
            outlier->rows, plural((double)outlier->rows), value, column_title(outlier->column));
}

static void describe_task(const struct model *model, char *text, size_t size)
{
    size_t classes = model->outputs->classes.count, targets = model->schema.target_count;
    const char *format = !classes                       ? "regress"
                         : model->outputs->column->bags ? "choose among %zu tags"
                                                        : "classify into %zu classes";
    int length = snprintf(text, size, format, classes);
    if (targets > 1)
        snprintf(text + length, size - (size_t)length, "; %zu targets", targets);
    else
        snprintf(text + length, size - (size_t)length, "; target %s",
                 column_title(model->outputs->column));
}

void report_plan(const struct plan *plan, size_t rows, size_t folds)
{
    const struct model *model = &plan->model;
    char task[MESSAGE_SIZE / 4], in_folds[64] = "", networks[MESSAGE_SIZE / 2];
    for (size_t t = 0; t < model->schema.target_count; t++) {
        const struct vocabulary *classes = &model->outputs[t].classes;
        struct column_stats target = stats_of_target(plan->holdout.rows, t);
        labels_warn_alike(classes->labels, classes->ids, classes->count);
        if (target.low == target.high && !classes->count)
            warning("the target, %s, is %g in every training row",
                    column_title(model->outputs[t].column), target.low);
    }
    if (plan->outlier.rows)
        warn_of_outlier(&plan->outlier);
    if (plan->caution)
        warning("%s", plan->caution);
    if (plan->observations.copies && !folds)
        note("%zu rows are copies of other rows, and are held out together with those",
             plan->observations.copies);
    if (plan->observations.counted > 0)
        note("the weights are counts, so the table is trained as the %.0f rows that it stands for",
             plan->observations.counted);
    if (folds && !plan->request->ordered && timeline_column(plan->table))
        note("the folds are random, so the result holds for dates within the period of %s; "
             "--forward tests on later dates",
             column_title(timeline_column(plan->table)));
    pitfalls_report(plan->holdout.rows);

    if (folds)
        snprintf(in_folds, sizeof in_folds, " in %zu folds", folds);
    describe_task(model, task, sizeof task);
    describe_networks(plan, networks, sizeof networks);
    note("%s; %zu rows%s; %s", task, rows, in_folds, networks);
    if (*plan->remark)
        note("%s", plan->remark);
}

static void add_column_name(struct buffer *out, const char *before, const struct column *column)
{
    buffer_add_text(out, before);
    if (column->name) {
        buffer_add(out, column->name, (size_t)clipped(strlen(column->name)));
    } else {
        buffer_add_text(out, "column ");
        format_count(out, (double)column->position + 1);
    }
}

/* Adds a feature's name to a list, unless it is there. */
static void name_combination(struct dict *names, const struct feature *feature,
                             const struct column *columns)
{
    struct buffer name = {0};
    add_column_name(&name, "", &columns[feature->column]);
    if (!feature->part_count)
        add_column_name(&name, feature->ops == &ratio_feature ? " / " : " - ",
                        &columns[feature->partner]);
    for (size_t i = 1; i < feature->part_count; i++)
        add_column_name(&name, " with ", &columns[feature->parts[i].column]);
    dict_intern(names, buffer_text(&name), name.length, 0);
    buffer_free(&name);
}

static bool is_proven(const struct findings *findings, const struct feature *feature)
{
    for (const struct combination *one = findings->combinations;
         one < findings->combinations + findings->proven; one++)
        if (one->ops == feature->ops && one->columns[0] == feature->column &&
            one->columns[1] == feature->partner)
            return true;
    return false;
}

/* The guesses are many, and say nothing about the table. */
static void report_combinations(const struct plan *plan)
{
    struct dict names = {0};
    struct buffer list = {0};
    for (size_t c = 0; c < plan->model.committee_count; c++) {
        const struct encoder *encoder = &plan->model.committees[c].encoder;
        for (size_t f = 0; f < encoder->count; f++)
            if (is_proven(&plan->findings, &encoder->features[f]))
                name_combination(&names, &encoder->features[f], plan->model.schema.columns);
    }
    for (size_t i = 0; i < names.count; i++)
        buffer_add_item(&list, names.entries[i].text);
    if (names.count)
        note("these combinations of columns help: %s", buffer_text(&list));
    buffer_free(&list);
    dict_free(&names);
}

/* A new string. */
static char *describe_score(const struct held_out *held_out, const struct held_out *baseline,
                            size_t target, const char *rows)
{
    const struct output *output = &held_out->plan->model.outputs[target];
    const struct scoring *scoring = plan_scoring(held_out->plan, target);
    char name[160] = "", accuracy[64] = "", loss[128] = "", text[MESSAGE_SIZE / 2];
    if (held_out->targets > 1)
        snprintf(name, sizeof name, "for %s ", column_title(output->column));
    if (output->column->type == TYPE_CATEGORY)
        snprintf(accuracy, sizeof accuracy, "accuracy %.3f (baseline %.3f)%s",
                 1 - held_out_loss(held_out, target, &error_rate),
                 1 - held_out_loss(baseline, target, &error_rate),
                 scoring == &error_rate ? "" : ", ");
    if (scoring != &error_rate)
        snprintf(loss, sizeof loss, "%s %.4g (baseline %.4g)", scoring->name,
                 scoring_figure(scoring, held_out_loss(held_out, target, scoring)),
                 scoring_figure(scoring, held_out_loss(baseline, target, scoring)));
    snprintf(text, sizeof text, "%son %zu %s: %s%s", name, held_out_count(held_out, target), rows,
             accuracy, loss);
    return duplicate_text(text, strlen(text));
}

static bool beats_baseline(const struct held_out *held_out, const struct held_out *baseline,
                           size_t target)
{
    const struct plan *plan = held_out->plan;
    const struct scoring *scoring = plan_scoring(plan, target);
    return held_out_loss(held_out, target, scoring) <
               CLEAR_SHARE * held_out_loss(baseline, target, scoring) ||
           held_out_gain(held_out, baseline, target) > (plan->settings_are_asked ? 0 : MIN_GAIN);
}

/* Unless these rows `decide`, a poor score gets no warning. */
static void report_score(struct plan *plan, const struct held_out *held_out,
                         const struct held_out *baseline, const char *rows, bool decide)
{
    for (size_t t = 0; t < held_out->targets; t++) {
        if (!held_out_count(held_out, t))
            continue;
        char *score = describe_score(held_out, baseline, t, rows);
        if (!decide || beats_baseline(held_out, baseline, t))
            note("%s", score);
        else
            warning("the model is not clearly better than the baseline %s", score);
        options_add_to_list(&plan->scores, score);
    }
}

void report_scores(struct plan *plan, const struct held_out *held_out,
                   const struct backtest *backtest)
{
    const struct model *model = &plan->model;
    if (plan->may_know_rows)
        note("there is no score, because the model may have learned from these rows before; "
             "--validate with new rows gives one");
    if (plan->may_know_rows || !held_out->rows.count)
        return;
    if (plan->blend != BLEND_NONE)
        note("kept %zu network%s, of %zu kind%s", model->networks, plural((double)model->networks),
             model->committee_count, plural((double)model->committee_count));

    report_combinations(plan);
    struct held_out baseline = held_out_baseline(plan);
    bool later_decide = plan->backtests_decide && backtest->count;
    report_score(plan, held_out, &baseline, "held-out rows", !later_decide);
    report_score(plan, &backtest->blend, &backtest->baseline,
                 "later rows, predicted from earlier ones", later_decide);
    held_out_free(&baseline);
}
