#include "train/train.h"

#include "base/memory.h"
#include "train/blend.h"
#include "train/calibrate.h"
#include "train/fallback.h"
#include "train/fitting.h"
#include "train/intervals.h"
#include "train/plan_default.h"
#include "train/plan_described.h"
#include "train/plan_further.h"
#include "train/report.h"

static const struct planner *choose_planner(const struct train_request *request)
{
    if (request->continues)
        return &further_planner;
    return request->one_network ? &described_planner : &default_planner;
}

static struct train_log share_of(struct train_log log, double share)
{
    log.work *= share;
    return log;
}

/* The first committee may go ahead of the others. These may then be tried on a few folds, and only
 * those that earn a weight there go on to the other folds. */
static void fit_networks(struct plan *plan, struct train_log log)
{
    struct fitting rest = FITTING_ALL;
    train_log_start(&log, model_first_network(&plan->model)->layers);
    if (plan->adapt_heads)
        plan->adapt_heads(plan);
    if (plan->add_waiting) {
        double share = 1 / (double)plan->kind_count;
        fitting_run(plan, rest, share_of(log, share));
        plan->add_waiting(plan);
        rest.first_committee = 1;
        log = share_of(log, 1 - share);
    }
    if (plan->trial_folds && plan->trial_folds < plan->holdout.count) {
        double share = (double)plan->trial_folds / (double)plan->holdout.count;
        fitting_run(plan, (struct fitting){rest.first_committee, 0, plan->trial_folds},
                    share_of(log, share));
        blend_try(plan);
        rest.from = plan->trial_folds;
        log = share_of(log, 1 - share);
    }
    fitting_run(plan, rest, log);
}

void train(struct plan *plan, struct train_caller caller)
{
    /* Hold rows out, and plan the networks. */
    const struct planner *planner = choose_planner(plan->request);
    plan_hold_out(plan, planner->prepare(plan));
    planner->add_committees(plan);
    model_complete(&plan->model);
    caller.on_planned(plan, caller.context);

    /* Fit them, calibrate their probabilities, and blend them. */
    struct fallback fallback = fallback_save(plan);
    fit_networks(plan, *caller.log);
    calibrate_networks(plan);
    blend_weigh(plan);
    fallback_decide(plan, &fallback);

    /* The held-out rows give the score and the intervals. */
    struct held_out held_out = held_out_predict(plan, NOT_FOUND);
    blend_thin(plan);
    if (caller.wants_scores)
        report_scores(plan, &held_out);
    if (caller.wants_intervals)
        intervals_fit(plan, &held_out);
    held_out_free(&held_out);
}
