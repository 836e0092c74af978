/* The pool's long tasks, with so many threads as the argument says. */
#include "base/pool.h"
#include "check.h"

#include <sched.h>
#include <stdatomic.h>

enum { ROUNDS = 100, TASKS = 7, JOBS = 20, PARTS = 5 };

struct round {
    size_t slowest; /* of the tasks */
    size_t parts_made[TASKS][PARTS];
    _Atomic size_t finished, arrived;
};

static void make_part(void *context, size_t index)
{
    ((size_t *)context)[index]++;
}

/* It ends only if another thread takes the other part. */
static void meet(void *context, size_t index)
{
    struct round *round = context;
    (void)index;
    for (round->arrived++; round->arrived < 2;)
        sched_yield();
}

static void run_task(void *context, size_t index)
{
    struct round *round = context;
    CHECK(pool_free_threads() == 1 || round->finished == TASKS - 1, "task %zu got help too soon",
          index);
    if (index == round->slowest && pool_threads() > 1) {
        while (pool_free_threads() == 1)
            sched_yield();
        pool_run(meet, round, 2);
    }
    for (size_t job = 0; job < JOBS; job++)
        (job % 2 ? pool_run : pool_run_long)(make_part, round->parts_made[index], PARTS);
    round->finished++;
}

int main(int argc, char **argv)
{
    pool_set_threads(argc == 2 ? strtoul(argv[1], NULL, 10) : 1);
    for (size_t i = 0; i < ROUNDS; i++) {
        struct round round = {.slowest = i % TASKS};
        pool_run_long(run_task, &round, TASKS);
        for (size_t task = 0; task < TASKS; task++)
            for (size_t part = 0; part < PARTS; part++)
                CHECK(round.parts_made[task][part] == JOBS, "round %zu, task %zu, part %zu", i,
                      task, part);
        CHECK(pool_free_threads() == pool_threads(), "the threads are not free after round %zu", i);
    }
}
