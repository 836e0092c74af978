/* How many threads should share a step of training? That depends on the processor and on its other
 * work, so a few steps are timed from time to time. The results do not depend on the answer. */
#ifndef NET_PACE_H
#define NET_PACE_H

#include <stddef.h>

struct pace {
    size_t most; /* threads */
    size_t steps;
    double alone, shared; /* seconds for each row, in the fastest timed step */
};

/* For the next step. */
size_t pace_threads(const struct pace *pace);

/* Reports the time of that step. */
void pace_record(struct pace *pace, double seconds_per_row);

#endif
