#include "train/train.h"

#include "assess/backtest.h"
#include "assess/blend.h"
#include "assess/calibrate.h"
#include "assess/fallback.h"
#include "assess/interval_fit.h"
#include "base/memory.h"
#include "plan/fitting.h"
#include "report/report.h"
#include "report/rules.h"
#include "train/plan_default.h"
#include "train/plan_described.h"
#include "train/plan_further.h"

static const struct planner *choose_planner(const struct train_request *request)
{
    if (request->continues)
        return &further_planner;
    return request->one_network ? &described_planner : &default_planner;
}

/* A log for this share of the work that is left on the progress bar. */
static struct train_log take_share(struct train_log *log, double share)
{
    struct train_log part = *log;
    part.work *= share;
    log->work -= part.work;
    return part;
}

/* The first committee may go ahead of the others. These may then be tried, in a backtest or on a
 * few folds, and only those that earn a weight there are fitted on all folds. Returns that
 * backtest. */
static struct backtest fit_networks(struct plan *plan, struct train_log log)
{
    struct fitting rest = FITTING_ALL;
    struct backtest backtest = {0};
    train_log_start(&log, model_first_network(&plan->model)->layers);
    if (plan->adapt_heads)
        plan->adapt_heads(plan);
    if (plan->add_other_committees) {
        fitting_run(plan, rest, take_share(&log, 1 / (double)plan->kind_count));
        plan->add_other_committees(plan);
        rest.first_committee = 1;
    }
    if (plan->backtests_decide)
        backtest = backtest_run(plan, take_share(&log, backtest_share(plan)));
    if (backtest.count) {
        blend_weigh_by(plan, backtest.committees);
    } else if (plan->trial_folds && plan->trial_folds < plan->holdout.count) {
        rest.to = plan->trial_folds;
        fitting_run(plan, rest, take_share(&log, (double)rest.to / (double)plan->holdout.count));
        blend_try(plan);
        rest = (struct fitting){rest.first_committee, rest.to, SIZE_MAX};
    }
    fitting_run(plan, rest, log);
    return backtest;
}

void train(struct plan *plan, struct train_caller caller)
{
    /* Hold rows out, and plan the networks. */
    const struct planner *planner = choose_planner(plan->request);
    plan_hold_out(plan, planner->prepare(plan));
    planner->add_committees(plan);
    model_complete(&plan->model);
    rules_check(plan);
    caller.on_planned(plan, caller.context);

    /* Fit them, calibrate their probabilities, and blend them. */
    struct fallback fallback = fallback_save(plan);
    bool checks = caller.wants_scores && !plan->backtests_decide;
    struct train_log check = take_share(caller.log, checks ? backtest_share(plan) : 0);
    struct backtest backtest = fit_networks(plan, *caller.log);
    calibrate_networks(plan);
    if (!backtest.count)
        blend_weigh(plan);
    fallback_decide(plan, &fallback);

    /* The held-out rows, and the latest rows, give the scores and the intervals. */
    if (checks)
        backtest = backtest_run(plan, check);
    backtest_blend(&backtest);
    struct held_out held_out = held_out_predict(plan, NOT_FOUND);
    blend_trim(plan);
    if (caller.wants_scores) {
        report_scores(plan, &held_out, &backtest);
        rules_report(plan);
    }
    if (caller.wants_intervals)
        intervals_fit(plan, &held_out, &backtest.blend);
    held_out_free(&held_out);
    backtest_free(&backtest);
}
