/* Gives a regression model its quantiles. They come from the errors on held-out rows, each divided
 * by a guess of its size. The networks that guess a row's did not learn from that row. */
#ifndef ASSESS_INTERVAL_FIT_H
#define ASSESS_INTERVAL_FIT_H

#include "plan/held_out.h"

/* Does nothing unless the plan's model is a regression and has held-out rows. Where the networks
 * may know those rows, the model keeps its intervals, which the rows can only widen. `later` has
 * the results of a backtest, or no rows. */
void intervals_fit(struct plan *plan, const struct held_out *held_out,
                   const struct held_out *later);

#endif
