#include "plan/held_out.h"

#include "base/memory.h"
#include "fit/examples.h"
#include "predict/predictor.h"

#include <stdlib.h>

struct held_out held_out_new(const struct plan *plan, struct subset rows)
{
    struct held_out held_out = {.plan = plan,
                                .rows = rows,
                                .targets = plan->model.schema.target_count,
                                .width = model_result_width(&plan->model)};
    held_out.results =
        allocate(held_out.rows.count * held_out.targets, held_out.width * sizeof(double));
    if (held_out.rows.count)
        held_out.weights = examples_weigh(held_out.rows, plan->request->balance);
    return held_out;
}

double *held_out_predict_fold(const struct plan *plan, size_t only_committee, size_t fold,
                              struct subset rows)
{
    struct model view = plan->model;
    struct member *members = allocate(view.networks, sizeof *members);
    view.committees = allocate(view.committee_count, sizeof *view.committees);
    view.committee_count = view.networks = view.interval_count = 0;
    for (size_t g = 0; g < plan->model.committee_count; g++) {
        const struct committee *whole = &plan->model.committees[g];
        if ((only_committee != NOT_FOUND && g != only_committee) || whole->members->weight == 0)
            continue;
        struct committee *part = &view.committees[view.committee_count++];
        *part = *whole;
        part->members = members + view.networks;
        part->count = 0;
        for (size_t i = fold; i < whole->count; i += plan->holdout.count)
            part->members[part->count++] = whole->members[i];
        view.networks += part->count;
    }
    committees_normalise(view.committees, view.committee_count);
    double *results = predictor_run_all(&view, (struct details){DETAIL_SCORES}, rows);
    free(view.committees);
    free(members);
    return results;
}

struct held_out held_out_predict(const struct plan *plan, size_t committee)
{
    struct held_out held_out = held_out_new(plan, holdout_rows(&plan->holdout));
    for (size_t fold = 0, at = 0; at < held_out.rows.count; fold++) {
        struct split split = holdout_split(&plan->holdout, fold);
        double *results = held_out_predict_fold(plan, committee, fold, split.validation);
        memcpy(held_out_result(&held_out, at, 0), results,
               split.validation.count * held_out.targets * held_out.width * sizeof *results);
        at += split.validation.count;
        free(results);
        split_free(split);
    }
    return held_out;
}

/* Its loss is 0 where the target is blank. */
static double loss_of(const struct held_out *held_out, size_t i, size_t target,
                      const struct scoring *scoring, const double *result)
{
    double truth = subset_target(held_out->rows, i, target);
    return isnan(truth) ? 0 : scoring->loss(&held_out->plan->model.outputs[target], result, truth);
}

static double constant_loss(const struct held_out *held_out, size_t target, double constant)
{
    const struct scoring *scoring = plan_scoring(held_out->plan, target);
    double sum = 0;
    for (size_t i = 0; i < held_out->rows.count; i++)
        sum +=
            held_out_weight(held_out, i, target) * loss_of(held_out, i, target, scoring, &constant);
    return sum;
}

/* It is the mean, the median or something between. Each loss falls toward it from both sides. */
static double best_constant(const struct held_out *held_out, size_t target)
{
    struct column_stats stats = stats_of_target(held_out->rows, target);
    double low = stats.low, high = stats.high;
    for (int round = 0; round < 28; round++) {
        double left = 0.55 * low + 0.45 * high, right = 0.45 * low + 0.55 * high;
        if (constant_loss(held_out, target, left) < constant_loss(held_out, target, right))
            high = right;
        else
            low = left;
    }
    return low / 2 + high / 2;
}

static void find_shares(const struct held_out *held_out, size_t target, double *result)
{
    const struct output *output = &held_out->plan->model.outputs[target];
    double count = (double)held_out_count(held_out, target);
    for (size_t i = 0; i < held_out->rows.count; i++) {
        double truth = subset_target(held_out->rows, i, target);
        for (size_t place = 0; place < output->classes.count && !isnan(truth); place++)
            if (output_has(output, truth, output->classes.ids[place]))
                result[1 + place] += held_out_weight(held_out, i, target) / count;
    }
    *result = output_decide(output, result);
}

struct held_out held_out_baseline(const struct plan *plan)
{
    struct held_out held_out = held_out_new(plan, holdout_rows(&plan->holdout));
    for (size_t t = 0; t < held_out.targets; t++) {
        if (held_out.width > 1)
            find_shares(&held_out, t, held_out_result(&held_out, 0, t));
        else
            *held_out_result(&held_out, 0, t) = best_constant(&held_out, t);
    }
    for (size_t i = 1; i < held_out.rows.count; i++)
        memcpy(held_out_result(&held_out, i, 0), held_out.results,
               held_out.targets * held_out.width * sizeof(double));
    return held_out;
}

void held_out_average(struct held_out *mean, const struct held_out *parts, const double *weights,
                      size_t count)
{
    size_t lines = mean->rows.count * mean->targets;
    double total = 0;
    for (size_t c = 0; c < count; c++)
        total += weights[c];
    memset(mean->results, 0, lines * mean->width * sizeof *mean->results);
    for (size_t c = 0; c < count; c++)
        for (size_t i = 0; i < lines * mean->width && weights[c] > 0; i++)
            mean->results[i] += weights[c] / total * parts[c].results[i];
    for (size_t line = 0; line < lines && mean->width > 1; line++) {
        double *result = mean->results + line * mean->width;
        *result = output_decide(&mean->plan->model.outputs[line % mean->targets], result);
    }
}

void held_out_free(struct held_out *held_out)
{
    free(held_out->rows.rows);
    free(held_out->weights);
    free(held_out->results);
}

size_t held_out_count(const struct held_out *held_out, size_t target)
{
    size_t count = 0;
    for (size_t i = 0; i < held_out->rows.count; i++)
        count += !isnan(subset_target(held_out->rows, i, target));
    return count;
}

double held_out_loss(const struct held_out *held_out, size_t target, const struct scoring *scoring)
{
    double sum = 0;
    for (size_t i = 0; i < held_out->rows.count; i++)
        sum += held_out_weight(held_out, i, target) *
               loss_of(held_out, i, target, scoring, held_out_result(held_out, i, target));
    return sum / (double)MAX(held_out_count(held_out, target), 1);
}

/* A target's gains count as shares of its loss, so that its unit does not matter. */
double held_out_gain(const struct held_out *better, const struct held_out *worse, size_t target)
{
    double n = (double)better->rows.count, total = 0, squares = 0;
    double *deviations = allocate(better->rows.count, sizeof *deviations); /* of each row's gain */
    for (size_t t = 0; t < better->targets; t++) {
        const struct scoring *scoring = plan_scoring(better->plan, t);
        if (target != NOT_FOUND && t != target)
            continue;
        double before = held_out_loss(worse, t, scoring), after = held_out_loss(better, t, scoring);
        if (before == after)
            continue;
        double unit = (before + after) * (double)held_out_count(better, t) / n;
        total += (before - after) / (before + after);
        for (size_t i = 0; i < better->rows.count; i++) {
            double gain = loss_of(worse, i, t, scoring, held_out_result(worse, i, t)) -
                          loss_of(better, i, t, scoring, held_out_result(better, i, t));
            deviations[i] += held_out_weight(better, i, t) * (gain - (before - after)) / unit;
        }
    }
    for (size_t i = 0; i < better->rows.count; i++)
        squares += deviations[i] * deviations[i];
    free(deviations);
    return total == 0 ? 0 : total / sqrt(squares / n / MAX(n - 1, 1));
}
