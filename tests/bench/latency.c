/* Prints the nanoseconds in which a value passes from one core to another, or 0 on a single core.
 * They depend on whether the two share a cache, and the host of a virtual machine can change that.
 */
#include "base/pool.h"
#include "base/progress.h"

#include <stdatomic.h>
#include <stdio.h>

enum { PASSES = 200000 };

static _Atomic size_t passes;

static void take_turns(void *context, size_t thread)
{
    (void)context;
    for (size_t turn = thread; turn < PASSES; turn += 2) {
        while (passes != turn)
            continue;
        passes = turn + 1;
    }
}

int main(void)
{
    double start = progress_seconds();
    if (pool_threads() > 1)
        pool_run(take_turns, NULL, 2);
    printf("%.0f\n", (progress_seconds() - start) * 1e9 / PASSES);
}
