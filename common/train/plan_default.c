#include "train/plan_default.h"

#include "base/memory.h"
#include "plan/budget.h"
#include "plan/held_out.h"
#include "plan/kind_plan.h"
#include "search/combine.h"
#include "search/jumps.h"
#include "search/needless.h"
#include "search/screen.h"
#include "search/usage.h"
#include "split/timeline.h"
#include "train/plan_described.h"

#include <stdlib.h>

#define MIN_SIZE 0.2 /* in means of the target; it is added to a prediction that sizes an error */
#define MAX_TOP_SHARE 0.01
#define LONG_TAIL 1.0 /* the skewness from which a target has one */

enum {
    MIN_ROWS = 8,
    LINEAR_ROWS =
        120, /* fewer cannot show that a curve is better than a line, unless it is far better */
    MAX_TRUTH_TABLE = 19, /* rows; such a table has none to spare, and is learned by heart */
    MIN_BACKTEST_ROWS = 60,
    DECIDING_BACKTESTS = 3,
    MAX_HELD_OUT_SCORES = 1500000, /* rows times outputs, that each kind keeps for the blend */
    MIN_HELD_OUT_ROWS = 1000,
};

/* Whether the target is never negative, and a few rows have much more than most. A scale that many
 * rows reach the top of has no tail. */
static bool has_long_tail(struct subset rows, size_t target)
{
    struct column_stats stats = stats_of_target(rows, target);
    double mean = stats_mean(&stats), deviation = stats_deviation(&stats), skewness = 0, at_top = 0;
    for (size_t i = 0; i < rows.count; i++) {
        double z = (subset_target(rows, i, target) - mean) / deviation;
        skewness += isnan(z) ? 0 : z * z * z / stats.count;
        at_top += subset_target(rows, i, target) == stats.high;
    }
    return stats.low >= 0 && skewness > LONG_TAIL && at_top <= 1 + MAX_TOP_SHARE * stats.count;
}

/* The neurons of a last layer. */
static size_t count_outputs(struct subset rows)
{
    const struct schema *schema = &rows.dataset->schema;
    const struct column *target = schema_target(schema, 0);
    if (!target->labels)
        return schema->target_count;
    uint32_t *sizes = subset_count_labels(rows, target);
    size_t classes = 0;
    for (size_t id = 0; id < labels_count(target->labels); id++)
        classes += sizes[id] > 0;
    free(sizes);
    return schema->target_count * classes;
}

/* As many kinds as can have DEFAULT_FOLDS networks each. */
static struct budget share_out(struct kind *kinds, size_t networks)
{
    size_t count = MAX(MIN(networks / DEFAULT_FOLDS, DEFAULT_KINDS), 1);
    kinds->sparse = count == 1 ? ALL : kinds->sparse;
    return (struct budget){.kinds = count, .folds = networks / count};
}

static size_t networks_of(const struct plan *plan, size_t kind)
{
    size_t asked = (size_t)plan->request->ensemble;
    if (plan->request->ensemble == UNSET)
        return plan->holdout.folds ? plan->holdout.count : plan->networks_of_a_kind;
    return asked / plan->kind_count + (kind < asked % plan->kind_count);
}

/* In a long tail, the errors grow with the prediction. A line that trusts all rows alike is tilted
 * by the largest ones, and misses all small ones. This is a new array of how much to trust each:
 * the prediction to the power -1.5, as the Tweedie deviance does. NULL without a long tail. */
static float *find_precisions(const struct plan *plan)
{
    struct subset rows = plan->holdout.rows;
    size_t targets = plan->model.schema.target_count;
    if (!memchr(plan->long_tails, true, targets))
        return NULL;
    double *predictions = held_out_predict_fold(plan, 0, 0, rows);
    float *precisions = allocate(rows.dataset->rows, targets * sizeof *precisions);
    for (size_t t = 0; t < targets; t++) {
        struct column_stats stats = stats_of_target(rows, t);
        double mean = stats_mean(&stats);
        for (size_t i = 0; i < rows.count; i++) {
            double size =
                plan->long_tails[t] ? fmax(predictions[i * targets + t] / mean, 0) + MIN_SIZE : 1;
            precisions[rows.rows[i] * targets + t] = (float)(1 / (size * sqrt(size)));
        }
    }
    free(predictions);
    return precisions;
}

/* The errors of the first kind show which further inputs the others should take. */
static void add_other_kinds(struct plan *plan)
{
    struct errors errors = errors_of(plan);
    plan->findings.useful = screen_columns(plan, &errors);
    double *uses = usage_of_columns(plan->model.committees, plan->model.schema.count);
    plan->findings.needless = needless_find(plan, uses);
    plan->findings.precisions = find_precisions(plan);
    jumps_find(plan, &errors);
    combine_columns(plan, &errors, uses);
    free(uses);
    errors_free(&errors);
    for (size_t i = 1; i < plan->kind_count; i++)
        kind_add(plan, &plan->kinds[i], networks_of(plan, i));
}

static void plan_backtests(struct plan *plan)
{
    const struct train_request *request = plan->request;
    if (request->validated || plan->holdout.rows.count < MIN_BACKTEST_ROWS)
        return;
    plan->backtests = request->ordered ? DECIDING_BACKTESTS : timeline_column(plan->table) != NULL;
    plan->backtests_decide = request->ordered;
}

static struct holdout_config prepare(struct plan *plan)
{
    const struct train_request *request = plan->request;
    const struct schema *schema = &plan->model.schema;
    double effort = request_effort(request);
    plan_clean_rows(plan);
    struct subset rows = plan->holdout.rows;
    bool is_short =
        rows.count < MIN_ROWS || (rows.count <= MAX_TRUTH_TABLE && repeats_are_certain(rows));
    if (is_short && !request->validated)
        return (struct holdout_config){0};

    plan->long_tails = allocate(schema->target_count, sizeof *plan->long_tails);
    for (size_t t = 0; t < schema->target_count && schema_task(schema) == TASK_REGRESS; t++)
        plan->long_tails[t] = request->loss == UNSET && has_long_tail(rows, t);

    struct encoder encoder = kind_full_encoder(rows);
    struct workload load = {rows, &encoder, count_outputs(rows)};
    plan->kinds = allocate(MAX_KINDS, sizeof *plan->kinds);
    for (size_t i = 0; i < MAX_KINDS; i++) {
        struct kind kind =
            kind_at(i, rows.count, load.outputs, encoder.inputs.embeddings[SPARSE].inputs, effort);
        plan->kinds[i] = request->rules ? kind_with_rules(kind) : kind;
    }
    struct budget budget = request->ensemble == UNSET
                               ? budget_spend(&load, plan->kinds, effort)
                               : share_out(plan->kinds, (size_t)request->ensemble);
    plan->kind_count = budget.kinds;
    plan->networks_of_a_kind = budget.folds;
    if (budget.kinds > 1) {
        plan->trial_folds = budget.trial_folds;
        plan->linear_votes =
            schema->slots < rows.count ? floor(LINEAR_ROWS / (double)rows.count) : 0;
        plan->blend = request->ensemble == UNSET ? BLEND_BEST : BLEND_ALL;
        plan->add_other_committees = add_other_kinds;
    }
    encoder_free(&encoder);
    plan_backtests(plan);
    return (struct holdout_config){.networks = request->validated ? 0 : budget.folds,
                                   .min_folds = holdout_min_folds(rows.count),
                                   .max_rows =
                                       MAX(MAX_HELD_OUT_SCORES / load.outputs, MIN_HELD_OUT_ROWS)};
}

/* Without held-out rows, nothing can choose among kinds or stop their training. */
static void add_one_network(struct plan *plan)
{
    if (plan->kind_count)
        plan->caution = "the groups or the classes are too few to hold rows out, so the model is "
                        "one network, with no score and no intervals";
    plan->kind_count = plan->trial_folds = plan->backtests = 0;
    plan->blend = BLEND_NONE;
    plan->add_other_committees = NULL;
    described_add(plan, true);
}

static void add_committees(struct plan *plan)
{
    if (!plan->holdout.folds && !plan->request->validated) {
        add_one_network(plan);
        return;
    }
    kind_add(plan, plan->kinds, networks_of(plan, 0));
}

const struct planner default_planner = {prepare, add_committees};
