#include "net/pace.h"

#include "base/memory.h"

#define MIN_GAIN 1.1 /* in speed; a smaller one is not worth the further processors */

/* A period starts with a trial on one thread, and then one on all. */
enum { TRIAL_STEPS = 6, PERIOD_STEPS = 1024 };

size_t pace_threads(const struct pace *pace)
{
    size_t trial = pace->steps % PERIOD_STEPS / TRIAL_STEPS;
    return trial == 1 || (trial > 1 && pace->alone > MIN_GAIN * pace->shared) ? pace->most : 1;
}

void pace_record(struct pace *pace, double seconds_per_row)
{
    size_t step = pace->steps++ % PERIOD_STEPS;
    if (step >= 2 * (size_t)TRIAL_STEPS)
        return;
    double *fastest = step < TRIAL_STEPS ? &pace->alone : &pace->shared;
    *fastest = step % TRIAL_STEPS ? MIN(*fastest, seconds_per_row) : seconds_per_row;
}
