/* Trains a model further. The model may have learned from any row of the new table, so no row
 * counts as held out, unless it comes from a file for validation. */
#include "train/train.h"

#include "base/memory.h"
#include "train/report.h"

#include <stdlib.h>

#define MIN_GAIN 1 /* in standard errors */

static void check_joined(const struct model *model)
{
    const struct schema *schema = &model->schema;
    bool *taken = allocate(schema->width, sizeof *taken);
    const char *difference = NULL;
    if (model->origin.differs)
        difference = "have different options for --loss, --weight, --group, --ordered or --balance";
    for (size_t g = 0; g < model->group_count; g++)
        if (model->groups[g].head.classes.count != model->classes.count)
            difference = "know different classes";
    for (const struct column *column = schema->columns; column < schema->columns + schema->count;
         column++) {
        if (column->role != ROLE_UNUSED && taken[column->position])
            difference = "take a column in different ways";
        taken[column->position] |= column->role != ROLE_UNUSED;
    }
    if (difference)
        die("--init: the joined models %s; go on from each one by itself, and join them again",
            difference);
    free(taken);
}

/* A group that learned on a log scale by its own choice goes on so. */
static void follow_link(const struct head *head, struct train_config *config,
                        const struct plan *plan)
{
    double least = stats_of_target(plan->rows).low;
    enum link asked = head_for(&plan->model.schema, plan_loss(plan)).link;
    if (asked != head->link && (asked != LINK_IDENTITY || head->link == LINK_LOG1P))
        die_usage("--init: this model cannot go on with that --loss; train a new one");
    if (least < 0 && head->link != LINK_IDENTITY)
        die("--init: the model cannot predict a number below 0, but the table has the target %g; "
            "train a new model",
            least);
    if (head->link == LINK_LOG && plan->request->loss == UNSET)
        config->objective.loss = least > 0 ? LOSS_GAMMA : LOSS_POISSON;
}

struct plan plan_further(const struct train_request *request, struct subset rows,
                         struct model model)
{
    struct plan plan = {.request = request,
                        .model = model,
                        .configs = allocate(model.group_count, sizeof *plan.configs),
                        .held_folds = 1};
    plan.rows = request->one_network ? rows : outliers_leave_out(rows, &plan.outlier);
    plan_check_task(request, &model.schema);
    check_joined(&model);
    single_plan_further(&plan);
    if (!request->one_network)
        ensemble_plan_further(&plan);
    for (size_t g = 0; g < model.group_count; g++)
        follow_link(&model.groups[g].head, &plan.configs[g], &plan);
    model_complete(&plan.model);
    plan.scoring = plan_scoring(&plan);
    return plan;
}

static void fit_again(struct plan *plan, struct train_log log)
{
    for (size_t g = 0; g < plan->model.group_count; g++)
        regression_reach(&plan->model.groups[g].head, plan->rows);
    train_networks(plan, log);
}

/* Returns whether the model keeps what it learned. */
static bool fit_if_better(struct plan *plan, struct train_log log)
{
    struct model *model = &plan->model;
    struct held_out before = held_out_predict(plan, NOT_FOUND);
    struct group *saved = duplicate(model->groups, model->group_count, sizeof *saved);
    for (struct group *group = saved; group < saved + model->group_count; group++) {
        group->members = duplicate(group->members, group->count, sizeof *group->members);
        for (size_t i = 0; i < group->count; i++)
            group->members[i].network = network_copy(&group->members[i].network);
    }
    fit_again(plan, log);
    struct held_out after = held_out_predict(plan, NOT_FOUND);
    bool better = held_out_gain(&after, &before) > MIN_GAIN;
    struct group *unwanted = better ? saved : model->groups;
    model->groups = better ? model->groups : saved;
    for (struct group *group = unwanted; group < unwanted + model->group_count; group++) {
        for (size_t i = 0; i < group->count; i++)
            network_free(&group->members[i].network);
        free(group->members);
    }
    free(unwanted);
    held_out_free(&before);
    held_out_free(&after);
    return better;
}

static void keep_intervals(struct plan *plan, struct subset aside)
{
    double factor =
        intervals_widen(&plan->model, aside.count >= PLAN_MIN_ROWS ? aside : plan->rows);
    if (factor > 1)
        note("the intervals are made %.3g times as wide, to cover the new rows", factor);
    warning("the model has changed, but its intervals come from the earlier training and may cover "
            "less than they claim; --validate with new rows measures them again");
}

bool train_further(struct plan *plan, struct train_log log)
{
    bool changed = plan->request->one_network || plan->configs->solver == SOLVER_PERCEPTRON;
    train_log_start(&log, model_first_network(&plan->model)->layers);
    if (changed)
        fit_again(plan, log);
    else if (plan->folds)
        changed = fit_if_better(plan, log);
    if (!changed)
        warning("the model stays as it was: %s; to train it anyway, give --epochs",
                plan->folds ? "training brought no clear gain on the rows that it did not use"
                            : "there are too few rows to show that training helps");
    struct held_out aside = held_out_predict(plan, NOT_FOUND);
    if (plan->validation.count) {
        report_score(plan, &aside);
        intervals_fit(plan, &aside);
    } else {
        note("there is no score, because the model may have learned from these rows before; "
             "--validate with new rows gives one");
        if (changed && plan->model.interval_count)
            keep_intervals(plan, aside.rows);
    }
    held_out_free(&aside);
    return changed;
}
