#include "assess/backtest.h"

#include "assess/calibrate.h"
#include "base/memory.h"
#include "plan/fitting.h"
#include "plan/kind_plan.h"

#include <stdlib.h>

/* The rows are cut into equal parts: one for each block, and so many that come before them all. */
enum { EARLY_PARTS = 4 };

double backtest_share(const struct plan *plan)
{
    return (double)plan->backtests / (double)(plan->backtests + plan->holdout.count);
}

/* Copies the results of a block, which start at this row. */
static void add_block(struct held_out *all, size_t at, struct held_out block)
{
    memcpy(held_out_result(all, at, 0), block.results,
           block.rows.count * block.targets * block.width * sizeof *block.results);
    held_out_free(&block);
}

/* Every row of the block gets the constant that the earlier rows suggest. */
static void add_baseline(struct held_out *all, size_t at, size_t rows, const struct plan *earlier)
{
    struct held_out baseline = held_out_baseline(earlier);
    for (size_t i = at; i < at + rows; i++)
        memcpy(held_out_result(all, i, 0), baseline.results,
               all->targets * all->width * sizeof *all->results);
    held_out_free(&baseline);
}

/* Returns false if the earlier rows are too few to train on, or lack a target. */
static bool run_block(struct backtest *backtest, const struct plan *whole, struct split split,
                      size_t at, struct train_log log)
{
    struct plan plan = plan_start(whole->request, split.train_set);
    plan.whole = whole;
    plan.findings = whole->findings;
    plan.long_tails = whole->long_tails;
    plan_hold_out(&plan, (struct holdout_config){
                             .networks = 1, .min_folds = holdout_min_folds(split.train_set.count)});
    bool possible = plan.holdout.folds;
    for (size_t t = 0; t < plan.model.schema.target_count; t++)
        possible = possible && stats_of_target(split.train_set, t).count > 0;
    if (possible) {
        for (size_t c = 0; c < backtest->count; c++)
            if (backtest->committees[c].results)
                kind_add(&plan, &whole->kinds[c], 1);
        model_complete(&plan.model);
        fitting_run(&plan, FITTING_ALL, log);
        calibrate_networks(&plan);
        add_baseline(&backtest->baseline, at, split.validation.count, &plan);

        struct plan test = plan;
        test.holdout =
            (struct holdout){.rows = plan.holdout.rows, .count = 1, .validation = split.validation};
        for (size_t c = 0, own = 0; c < backtest->count; c++)
            if (backtest->committees[c].results)
                add_block(&backtest->committees[c], at, held_out_predict(&test, own++));
    }
    plan.findings = (struct findings){0};
    plan.long_tails = NULL;
    model_free(&plan.model);
    plan_free(&plan);
    return possible;
}

/* A new array of the block of each row, or FOLD_NONE for the early ones. NULL if there are too few
 * dates. */
static size_t *cut_blocks(const struct plan *plan)
{
    struct subset rows = plan->holdout.rows;
    struct fold_config parts = {
        .folds = (long)(EARLY_PARTS + plan->backtests), .fraction = NAN, .ordered = true};
    size_t *blocks = folds_try(rows, parts);
    for (size_t i = 0; i < rows.count && blocks; i++)
        blocks[i] = blocks[i] < EARLY_PARTS ? FOLD_NONE : blocks[i] - EARLY_PARTS;
    return blocks;
}

/* The blocks are the folds of `later`. */
static struct backtest start(const struct plan *plan, const struct holdout *later)
{
    struct backtest backtest = {.count = plan->model.committee_count,
                                .baseline = held_out_new(plan, holdout_rows(later))};
    backtest.committees = allocate(backtest.count, sizeof *backtest.committees);
    for (size_t c = 0; c < backtest.count; c++)
        if (plan->model.committees[c].members->weight > 0)
            backtest.committees[c] = held_out_new(plan, holdout_rows(later));
    return backtest;
}

struct backtest backtest_run(const struct plan *plan, struct train_log log)
{
    struct holdout later = {.rows = plan->holdout.rows,
                            .folds = plan->backtests ? cut_blocks(plan) : NULL,
                            .count = plan->backtests};
    if (!later.folds)
        return (struct backtest){0};
    struct backtest backtest = start(plan, &later);
    struct train_log share = {.work = log.work / (double)later.count};
    for (size_t block = 0, at = 0; block < later.count && backtest.count; block++) {
        struct split split = {
            folds_train_set(later.rows, later.folds, block, (struct fold_config){.forward = true}),
            folds_select(later.rows, later.folds, block, true)};
        if (!run_block(&backtest, plan, split, at, share))
            backtest_free(&backtest);
        at += split.validation.count;
        split_free(split);
    }
    free(later.folds);
    return backtest;
}

void backtest_blend(struct backtest *backtest)
{
    if (!backtest->count)
        return;
    const struct plan *plan = backtest->baseline.plan;
    double *weights = allocate(backtest->count, sizeof *weights);
    for (size_t c = 0; c < backtest->count; c++)
        weights[c] =
            plan->model.committees[c].members->weight * (double)plan->model.committees[c].count;
    struct held_out *blend = &backtest->blend;
    *blend = held_out_new(plan, subset_copy(backtest->baseline.rows));
    held_out_average(blend, backtest->committees, weights, backtest->count);
    free(weights);
}

void backtest_free(struct backtest *backtest)
{
    for (size_t c = 0; c < backtest->count; c++)
        held_out_free(&backtest->committees[c]);
    free(backtest->committees);
    held_out_free(&backtest->baseline);
    held_out_free(&backtest->blend);
    *backtest = (struct backtest){0};
}
