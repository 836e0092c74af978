#include "train/plan.h"

#include "base/memory.h"
#include "base/pool.h"
#include "data/folds.h"
#include "train/build.h"
#include "train/ensemble.h"

#include <stdlib.h>

/* Moves a row of any class that would have none to learn from out of all folds. */
static void keep_every_class(struct subset rows, size_t *folds, size_t held)
{
    const struct labels *labels = schema_target(&rows.dataset->schema)->labels;
    if (!labels)
        return;
    size_t *first = allocate(labels_count(labels), sizeof *first); /* 1 plus its first row */
    bool *safe = allocate(labels_count(labels), sizeof *safe);
    for (size_t i = 0; i < rows.count; i++) {
        size_t class = (size_t)rows.dataset->targets[rows.rows[i]];
        first[class] = first[class] ? first[class] : i + 1;
        safe[class] |= folds[i] >= held || folds[i] != folds[first[class] - 1];
    }
    for (size_t class = 0; class < labels_count(labels); class++)
        if (first[class] && !safe[class] && !rows.dataset->groups)
            folds[first[class] - 1] = FOLD_NONE;
    free(first);
    free(safe);
}

/* Holds out a fraction as fold 0, or else makes folds; but none if some would be empty. */
static void hold_out(struct plan *plan, const struct train_config *config, double fraction,
                     size_t folds)
{
    struct fold_config parts = {.folds = (long)folds,
                                .fraction = fraction,
                                .seed = config->seed,
                                .ordered = config->ordered};
    size_t *sizes = allocate(folds, sizeof *sizes);
    plan->folds = folds_try(plan->rows, parts);
    if (plan->folds)
        keep_every_class(plan->rows, plan->folds, folds);
    for (size_t i = 0; i < plan->rows.count && plan->folds; i++)
        if (plan->folds[i] < folds)
            sizes[plan->folds[i]]++;
    for (size_t fold = 0; fold < folds; fold++) {
        if (!sizes[fold]) {
            free(plan->folds);
            plan->folds = NULL;
        }
    }
    free(sizes);
}

/* For `count` networks of a kind, as many folds, or more so that each learns from most rows; or
 * fewer, if the groups are few. Returns how many are in use. */
static size_t hold_out_folds(struct plan *plan, const struct train_config *config, size_t count)
{
    size_t folds = MIN(MAX(count, ensemble_min_folds(plan->rows.count)), plan->rows.count / 2);
    if (count == 1)
        hold_out(plan, config, 1 / (double)folds, 1);
    for (; folds > 1 && !plan->folds; folds -= MAX(folds / 8, 1)) {
        hold_out(plan, config, NAN, folds);
        count = MIN(count, folds);
    }
    return plan->folds ? count : 1;
}

static void hold_out_as_asked(struct plan *plan, const struct train_config *asked,
                              const struct train_config *config)
{
    if (config->holdout > 0 && !config->validated)
        hold_out(plan, config, config->holdout, 1);
    if (!plan->folds && !config->validated && (asked->holdout > 0 || asked->patience != UNSET))
        die("there are too few rows or groups to hold any out");
}

static void add_member(struct plan *plan, struct member member, struct member_plan planned)
{
    plan->members = grow(plan->members, plan->model.count, sizeof planned);
    plan->members[plan->model.count] = planned;
    plan->kinds = MAX(plan->kinds, planned.kind + 1);
    model_add(&plan->model, member);
}

/* They share the encoder and the head of `first`, which has no layers yet. */
static void add_kind(struct plan *plan, struct member first, struct train_config config,
                     size_t count)
{
    struct member_plan planned = {config, plan->kinds};
    for (size_t i = 0; i < count; i++) {
        struct member member = {
            .encoder = first.encoder, .head = head_copy(&first.head), .weight = 1};
        planned.fold = i % plan->shared_folds;
        planned.config.seed = config.seed + (long)(plan->model.count << 32);
        build_layers(&member, &planned.config);
        add_member(plan, member, planned);
    }
    head_free(&first.head);
}

/* The networks that the options describe. */
static void plan_described(struct plan *plan, const struct train_config *asked, bool quietly)
{
    size_t count = asked->ensemble == UNSET ? 1 : (size_t)asked->ensemble;
    struct train_config config = *asked;
    config_plan_network(&config, plan->rows);
    struct member first = build_member(plan->rows, &config, quietly), sized = first;
    build_layers(&sized, &config);
    config_plan_training(&config, &sized, plan->rows.count);
    network_free(&sized.network);
    first.head.logistic = config_is_logistic(&config, &first.head);
    if (count > 1 && isnan(asked->holdout) && !asked->validated &&
        config.solver == SOLVER_DESCENT && plan->rows.count >= ENSEMBLE_MIN_ROWS)
        plan->shared_folds = hold_out_folds(plan, &config, count);
    if (!plan->folds)
        hold_out_as_asked(plan, asked, &config);
    add_kind(plan, first, config, count);
}

static struct member start_kind(struct train_config *config, enum ensemble_kind kind,
                                struct subset rows, const struct train_config *asked, bool quietly)
{
    *config = ensemble_plan_member(kind, rows, asked);
    struct member first = build_member(rows, config, quietly);
    ensemble_plan_training(config, kind, &first, rows.count);
    return first;
}

/* False if no rows can be held out. */
static bool plan_default(struct plan *plan, const struct train_config *asked, bool quietly)
{
    struct train_config config;
    struct member first = start_kind(&config, 0, plan->rows, asked, quietly), sized = first;
    build_layers(&sized, &config);
    struct ensemble_size size = ensemble_size(&sized, plan->rows.count, asked);
    network_free(&sized.network);
    plan->shared_folds = hold_out_folds(plan, asked, size.folds);
    plan->may_drop = asked->ensemble == UNSET;
    if (!plan->folds) {
        encoder_free(first.encoder);
        free(first.encoder);
        head_free(&first.head);
        return false;
    }
    plan->model.profiled = true;
    if (size.folds == 1 && asked->ensemble == UNSET && !first.encoder->sparse_width)
        ensemble_plan_alone(&config);
    add_kind(plan, first, config, size.counts[0]);
    for (enum ensemble_kind kind = 1; kind < KIND_COUNT; kind++) {
        if (size.counts[kind]) {
            first = start_kind(&config, kind, plan->rows, asked, true);
            add_kind(plan, first, config, size.counts[kind]);
        }
    }
    return true;
}

/* Several networks run side by side, a thread each; one alone takes them all. */
static void share_threads(struct plan *plan)
{
    for (size_t i = 0; i < plan->model.count; i++)
        plan->members[i].config.threads = plan->model.count == 1 ? pool_threads() : 1;
}

struct plan plan_new_model(struct subset rows, const struct train_config *asked, bool quietly)
{
    struct plan plan = {.model.schema = rows.dataset->schema, .rows = rows, .shared_folds = 1};
    if (asked->described || rows.count < ENSEMBLE_MIN_ROWS)
        plan_described(&plan, asked, quietly);
    else if (!plan_default(&plan, asked, quietly))
        plan_described(&plan, asked, true);
    model_complete(&plan.model);
    share_threads(&plan);
    return plan;
}

struct plan plan_from_model(struct model model, struct subset rows,
                            const struct train_config *asked)
{
    struct plan plan = {.model = model, .kinds = 1, .rows = rows, .shared_folds = 1};
    plan.members = allocate(model.count, sizeof *plan.members);
    for (size_t i = 0; i < model.count; i++) {
        struct train_config *config = &plan.members[i].config;
        *config = *asked;
        config->seed += (long)(i << 32);
        config_follow_member(config, &model.members[i]);
        if (!asked->described && config->solver == SOLVER_DESCENT)
            ensemble_plan_further(config, rows.count);
        else
            config_plan_training(config, &model.members[i], rows.count);
        model.members[i].head.logistic = config_is_logistic(config, &model.members[i].head);
    }
    if (asked->described)
        hold_out_as_asked(&plan, asked, &plan.members->config);
    else if (rows.count >= ENSEMBLE_MIN_ROWS && plan.members->config.solver == SOLVER_DESCENT)
        hold_out(&plan, asked, 1 / (double)ensemble_min_folds(rows.count), 1);
    share_threads(&plan);
    return plan;
}

static struct subset copy_subset(struct subset rows)
{
    rows.rows = duplicate(rows.rows, rows.count, sizeof *rows.rows);
    return rows;
}

struct split plan_split(const struct plan *plan, size_t fold)
{
    if (!plan->folds)
        return (struct split){copy_subset(plan->rows), copy_subset(plan->validation)};
    return (struct split){folds_select(plan->rows, plan->folds, fold, false),
                          folds_select(plan->rows, plan->folds, fold, true)};
}

void split_free(struct split split)
{
    free(split.train_set.rows);
    free(split.validation.rows);
}

void plan_free(struct plan *plan)
{
    free(plan->members);
    free(plan->folds);
}
