#include "train/report.h"

#include "base/message.h"

#include <stdio.h>

/* In standard errors. Stopping and blending on the held-out rows flatter their score a little. */
#define MIN_GAIN 2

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
    const struct network *network = &plan->model.members->network;
    const struct train_config *config = &plan->members->config;
    struct buffer shape = {0};
    add_shape(&shape, network);
    if (plan->model.count > 1)
        snprintf(text, size, "%zu networks, the first %s", plan->model.count, buffer_text(&shape));
    else
        snprintf(text, size, "network %s, %s%s%s; %s%ld epoch%s", buffer_text(&shape),
                 config->depth ? network->layers->activation->name : "",
                 config->depth ? " and " : "", config->output->name,
                 config->solver == SOLVER_PERCEPTRON || config->patience != UNSET ? "at most " : "",
                 config->epochs, plural((double)config->epochs));
    buffer_free(&shape);
}

void report_plan(const struct plan *plan, size_t rows, size_t folds)
{
    const struct model *model = &plan->model;
    char task[64] = "regress", in_folds[64] = "", networks[MESSAGE_SIZE / 2];
    if (model->classes.count)
        snprintf(task, sizeof task, "classify into %zu classes", model->classes.count);
    if (folds)
        snprintf(in_folds, sizeof in_folds, " in %zu folds", folds);
    describe_networks(plan, networks, sizeof networks);
    note("%s; target %s; %zu rows%s; %s", task, column_title(schema_target(&model->schema)), rows,
         in_folds, networks);
}

void report_failure(const struct fit_result *result, const struct train_config *config)
{
    if (result->status == FIT_DIVERGED && !config->described)
        die("training diverged: some values are too large for the networks; look for outliers, or "
            "give --scale robust");
    if (result->status == FIT_DIVERGED)
        die("training diverged: the loss or a weight is no longer finite; try a --rate below %g%s",
            config->rate, config->scale == SCALE_NONE ? ", or --scale standard" : "");
    if (result->status == FIT_NOT_SEPARATED && result->metrics.error == 0)
        note("the best weights classify every row, though some neuron was still being corrected "
             "after %ld epoch%s",
             config->epochs, plural((double)config->epochs));
    else if (result->status == FIT_NOT_SEPARATED)
        warning("the perceptrons still made mistakes after %ld epoch%s, so the classes may not be "
                "linearly separable; the best weights get %.3g%% of the rows wrong",
                config->epochs, plural((double)config->epochs), 100 * result->metrics.error);
}

void report_score(const struct plan *plan, const struct held_out *held_out)
{
    if (!held_out->rows.count)
        return;
    struct held_out baseline = held_out_baseline(plan);
    double loss = held_out_loss(held_out), plain_loss = held_out_loss(&baseline);
    char score[128];
    int length = held_out->loss == LOSS_OF_NUMBERS
                     ? snprintf(score, sizeof score, "RMSE %.4g (baseline %.4g)", sqrt(loss),
                                sqrt(plain_loss))
                     : snprintf(score, sizeof score, "accuracy %.3f (baseline %.3f)",
                                held_out_accuracy(held_out), held_out_accuracy(&baseline));
    if (held_out->loss == LOSS_OF_PROBABILITIES)
        snprintf(score + length, sizeof score - (size_t)length, ", log loss %.3g (baseline %.3g)",
                 loss, plain_loss);
    if (held_out_gain(held_out, &baseline) > (plan->members->config.described ? 0 : MIN_GAIN))
        note("on %zu held-out rows: %s", held_out->rows.count, score);
    else
        warning("the model is no better than the baseline, as far as %zu held-out rows show: %s",
                held_out->rows.count, score);
    held_out_free(&baseline);
}
