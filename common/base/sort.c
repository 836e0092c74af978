/* A radix sort from the top down. Each level spreads its own range of keys over the buckets, so
 * the crowded exponents of floating-point keys cost no empty passes. */
#include "base/sort.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/pool.h"

#include <stdlib.h>

enum { FEW = 24, MOST_BITS = 11, MOST_BUCKETS = 1 << MOST_BITS, WORTH_THREADS = 1 << 16 };

struct range {
    uint64_t *keys, *scratch;
    uint32_t *tags;
    size_t count;
};

struct level {
    struct range range;
    uint64_t lowest;
    unsigned shift;
    size_t buckets;
    uint32_t starts[MOST_BUCKETS + 1];
};

static void sort_range(struct range range);

static void insertion_sort(struct range range)
{
    for (size_t i = 1; i < range.count; i++) {
        uint64_t key = range.keys[i];
        uint32_t tag = range.tags[i];
        size_t at = i;
        for (; at > 0 && range.keys[at - 1] > key; at--) {
            range.keys[at] = range.keys[at - 1];
            range.tags[at] = range.tags[at - 1];
        }
        range.keys[at] = key;
        range.tags[at] = tag;
    }
}

/* False if all the keys are equal. */
static bool plan_buckets(struct level *level)
{
    const struct range range = level->range;
    uint64_t lowest = UINT64_MAX, highest = 0;
    for (size_t i = 0; i < range.count; i++) {
        lowest = MIN(lowest, range.keys[i]);
        highest = MAX(highest, range.keys[i]);
    }
    if (lowest == highest)
        return false;

    int bits = MIN(65 - __builtin_clzll(range.count), MOST_BITS);
    unsigned shift = (unsigned)MAX(64 - __builtin_clzll(highest - lowest) - bits, 0);
    level->lowest = lowest;
    level->shift = shift;
    level->buckets = ((highest - lowest) >> shift) + 1;
    memset(level->starts, 0, (level->buckets + 1) * sizeof *level->starts);
    for (size_t i = 0; i < range.count; i++)
        level->starts[((range.keys[i] - lowest) >> shift) + 1]++;
    for (size_t bucket = 0; bucket < level->buckets; bucket++)
        level->starts[bucket + 1] += level->starts[bucket];
    return true;
}

/* Tags and keys take turns in the scratch space, which saves a third of it. */
static void distribute(const struct level *level)
{
    const struct range range = level->range;
    const uint64_t lowest = level->lowest;
    const unsigned shift = level->shift;
    uint32_t next[MOST_BUCKETS];

    memcpy(next, level->starts, level->buckets * sizeof *next);
    for (size_t i = 0; i < range.count; i++) {
        size_t to = next[(range.keys[i] - lowest) >> shift]++;
        memcpy((char *)range.scratch + to * sizeof *range.tags, &range.tags[i], sizeof *range.tags);
    }
    memcpy(range.tags, range.scratch, range.count * sizeof *range.tags);

    memcpy(next, level->starts, level->buckets * sizeof *next);
    for (size_t i = 0; i < range.count; i++)
        range.scratch[next[(range.keys[i] - lowest) >> shift]++] = range.keys[i];
    memcpy(range.keys, range.scratch, range.count * sizeof *range.keys);
}

static struct range bucket_range(const struct level *level, size_t bucket)
{
    size_t at = level->starts[bucket];
    const struct range *all = &level->range;
    return (struct range){all->keys + at, all->scratch + at, all->tags + at,
                          level->starts[bucket + 1] - at};
}

static void sort_bucket(void *level, size_t bucket)
{
    sort_range(bucket_range(level, bucket));
}

static void sort_range(struct range range)
{
    struct level level;
    level.range = range;
    if (range.count <= FEW) {
        insertion_sort(range);
        return;
    }
    if (!plan_buckets(&level))
        return;
    distribute(&level);
    if (range.count >= WORTH_THREADS) {
        pool_run(sort_bucket, &level, level.buckets);
        return;
    }
    for (size_t bucket = 0; bucket < level.buckets; bucket++)
        if (level.starts[bucket + 1] - level.starts[bucket] > FEW)
            sort_bucket(&level, bucket);
    insertion_sort(range); /* all the small buckets in one sweep */
}

void sort_tagged(uint64_t *keys, uint32_t *tags, size_t count)
{
    if (count > SORT_MOST_ITEMS)
        die("cannot sort more than %u rows", SORT_MOST_ITEMS);
    uint64_t *scratch = resize(NULL, count, sizeof *scratch);
    sort_range((struct range){keys, scratch, tags, count});
    free(scratch);
}

uint32_t *sort_order(uint64_t *keys, size_t count)
{
    uint32_t *order = allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = (uint32_t)i;
    sort_tagged(keys, order, count);
    return order;
}

void sort_doubles(double *values, size_t count)
{
    uint64_t *keys = allocate(count, sizeof *keys);
    for (size_t i = 0; i < count; i++)
        keys[i] = sort_key(values[i]);
    free(sort_order(keys, count));
    for (size_t i = 0; i < count; i++)
        values[i] = sort_value(keys[i]);
    free(keys);
}
