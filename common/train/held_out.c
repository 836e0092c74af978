#include "train/held_out.h"

#include "base/memory.h"
#include "predict/predictor.h"

#include <stdlib.h>

static struct held_out start(const struct plan *plan)
{
    const struct model *model = &plan->model;
    struct held_out held_out = {.plan = plan, .width = 1 + model->classes.count};
    held_out.rows = plan_held_out(plan);
    const struct subset *rows = &held_out.rows;
    struct examples examples =
        examples_new(NULL, &model->groups->head, *rows, plan->request->balance);
    held_out.weights = allocate(rows->count, sizeof(double));
    held_out.results = allocate(rows->count, held_out.width * sizeof(double));
    for (size_t i = 0; i < rows->count; i++)
        held_out.weights[i] = examples.answers.weights[i];
    examples_free(&examples);
    return held_out;
}

/* A new array of the results of one fold's networks, on that fold. */
static double *predict_fold(const struct plan *plan, size_t only_group, size_t fold,
                            struct subset rows)
{
    struct model view = plan->model;
    struct member *members = allocate(view.networks, sizeof *members);
    view.groups = allocate(view.group_count, sizeof *view.groups);
    view.group_count = view.networks = view.interval_count = 0;
    for (size_t g = 0; g < plan->model.group_count; g++) {
        const struct group *whole = &plan->model.groups[g];
        if ((only_group != NOT_FOUND && g != only_group) || whole->members->weight == 0)
            continue;
        struct group *part = &view.groups[view.group_count++];
        *part = (struct group){whole->encoder, whole->head, members + view.networks};
        for (size_t i = fold; i < whole->count; i += plan->held_folds)
            part->members[part->count++] = whole->members[i];
        view.networks += part->count;
    }
    groups_normalise(view.groups, view.group_count);
    double *results = predictor_run_all(&view, (struct details){DETAIL_SCORES}, rows);
    free(view.groups);
    free(members);
    return results;
}

struct held_out held_out_predict(const struct plan *plan, size_t group)
{
    struct held_out held_out = start(plan);
    for (size_t fold = 0, at = 0; at < held_out.rows.count; fold++) {
        struct split split = plan_split(plan, fold);
        double *results = predict_fold(plan, group, fold, split.validation);
        memcpy(held_out_result(&held_out, at), results,
               split.validation.count * held_out.width * sizeof *results);
        at += split.validation.count;
        free(results);
        split_free(split);
    }
    return held_out;
}

struct held_out held_out_baseline(const struct plan *plan)
{
    const struct head *head = &plan->model.groups->head;
    struct held_out held_out = start(plan);
    struct examples examples = examples_new(NULL, head, held_out.rows, plan->request->balance);
    double *mean = held_out.results;
    head->kind->baseline(head, plan->scoring, &examples.answers, mean);
    examples_free(&examples);
    for (size_t i = 1; i < held_out.rows.count; i++)
        memcpy(held_out_result(&held_out, i), mean, held_out.width * sizeof *mean);
    return held_out;
}

void held_out_free(struct held_out *held_out)
{
    free(held_out->rows.rows);
    free(held_out->weights);
    free(held_out->results);
}

static double row_loss(const struct held_out *held_out, const struct scoring *scoring, size_t i)
{
    return model_loss(&held_out->plan->model, scoring, held_out_result(held_out, i),
                      held_out_truth(held_out, i));
}

double held_out_loss(const struct held_out *held_out, const struct scoring *scoring)
{
    double sum = 0;
    for (size_t i = 0; i < held_out->rows.count; i++)
        sum += held_out->weights[i] * row_loss(held_out, scoring, i);
    return sum / (double)held_out->rows.count;
}

double held_out_gain(const struct held_out *better, const struct held_out *worse)
{
    const struct scoring *scoring = better->plan->scoring;
    double n = (double)better->rows.count, squares = 0;
    double mean = held_out_loss(worse, scoring) - held_out_loss(better, scoring);
    for (size_t i = 0; i < better->rows.count; i++) {
        double gain = row_loss(worse, scoring, i) - row_loss(better, scoring, i);
        double deviation = better->weights[i] * (gain - mean);
        squares += deviation * deviation;
    }
    return mean == 0 ? 0 : mean / sqrt(squares / n / MAX(n - 1, 1));
}
