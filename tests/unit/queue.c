/* The pool's queue, with so many threads as the argument says, and with jobs between its calls. */
#include "base/pool.h"
#include "check.h"

enum { CALLS = 20000, JOB_TASKS = 5 };

static unsigned char calls_made[CALLS];
static size_t tasks_made[JOB_TASKS];

static void make_call(void *context, size_t index)
{
    ((unsigned char *)context)[index]++;
}

static void make_task(void *context, size_t index)
{
    ((size_t *)context)[index]++;
}

int main(int argc, char **argv)
{
    static struct pool_call ring[POOL_MAX_QUEUED];
    pool_set_threads(argc == 2 ? strtoul(argv[1], NULL, 10) : 1);
    for (size_t i = 0; i < CALLS + POOL_MAX_QUEUED; i++) {
        struct pool_call *call = &ring[i % POOL_MAX_QUEUED];
        if (i >= POOL_MAX_QUEUED) {
            pool_await(call);
            CHECK(calls_made[i - POOL_MAX_QUEUED] == 1, "call %zu", i - POOL_MAX_QUEUED);
        }
        if (i >= CALLS)
            continue;
        *call = (struct pool_call){make_call, calls_made, i};
        pool_enqueue(call);
        if (i % 10 == 0)
            pool_start(make_task, tasks_made, JOB_TASKS);
    }
    pool_finish();
    for (size_t i = 0; i < JOB_TASKS; i++)
        CHECK(tasks_made[i] == CALLS / 10, "task %zu ran %zu times", i, tasks_made[i]);
}
