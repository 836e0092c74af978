#include "train/report.h"

#include "base/message.h"
#include "train/pitfalls.h"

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
                 plan->held_folds);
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

void report_plan(const struct plan *plan, size_t rows, size_t folds)
{
    const struct model *model = &plan->model;
    char task[64] = "regress", in_folds[64] = "", networks[MESSAGE_SIZE / 2];
    if (model->classes.count)
        snprintf(task, sizeof task, "classify into %zu classes", model->classes.count);
    if (folds)
        snprintf(in_folds, sizeof in_folds, " in %zu folds", folds);
    labels_warn_alike(model->classes.labels, model->classes.ids, model->classes.count);
    struct column_stats target = stats_of_target(plan->rows);
    if (target.low == target.high)
        warning("the target is %g in every training row", target.low);
    if (plan->outlier.rows)
        warn_of_outlier(&plan->outlier);
    if (!plan->request->one_network && !plan->request->continues && !plan->kind_count &&
        plan->rows.count >= PLAN_MIN_ROWS)
        warning("the groups or the classes are too few to hold rows out, so the model is one "
                "network, with no score and no intervals");
    pitfalls_report(plan->rows, plan->request->ordered);
    describe_networks(plan, networks, sizeof networks);
    note("%s; target %s; %zu rows%s; %s", task, column_title(schema_target(&model->schema)), rows,
         in_folds, networks);
    if (plan->request->one_network && plan->request->ensemble == UNSET &&
        !plan->request->continues && !request_is_perceptron(plan->request))
        note("--%s asks for one network; without such options the model is an ensemble",
             plan->request->one_network);
}

void report_failure(const struct fit_result *result, const struct train_config *config,
                    const struct train_request *request)
{
    if (result->status == FIT_DIVERGED && !request->one_network)
        die("training diverged: some values are too large for the networks; look for outliers, or "
            "give --scale robust");
    if (result->status == FIT_DIVERGED)
        die("training diverged: the loss or a weight is no longer finite; try a --rate below %g%s",
            config->rate, request->scale == SCALE_NONE ? ", or --scale standard" : "");
    if (result->status == FIT_NOT_SEPARATED && result->error == 0)
        note("the best weights classify every row, though some neuron was still being corrected "
             "after %zu epoch%s",
             config->epochs, plural((double)config->epochs));
    else if (result->status == FIT_NOT_SEPARATED)
        warning("the perceptrons still made mistakes after %zu epoch%s, so the classes may not be "
                "linearly separable; the best weights get %.3g%% of the rows wrong",
                config->epochs, plural((double)config->epochs), 100 * result->error);
}

void report_score(struct plan *plan, const struct held_out *held_out)
{
    if (!held_out->rows.count)
        return;
    struct held_out baseline = held_out_baseline(plan);
    const struct scoring *scoring = plan->scoring;
    char *score = plan->score;
    int length =
        snprintf(score, sizeof plan->score, "on %zu held-out rows: ", held_out->rows.count);
    if (plan->model.groups->head.kind->error == &error_rate)
        length +=
            snprintf(score + length, sizeof plan->score - (size_t)length,
                     "accuracy %.3f (baseline %.3f)%s", 1 - held_out_loss(held_out, &error_rate),
                     1 - held_out_loss(&baseline, &error_rate), scoring == &error_rate ? "" : ", ");
    if (scoring != &error_rate)
        snprintf(score + length, sizeof plan->score - (size_t)length, "%s %.4g (baseline %.4g)",
                 scoring->name, scoring_figure(scoring, held_out_loss(held_out, scoring)),
                 scoring_figure(scoring, held_out_loss(&baseline, scoring)));
    if (plan->kind_count > 1)
        note("kept %zu network%s, of %zu kind%s", plan->model.networks,
             plural((double)plan->model.networks), plan->model.group_count,
             plural((double)plan->model.group_count));
    bool far_better =
        held_out_loss(held_out, scoring) < CLEAR_SHARE * held_out_loss(&baseline, scoring);
    if (far_better ||
        held_out_gain(held_out, &baseline) > (plan->request->one_network ? 0 : MIN_GAIN))
        note("%s", score);
    else
        warning("the model is not clearly better than the baseline %s", score);
    held_out_free(&baseline);
}
