/* Tests a plan's kinds of network on its latest rows. Each block of those is predicted by new
 * networks, which learn only from the rows before it. */
#ifndef ASSESS_BACKTEST_H
#define ASSESS_BACKTEST_H

#include "fit/log.h"
#include "plan/held_out.h"

/* It is zeroed if the plan has no backtests, or if the rows do not allow them. */
struct backtest {
    struct held_out *committees; /* the results of each; zeroed for one without weight */
    size_t count;
    struct held_out baseline;
    struct held_out blend; /* from backtest_blend */
};

/* Its share of all the work of training. */
double backtest_share(const struct plan *plan);

struct backtest backtest_run(const struct plan *plan, struct train_log log);

/* Takes the mean of the committees' results, with the weights that they have now. */
void backtest_blend(struct backtest *backtest);

void backtest_free(struct backtest *backtest);

#endif
