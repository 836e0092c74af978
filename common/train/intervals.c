/* Gives a regression model its quantiles. They come from the errors on held-out rows, each divided
 * by a guess of its size. The networks that guess a row's did not learn from that row. */
#include "train/train.h"

#include "base/memory.h"
#include "base/sort.h"
#include "predict/predictor.h"
#include "train/held_out.h"

#include <stdlib.h>

#define MIN_NOISE_GAIN 2  /* in standard errors, over one size for all rows */
#define MIN_GROWTH_GAIN 1 /* in log-likelihood */
#define OFFSET_SHARE 0.01 /* of the mean target, so that a prediction of 0 may be wrong too */
#define MIN_ROOT 0.05     /* of a guess, against the mean */

static double error_of(const struct held_out *held_out, const struct intervals *intervals, size_t i)
{
    double prediction = *held_out_result(held_out, i);
    return (held_out_truth(held_out, i) - prediction) / intervals_growth(intervals, prediction);
}

/* The errors of counts grow as the root of the prediction, and those of amounts as the prediction
 * itself. This takes the power under which the errors are likeliest, for a Laplace distribution. */
static struct intervals choose_growth(const struct held_out *held_out)
{
    double rows = (double)held_out->rows.count, best_cost = INFINITY;
    struct column_stats target = stats_of_target(held_out->rows);
    struct intervals best = {0};
    for (int halves = 0; halves <= 2 && target.low >= 0 && target.high > 0; halves++) {
        struct intervals trial = {.power = halves / 2.0,
                                  .offset = (float)(OFFSET_SHARE * stats_mean(&target))};
        double logarithms = 0, errors = 0;
        for (size_t i = 0; i < held_out->rows.count; i++) {
            logarithms +=
                held_out->weights[i] * log(intervals_growth(&trial, *held_out_result(held_out, i)));
            errors += held_out->weights[i] * fabs(error_of(held_out, &trial, i));
        }
        double cost = logarithms + rows * log(errors) + (halves ? MIN_GROWTH_GAIN : 0);
        best = cost < best_cost ? trial : best;
        best_cost = MIN(cost, best_cost);
    }
    return best;
}

/* The networks learn the root of an error's size, which tames the largest errors. Where they beat a
 * constant, this returns them, and puts their held-out guess for each of the dataset's rows in
 * `roots`. */
static struct group fit_noise(const struct held_out *held_out, const struct intervals *intervals,
                              double *roots)
{
    struct dataset sizes = *held_out->rows.dataset;
    struct train_request request = *held_out->plan->request;
    struct group noise = {0};
    sizes.targets = allocate(sizes.rows, sizeof *sizes.targets);
    for (size_t i = 0; i < held_out->rows.count; i++)
        sizes.targets[held_out->rows.rows[i]] = sqrt(fabs(error_of(held_out, intervals, i)));
    request.loss = LOSS_POISSON;
    struct plan plan = {.request = &request,
                        .model.schema = sizes.schema,
                        .scoring = &scorings[LOSS_POISSON],
                        .rows = {&sizes, held_out->rows.rows, held_out->rows.count}};
    if (plan.rows.count >= PLAN_MIN_ROWS && ensemble_plan_noise(&plan)) {
        struct head *head = &plan.model.groups->head;
        head->floor = MIN_ROOT * head->scaler.scale;
        train_networks(&plan, (struct train_log){0});
        struct held_out guesses = held_out_predict(&plan, 0), constant = held_out_baseline(&plan);
        if (held_out_gain(&guesses, &constant) > MIN_NOISE_GAIN) {
            noise = plan.model.groups[--plan.model.group_count];
            for (size_t i = 0; i < guesses.rows.count; i++)
                roots[guesses.rows.rows[i]] = *held_out_result(&guesses, i);
        }
        held_out_free(&guesses);
        held_out_free(&constant);
    }
    model_free(&plan.model);
    plan_free(&plan);
    free(sizes.targets);
    return noise;
}

/* Each fold chose when its networks stopped, and all folds chose the blend. Its weights count as
 * half a choice for each kind, since the kinds are much alike. */
static double count_choices(const struct plan *plan)
{
    return (double)plan->held_folds + (double)plan->kind_count / 2;
}

/* A held-out row meets the networks of one fold. A new row meets the mean of all folds, which has
 * learned from more rows, and so has smaller errors. The gain is large if the model fits its own
 * rows much better than others. This is the factor that holds for a linear model. */
static double gain_of_mean(const struct held_out *held_out, const struct intervals *intervals)
{
    const struct plan *plan = held_out->plan;
    double folds = (double)plan->held_folds, own = 0, others = 0;
    if (folds < 2)
        return 1;
    struct held_out fitted = *held_out;
    fitted.results = predictor_run_all(&plan->model, (struct details){DETAIL_SCORES}, fitted.rows);
    for (size_t i = 0; i < fitted.rows.count; i++) {
        own += fitted.weights[i] * fabs(error_of(&fitted, intervals, i));
        others += fitted.weights[i] * fabs(error_of(held_out, intervals, i));
    }
    free(fitted.results);
    double unseen = (double)fitted.rows.count / folds / (double)plan->rows.count;
    double overfit = own < others ? 1 - (own / others) * (own / others) : 0;
    return sqrt(1 - overfit / 2 * unseen / (1 - unseen) * (1 - 1 / folds));
}

void intervals_fit(struct plan *plan, const struct held_out *held_out)
{
    struct model *model = &plan->model;
    struct subset rows = held_out->rows;
    if (schema_task(&model->schema) != TASK_REGRESS ||
        !isfinite(held_out_loss(held_out, model->scoring)))
        return;
    double *roots = allocate(rows.dataset->rows, sizeof *roots),
           *scores = allocate(rows.count, sizeof *scores);
    model_drop_intervals(model);
    struct intervals intervals = choose_growth(held_out);
    intervals.noise = fit_noise(held_out, &intervals, roots);
    double gain = gain_of_mean(held_out, &intervals);
    for (size_t i = 0; i < rows.count; i++) {
        double root = intervals.noise.count ? roots[rows.rows[i]] : 1;
        scores[i] = gain * error_of(held_out, &intervals, i) / (root * root);
    }
    intervals.conformal =
        conformal_from(scores, held_out->weights, rows.count, count_choices(plan));
    model_add_intervals(model, intervals);
    free(roots);
    free(scores);
}

double intervals_widen(struct model *model, struct subset rows)
{
    double levels[] = {0.1, 0.9};
    struct details details = {.quantiles = {.levels = levels, .names.count = COUNT(levels)}};
    double *results = predictor_run_all(model, details, rows);
    for (size_t i = 0; i < rows.count; i++) {
        double low = results[3 * i + 1], high = results[3 * i + 2];
        double miss = fabs(2 * rows.dataset->targets[rows.rows[i]] - low - high);
        results[i] = high > low ? miss / (high - low) : 1;
    }
    sort_doubles(results, rows.count);
    double factor = MAX((float)sort_quantile(results, rows.count, levels[1] - levels[0]), 1);
    for (size_t i = 0; i < model->interval_count; i++) {
        struct conformal *conformal = &model->intervals[i].conformal;
        double middle = conformal_quantile(conformal, levels[0]) / 2 +
                        conformal_quantile(conformal, levels[1]) / 2;
        for (size_t j = 0; j < conformal->count; j++)
            conformal->scores[j] += (factor - 1) * (conformal->scores[j] - middle);
    }
    free(results);
    return factor;
}
