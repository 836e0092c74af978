#include "assess/interval_fit.h"

#include "assess/doubts.h"
#include "base/memory.h"
#include "base/sort.h"
#include "plan/fitting.h"
#include "plan/kind_plan.h"
#include "predict/predictor.h"

#include <float.h>
#include <stdlib.h>

#define MIN_NOISE_GAIN 2  /* in standard errors, over one size for all rows */
#define MIN_GROWTH_GAIN 1 /* in log-likelihood */
#define OFFSET_SHARE 0.01 /* of the mean target, so that a prediction of 0 may be wrong too */
#define MIN_ROOT 0.05     /* of a guess, against the mean */

enum { NOISE_FOLDS = 4 };

/* The errors of counts grow as the root of the prediction, and those of amounts as the prediction
 * itself. This takes the power under which the errors are likeliest, for a Laplace distribution. */
static struct intervals choose_growth(const struct residuals *residuals)
{
    double rows = (double)residuals->rows.count, best_cost = INFINITY;
    struct column_stats target = stats_of_target(residuals->rows, residuals->target);
    struct intervals best = {0};
    for (int halves = 0; halves <= 2 && target.low >= 0 && target.high > 0; halves++) {
        struct intervals trial = {.power = halves / 2.0,
                                  .offset =
                                      (float)fmin(OFFSET_SHARE * stats_mean(&target), FLT_MAX)};
        double logarithms = 0, errors = 0;
        for (size_t i = 0; i < residuals->rows.count; i++) {
            logarithms +=
                residuals->weights[i] * log(intervals_growth(&trial, residuals->predictions[i]));
            errors += residuals->weights[i] * fabs(residuals_error(residuals, &trial, i));
        }
        double cost = logarithms + rows * log(errors) + (halves ? MIN_GROWTH_GAIN : 0);
        best = cost < best_cost ? trial : best;
        best_cost = MIN(cost, best_cost);
    }
    best.target = residuals->target;
    return best;
}

/* Trains small networks on the plan's one target, each with a fold of its own. Where
 * they beat a constant, this returns them, and puts their guess for each row in guesses[row]. */
static struct committee fit_guesses(struct plan *plan, double *guesses)
{
    static const struct kind kind = {.bins = 8,
                                     .sparse = ALL,
                                     .hidden = {16},
                                     .act = "relu",
                                     .sparse_width = 2,
                                     .sparse_room = 1,
                                     .label_scale = 1,
                                     .gain = 1,
                                     .decay = 0.1,
                                     .lasso = 0.5,
                                     .rate = 0.01,
                                     .batch = 256,
                                     .steps = 600};
    struct committee committee = {0};
    kind_add(plan, &kind, plan->holdout.count);
    struct head *head = plan->model.committees->heads;
    head->floor = MIN_ROOT * head->scaler.scale;
    model_complete(&plan->model);
    fitting_run(plan, FITTING_ALL, (struct train_log){0});

    struct held_out learned = held_out_predict(plan, 0), constant = held_out_baseline(plan);
    if (held_out_gain(&learned, &constant, 0) > MIN_NOISE_GAIN) {
        committee = plan->model.committees[--plan->model.committee_count];
        for (size_t i = 0; i < plan->holdout.rows.count; i++)
            guesses[plan->holdout.rows.rows[i]] =
                *constant.results; /* for a row that is in no fold */
        for (size_t i = 0; i < learned.rows.count; i++)
            guesses[learned.rows.rows[i]] = *held_out_result(&learned, i, 0);
    }
    held_out_free(&learned);
    held_out_free(&constant);
    return committee;
}

/* The noise networks learn the root of an error's size, which tames the largest errors. Their
 * held-out guess for each of the dataset's rows goes to `roots`. */
static struct committee fit_noise(const struct residuals *residuals,
                                  const struct intervals *intervals, double *roots)
{
    struct dataset sizes = *residuals->rows.dataset;
    struct train_request request = *residuals->plan->request;
    struct committee noise = {0};
    sizes.schema.columns =
        duplicate(sizes.schema.columns, sizes.schema.count, sizeof *sizes.schema.columns);
    for (; sizes.schema.target_count > 1; sizes.schema.target_count--)
        sizes.schema.columns[sizes.schema.targets[sizes.schema.target_count - 1]].role =
            ROLE_UNUSED;
    sizes.targets = allocate(sizes.rows, sizeof *sizes.targets);
    for (size_t i = 0; i < residuals->rows.count; i++)
        sizes.targets[residuals->rows.rows[i]] =
            sqrt(fabs(residuals_error(residuals, intervals, i)));
    request.loss = LOSS_POISSON;
    request.rules = NULL;

    struct plan plan =
        plan_start(&request, (struct subset){&sizes, residuals->rows.rows, residuals->rows.count});
    struct encoder inputs = kind_full_encoder(residuals->rows);
    if (residuals->rows.count >= HOLDOUT_MIN_ROWS && !encoder_is_empty(&inputs))
        plan_hold_out(&plan, (struct holdout_config){.networks = NOISE_FOLDS});
    if (plan.holdout.folds)
        noise = fit_guesses(&plan, roots);
    model_free(&plan.model);
    plan_free(&plan);
    encoder_free(&inputs);
    free(sizes.targets);
    free(sizes.schema.columns);
    return noise;
}

/* Each fold chose when its networks stopped, and all folds chose the blend. Its weights count as
 * half a choice for each kind, since the kinds are much alike. */
static double count_choices(const struct plan *plan)
{
    return (double)plan->holdout.count + (double)plan->kind_count / 2;
}

/* A held-out row meets the networks of one fold. A new row meets the mean of all folds, which has
 * learned from more rows, and so has smaller errors. The gain is large if the model fits its own
 * rows much better than others. This is the factor that holds for a linear model. */
static double gain_of_mean(const struct residuals *residuals, const struct intervals *intervals)
{
    const struct plan *plan = residuals->plan;
    size_t targets = plan->model.schema.target_count;
    double folds = (double)plan->holdout.count, own = 0, others = 0;
    if (folds < 2)
        return 1;
    struct residuals fitted = *residuals;
    fitted.predictions =
        predictor_run_all(&plan->model, (struct details){DETAIL_SCORES}, residuals->rows);
    for (size_t i = 0; i < residuals->rows.count; i++) {
        fitted.predictions[i] = fitted.predictions[i * targets + residuals->target];
        own += residuals->weights[i] * fabs(residuals_error(&fitted, intervals, i));
        others += residuals->weights[i] * fabs(residuals_error(residuals, intervals, i));
    }
    free(fitted.predictions);
    double unseen = (double)residuals->rows.count / folds /
                    stats_of_target(plan->holdout.rows, residuals->target).count;
    double overfit = own < others ? 1 - (own / others) * (own / others) : 0;
    return sqrt(1 - overfit / 2 * unseen / (1 - unseen) * (1 - 1 / folds));
}

static struct intervals fit_target(const struct residuals *residuals, const struct residuals *later)
{
    struct subset rows = residuals->rows;
    double *roots = allocate(rows.dataset->rows, sizeof *roots);
    double *scores = allocate(rows.count, sizeof *scores);
    struct intervals intervals = choose_growth(residuals);
    intervals.noise = fit_noise(residuals, &intervals, roots);
    double gain = gain_of_mean(residuals, &intervals);
    for (size_t i = 0; i < rows.count; i++) {
        double root = intervals.noise.count ? roots[rows.rows[i]] : 1;
        scores[i] = gain * residuals_error(residuals, &intervals, i) / (root * root);
    }
    intervals.conformal =
        conformal_from(scores, residuals->weights, rows.count, count_choices(residuals->plan));
    doubts_add_zeros(&intervals, residuals);
    if (later->rows.count)
        doubts_add_later(&intervals, residuals, later);
    free(roots);
    free(scores);
    return intervals;
}

/* Returns the factor by which it widens a target's intervals, so that they cover these rows. */
static double widen(struct model *model, size_t target, struct subset all)
{
    double levels[] = {0.1, 0.9};
    struct details details = {.quantiles = {.levels = levels, .names.count = COUNT(levels)}};
    struct subset rows = subset_with_target(all, target);
    double *results = predictor_run_all(model, details, rows);
    for (size_t i = 0; i < rows.count; i++) {
        const double *result = results + 3 * (i * model->schema.target_count + target);
        double low = result[1], high = result[2];
        double miss = fabs(2 * subset_target(rows, i, target) - low - high);
        results[i] = high > low ? miss / (high - low) : 1;
    }
    sort_doubles(results, rows.count);
    double factor =
        rows.count ? MAX((float)sort_quantile(results, rows.count, levels[1] - levels[0]), 1) : 1;
    for (size_t i = 0; i < model->interval_count; i++) {
        struct conformal *conformal = &model->intervals[i].conformal;
        double middle = conformal_quantile(conformal, levels[0]) / 2 +
                        conformal_quantile(conformal, levels[1]) / 2;
        for (size_t j = 0; j < conformal->count && model->intervals[i].target == target; j++)
            conformal->scores[j] += (factor - 1) * (conformal->scores[j] - middle);
    }
    free(results);
    free(rows.rows);
    return factor;
}

/* Rows that the model may have learned from can show that its intervals are too narrow, but never
 * that they are too wide. */
static void keep_intervals(struct plan *plan, struct subset aside)
{
    double factor = 1;
    for (size_t t = 0; t < plan->model.schema.target_count; t++)
        factor = fmax(factor, widen(&plan->model, t,
                                    aside.count >= HOLDOUT_MIN_ROWS ? aside : plan->holdout.rows));
    if (factor > 1)
        note("the intervals are made %.3g times as wide, to cover the new rows", factor);
    warning("the model has changed, but its intervals come from the earlier training and may cover "
            "less than they claim; --validate with new rows measures them again");
}

void intervals_fit(struct plan *plan, const struct held_out *held_out, const struct held_out *later)
{
    struct model *model = &plan->model;
    if (plan->may_know_rows && !plan->unchanged && model->interval_count)
        keep_intervals(plan, held_out->rows);
    if (plan->may_know_rows || schema_task(&model->schema) != TASK_REGRESS)
        return;
    model_drop_intervals(model);
    for (size_t t = 0; t < held_out->targets; t++) {
        struct residuals residuals = residuals_of(held_out, t), of_later = residuals_of(later, t);
        if (residuals.rows.count && isfinite(held_out_loss(held_out, t, &scorings[LOSS_SQUARED])))
            model_add_intervals(model, fit_target(&residuals, &of_later));
        residuals_free(&residuals);
        residuals_free(&of_later);
    }
    if (model->interval_count)
        doubts_add_unknown(model, plan->holdout.rows);
}
