#include "plan/plan.h"

#include "base/memory.h"
#include "model/head_classes.h"
#include "model/head_regression.h"

#include <stdlib.h>

enum {
    ROWS_PER_BIN = 40,
    FULLY_BINNED = 32, /* further columns share the bins of so many */
};

struct plan plan_start(const struct train_request *request, struct subset rows)
{
    request_check_target(request, schema_target(&rows.dataset->schema, 0)->type);
    return (struct plan){.request = request,
                         .model.schema = rows.dataset->schema,
                         .table = rows.dataset,
                         .holdout.rows = subset_copy(rows)};
}

void plan_clean_rows(struct plan *plan)
{
    plan->observations = observations_of(plan->holdout.rows);
    free(plan->holdout.rows.rows);
    plan->holdout.rows = subset_copy(plan->observations.rows);
    plan->outlier = outliers_leave_out(&plan->holdout.rows);
}

void plan_hold_out(struct plan *plan, struct holdout_config config)
{
    config.seed = plan->request->seed;
    config.ordered = plan->request->ordered;
    holdout_assign(&plan->holdout, config);
}

void plan_free(struct plan *plan)
{
    options_free_list(&plan->scores);
    observations_free(&plan->observations);
    free(plan->kinds);
    free(plan->findings.useful);
    free(plan->findings.combinations);
    free(plan->findings.jumps);
    free(plan->findings.precisions);
    free(plan->findings.needless);
    free(plan->long_tails);
    free(plan->configs);
    free(plan->holdout.folds);
    free(plan->holdout.rows.rows);
}

enum loss plan_loss(const struct plan *plan)
{
    if (plan->request->loss != UNSET)
        return (enum loss)plan->request->loss;
    return schema_task(&plan->model.schema) == TASK_CLASSIFY ? LOSS_CROSS_ENTROPY : LOSS_SQUARED;
}

struct head plan_head(const struct plan *plan, enum loss loss)
{
    static const enum link links[LOSS_COUNT] = {
        [LOSS_POISSON] = LINK_LOG, [LOSS_SQUARED_LOG] = LINK_LOG1P, [LOSS_GAMMA] = LINK_LOG};
    static const struct {
        const struct head_ops *ops;
        const char *activation;
    } usual[TYPE_COUNT] = {[TYPE_NUMBER] = {&regression_head, "linear"},
                           [TYPE_CATEGORY] = {&local_code_head, "softmax"},
                           [TYPE_TAGS] = {&tags_head, "sigmoid"}};
    const struct column *target = schema_target(&plan->model.schema, 0);
    return (struct head){.ops = usual[target->type].ops,
                         .tags = target->bags,
                         .link = links[loss],
                         .floored = links[loss] != LINK_IDENTITY,
                         .activation = activation_find(usual[target->type].activation),
                         .steepness = 1,
                         .loss = loss};
}

size_t plan_bins(size_t rows, size_t columns, size_t most)
{
    return MIN(MIN(most, rows / ROWS_PER_BIN), most * FULLY_BINNED / MAX(columns, 1));
}

struct train_config *plan_add(struct plan *plan, struct committee committee,
                              struct architecture architecture, size_t count)
{
    struct model *model = &plan->model;
    for (size_t t = 0; t < committee.head_count; t++)
        committee.heads[t].ops->fit(&committee.heads[t],
                                    (plan->whole ? plan->whole : plan)->holdout.rows);
    if (encoder_is_empty(&committee.encoder))
        die(model->schema.width == 1
                ? "there is no input column to learn from; is the separator right (--separator)?"
                : "there is no input column left to learn from; --describe shows why");
    for (size_t i = 0; i < count; i++) {
        uint64_t seed = plan_seed(plan, model->networks++);
        committee_add(&committee,
                      (struct member){architecture_build(architecture, &committee, seed), 1});
    }
    plan->configs = grow(plan->configs, model->committee_count, sizeof *plan->configs);
    model_add(model, committee);
    return &plan->configs[model->committee_count - 1];
}
