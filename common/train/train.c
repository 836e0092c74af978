#include "train/train.h"

#include "base/memory.h"
#include "base/message.h"
#include "data/folds.h"

#include <stdio.h>
#include <stdlib.h>

#define REFIT_RATE 0.3 /* the share of the rate that the epochs on all rows take */

/* Parts the rows into new subsets. Each class keeps a row to learn from. */
static struct split hold_out(struct subset all, const struct train_config *config)
{
    size_t *folds = folds_assign(all, (struct fold_config){.fraction = config->holdout,
                                                           .seed = config->seed,
                                                           .ignore_groups = true});
    const struct labels *labels = schema_target(&all.dataset->schema)->labels;
    bool *learned = allocate(labels ? labels_count(labels) : 0, sizeof *learned);
    for (size_t i = 0; i < all.count && labels; i++)
        learned[(size_t)all.dataset->targets[all.rows[i]]] |= folds[i] != 0;
    for (size_t i = 0; i < all.count && labels; i++) {
        size_t class = (size_t)all.dataset->targets[all.rows[i]];
        if (!learned[class])
            folds[i] = 1;
        learned[class] = true;
    }
    struct split split = {folds_select(all, folds, 0, false), folds_select(all, folds, 0, true)};
    if (!split.validation.count)
        die("there are too few rows to hold any out");
    free(learned);
    free(folds);
    return split;
}

static struct fit_result fit_or_die(struct member *member, struct split split,
                                    const struct train_config *config, struct train_log *log)
{
    struct fit_result result = fit(member, split, config, log);
    train_log_clear(log);
    if (result.status == FIT_DIVERGED)
        die("training diverged: the loss or a weight is no longer finite; try a --rate below %g%s",
            config->rate, config->scale == SCALE_NONE ? ", or --scale standard" : "");
    if (result.status == FIT_NOT_SEPARATED)
        warning("the perceptrons still made mistakes after %ld epoch%s, so the classes may not be "
                "linearly separable; the best weights get %.3g%% of the rows wrong",
                config->epochs, plural((double)config->epochs), 100 * result.metrics.error);
    return result;
}

void train_model(struct model *model, struct split given, const struct train_config *config,
                 struct train_log *log)
{
    struct head *head = &model->member.head;
    bool holds_out = config->holdout > 0 && !given.validation.count;
    struct split split = holds_out ? hold_out(given.train_set, config) : given;
    head->logistic = head->codebook && head->width == 1 &&
                     head->activation->shape == SHAPE_SIGMOID && config->loss == LOSS_CROSS_ENTROPY;
    log->epochs = config->epochs + config->refit_epochs;
    float factor = fit_or_die(&model->member, split, config, log).factor;
    if (config->refit_epochs) {
        struct train_config refit = *config;
        refit.epochs = config->refit_epochs;
        refit.rate *= REFIT_RATE;
        fit_or_die(&model->member, given, &refit, log);
    }
    network_scale_output(&model->member.network, factor);
    if (holds_out) {
        free(split.train_set.rows);
        free(split.validation.rows);
    }
}

void train_announce(const struct model *model, size_t rows, const struct train_config *config)
{
    const struct network *network = &model->member.network;
    struct buffer shape = {0};
    char task[64] = "regress";
    if (model->member.head.classes.count)
        snprintf(task, sizeof task, "classify into %zu classes", model->member.head.classes.count);
    format_count(&shape, (double)network->layers[0].fan_in);
    for (size_t i = 0; i < network->depth; i++) {
        buffer_add_byte(&shape, '-');
        format_count(&shape, (double)network->layers[i].width);
    }
    note("%s; target %s; %zu rows; network %s, %s%s%s; %s%ld epoch%s", task,
         schema_describe(&model->schema, model->schema.target), rows, buffer_text(&shape),
         config->depth ? network->layers[0].activation->name : "", config->depth ? " and " : "",
         config->output->name, config_is_perceptron(config) ? "at most " : "",
         config->epochs + config->refit_epochs, plural((double)config->epochs));
    buffer_free(&shape);
}
