/* The sort leaves keys rising, keeps each tag with its key, and keeps ties in their order. */
#include "base/sort.h"
#include "check.h"

enum { SHAPES = 6 };

static uint64_t random_key(struct random *random, int shape)
{
    double u = random_uniform(random);
    uint64_t keys[] = {random_next(random),
                       random_below(random, 5),
                       sort_key(u),
                       7,
                       sort_key(pow(u, 40) - (u < 0.3)),
                       u < 1e-4 ? random_next(random) : UINT64_MAX / 2};
    return keys[shape];
}

int main(void)
{
    static const size_t counts[] = {0, 1, 2, 33, 1000, 70001, 300000};
    struct random random = {3};
    for (size_t test = 0; test < SHAPES * COUNT(counts); test++) {
        size_t count = counts[test / SHAPES];
        uint64_t *keys = allocate(count, sizeof *keys);
        for (size_t i = 0; i < count; i++)
            keys[i] = random_key(&random, (int)(test % SHAPES));
        uint64_t *before = duplicate(keys, count, sizeof *keys);
        uint32_t *order = sort_order(keys, count);
        for (size_t i = 0; i < count; i++)
            CHECK(keys[i] == before[order[i]] &&
                      (!i || keys[i - 1] < keys[i] ||
                       (keys[i - 1] == keys[i] && order[i - 1] < order[i])),
                  "test %zu, at %zu", test, i);
        free(keys);
        free(before);
        free(order);
    }
}
