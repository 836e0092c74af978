#include "train/held_out.h"

#include "base/memory.h"
#include "model/predictor.h"

#include <stdlib.h>

#define MIN_PROBABILITY 1e-15

static double target_of(const struct held_out *held_out, size_t i)
{
    return held_out->rows.dataset->targets[held_out->rows.rows[i]];
}

/* New arrays, with the rows of one fold after those of another. */
static struct held_out start(const struct plan *plan)
{
    const struct model *model = &plan->model;
    struct held_out held_out = {.loss = !model->classes.count  ? LOSS_OF_NUMBERS
                                        : model->probabilities ? LOSS_OF_PROBABILITIES
                                                               : LOSS_OF_CLASSES};
    struct subset *rows = &held_out.rows;
    for (size_t fold = 0; fold < plan->shared_folds; fold++) {
        struct split split = plan_split(plan, fold);
        rows->dataset = split.validation.dataset;
        rows->rows = resize(rows->rows, rows->count + split.validation.count, sizeof *rows->rows);
        for (size_t i = 0; i < split.validation.count; i++)
            rows->rows[rows->count++] = split.validation.rows[i];
        split_free(split);
    }
    struct member any = {.head.classes = model->classes};
    struct examples examples =
        examples_new(&any, *rows, (struct objective){0}, plan->members->config.balance);
    held_out.weights = allocate(rows->count, sizeof(double));
    held_out.predictions = allocate(rows->count, sizeof(double));
    held_out.values = allocate(rows->count, sizeof(double));
    for (size_t i = 0; i < rows->count; i++)
        held_out.weights[i] = examples_weight(&examples, rows->rows[i]);
    examples_free(&examples);
    return held_out;
}

/* `result` is as a predictor gives it. */
static void set_row(struct held_out *held_out, size_t i, const double *result,
                    const struct model *model)
{
    double target = target_of(held_out, i);
    held_out->values[i] = held_out->predictions[i] = *result;
    if (held_out->loss == LOSS_OF_PROBABILITIES)
        held_out->values[i] = result[1 + vocabulary_place(&model->classes, target)];
    else if (held_out->loss == LOSS_OF_CLASSES)
        held_out->values[i] = *result == target;
}

/* A model of some members, whose weights sum to 1. Release it with free(members). */
static struct model select_members(const struct plan *plan, size_t kind, size_t fold)
{
    struct model model = plan->model;
    double total = 0;
    model.members = allocate(model.count, sizeof *model.members);
    model.count = 0;
    for (size_t i = 0; i < plan->model.count; i++) {
        const struct member_plan *planned = &plan->members[i];
        if (planned->fold == fold && (kind == NOT_FOUND || planned->kind == kind) &&
            plan->model.members[i].weight > 0) {
            model.members[model.count++] = plan->model.members[i];
            total += plan->model.members[i].weight;
        }
    }
    for (size_t i = 0; i < model.count; i++)
        model.members[i].weight /= total;
    return model;
}

struct held_out held_out_predict(const struct plan *plan, size_t kind)
{
    struct held_out held_out = start(plan);
    struct details details = {DETAIL_SCORES};
    size_t width = predictor_width(&plan->model, details);
    for (size_t fold = 0, at = 0; fold < plan->shared_folds && held_out.rows.count; fold++) {
        struct model model = select_members(plan, kind, fold);
        struct split split = plan_split(plan, fold);
        double *results = predictor_run_all(&model, details, split.validation);
        for (size_t i = 0; i < split.validation.count; i++)
            set_row(&held_out, at++, results + i * width, &model);
        free(results);
        split_free(split);
        free(model.members);
    }
    return held_out;
}

struct held_out held_out_baseline(const struct plan *plan)
{
    const struct vocabulary *classes = &plan->model.classes;
    struct held_out held_out = start(plan);
    double *result = allocate(1 + classes->count, sizeof *result), *shares = result + 1;
    size_t commonest = 0;
    for (size_t i = 0; i < held_out.rows.count; i++) {
        double share = held_out.weights[i] / (double)held_out.rows.count;
        if (classes->count)
            shares[vocabulary_place(classes, target_of(&held_out, i))] += share;
        else
            *result += share * target_of(&held_out, i);
    }
    for (size_t i = 0; i < classes->count; i++) {
        commonest = shares[i] > shares[commonest] ? i : commonest;
        *result = (double)classes->ids[commonest];
    }
    for (size_t i = 0; i < held_out.rows.count; i++)
        set_row(&held_out, i, result, &plan->model);
    free(result);
    return held_out;
}

void held_out_free(struct held_out *held_out)
{
    free(held_out->rows.rows);
    free(held_out->weights);
    free(held_out->predictions);
    free(held_out->values);
}

double held_out_row_loss(const struct held_out *held_out, size_t i, double value)
{
    if (held_out->loss == LOSS_OF_NUMBERS)
        return (value - target_of(held_out, i)) * (value - target_of(held_out, i));
    return held_out->loss == LOSS_OF_CLASSES ? 1 - value : -log(MAX(value, MIN_PROBABILITY));
}

double held_out_loss(const struct held_out *held_out)
{
    double sum = 0;
    for (size_t i = 0; i < held_out->rows.count; i++)
        sum += held_out->weights[i] * held_out_row_loss(held_out, i, held_out->values[i]);
    return sum / (double)held_out->rows.count;
}

double held_out_accuracy(const struct held_out *held_out)
{
    double sum = 0;
    for (size_t i = 0; i < held_out->rows.count; i++)
        sum += held_out->weights[i] * (held_out->predictions[i] == target_of(held_out, i));
    return sum / (double)held_out->rows.count;
}

double held_out_gain(const struct held_out *better, const struct held_out *worse)
{
    double n = (double)better->rows.count, squares = 0;
    double mean = held_out_loss(worse) - held_out_loss(better);
    for (size_t i = 0; i < better->rows.count; i++) {
        double gain = held_out_row_loss(worse, i, worse->values[i]) -
                      held_out_row_loss(better, i, better->values[i]);
        double deviation = better->weights[i] * (gain - mean);
        squares += deviation * deviation;
    }
    return mean == 0 ? 0 : mean / sqrt(squares / n / MAX(n - 1, 1));
}
