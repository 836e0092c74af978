/* Feeds made-up times to the pace, and counts the steps that it gives to several threads. */
#include "net/pace.h"
#include "check.h"

enum { STEPS = 20000, THREADS = 4 };

/* A step takes 1 on one thread, and `shared` on all. Every fifth step is interrupted. */
static double share_of_shared_steps(struct pace *pace, double shared)
{
    double count = 0;
    for (size_t step = 0; step < STEPS; step++) {
        size_t threads = pace_threads(pace);
        CHECK(threads == 1 || threads == THREADS, "a step got %zu threads", threads);
        count += threads > 1;
        pace_record(pace, (threads > 1 ? shared : 1) + (step % 5 == 0 ? 30 : 0));
    }
    return count / STEPS;
}

int main(void)
{
    struct pace pace = {.most = THREADS};
    CHECK(share_of_shared_steps(&pace, 0.6) > 0.95, "threads that pay were left idle");
    CHECK(share_of_shared_steps(&pace, 1.2) < 0.1, "threads that no longer pay were kept");
    CHECK(share_of_shared_steps(&pace, 0.97) < 0.05, "threads were used for a tiny gain");
    CHECK(share_of_shared_steps(&pace, 0.6) > 0.9, "threads that pay again were not used");
}
