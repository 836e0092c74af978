/* A radix sort from the top down. Each level spreads its own range of keys over the buckets, so
 * the crowded exponents of floating-point keys cost no empty passes. */
#include "base/sort.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/pool.h"

#include <stdlib.h>

/* A large range goes into few buckets, since each is a stream to memory, and in parts for the
 * threads. A small one lies in the cache, and goes into many. */
enum { MAX_INSERTION = 24, LARGE = 1 << 18, LARGE_BITS = 11, SMALL_BITS = 15, PARTS = 8 };
enum { SAMPLED_KEYS = 512 };

struct range {
    uint64_t *keys, *scratch;
    uint32_t *tags;
    size_t count;
    bool is_all; /* and no bucket */
};

struct level {
    struct range range;
    size_t parts, buckets;
    uint64_t lowest, highest; /* keys beyond them go into the first and the last bucket */
    unsigned shift;
    uint32_t fullest; /* the most keys that a part has in a bucket */
    uint32_t *starts; /* [parts][buckets]: where each part's keys go next in each bucket */
};

static void sort_range(struct range range);

/* Fills the range with these keys and tags, which may be its own. */
static void insertion_sort(struct range range, const uint64_t *keys, const uint32_t *tags)
{
    for (size_t i = 0; i < range.count; i++) {
        uint64_t key = keys[i];
        uint32_t tag = tags[i];
        size_t at = i;
        for (; at > 0 && range.keys[at - 1] > key; at--) {
            range.keys[at] = range.keys[at - 1];
            range.tags[at] = range.tags[at - 1];
        }
        range.keys[at] = key;
        range.tags[at] = tag;
    }
}

static ALWAYS_INLINE struct range slice(const struct range *all, size_t first, size_t end)
{
    return (struct range){.keys = all->keys + first,
                          .scratch = all->scratch + first,
                          .tags = all->tags + first,
                          .count = end - first};
}

static struct range part_of(const struct level *level, size_t part)
{
    const struct range *all = &level->range;
    size_t parts = level->parts > 1 ? PARTS : 1;
    size_t at = all->count * part / parts, end = all->count * (part + 1) / parts;
    return slice(all, at, end);
}

/* Of every so many keys. False if those are all equal. */
static bool find_bounds(struct level *level, size_t step)
{
    uint64_t lowest = UINT64_MAX, highest = 0;
    for (size_t i = 0; i < level->range.count; i += step) {
        lowest = MIN(lowest, level->range.keys[i]);
        highest = MAX(highest, level->range.keys[i]);
    }
    level->lowest = lowest;
    level->highest = highest;
    return lowest < highest;
}

/* Only the bounds of a large range may come from a sample. */
static ALWAYS_INLINE size_t bucket_for(const struct level *level, uint64_t key, bool is_large)
{
    if (is_large)
        key = MIN(MAX(key, level->lowest), level->highest);
    return (key - level->lowest) >> level->shift;
}

static void count_keys(void *context, size_t part)
{
    const struct level level = *(struct level *)context;
    struct range range = part_of(&level, part);
    uint32_t *counts = level.starts + part * level.buckets;
    for (size_t i = 0; i < range.count; i++)
        counts[bucket_for(&level, range.keys[i], true)]++;
}

/* Turns the counts into places. It is quicker if `parts` is a constant. */
static ALWAYS_INLINE void find_starts(struct level *level, size_t parts)
{
    uint32_t *starts = level->starts, start = 0, fullest = 0;
    for (size_t bucket = 0, buckets = level->buckets; bucket < buckets; bucket++) {
        for (size_t part = 0; part < parts; part++) {
            uint32_t count = starts[part * buckets + bucket];
            starts[part * buckets + bucket] = start;
            start += count;
            fullest = MAX(fullest, count);
        }
    }
    level->fullest = fullest;
}

/* False if all the keys are equal. A sample leaves out rare extremes, such as a probability of 0,
 * which would crowd all other keys into a few buckets. Deeper levels take exact bounds, which limit
 * their number. */
static bool plan_buckets(struct level *level)
{
    bool sampled = level->range.is_all && level->parts > 1 &&
                   find_bounds(level, level->range.count / SAMPLED_KEYS | 1);
    if (!sampled && !find_bounds(level, 1))
        return false;
    uint64_t span = level->highest - level->lowest;
    int bits =
        level->parts > 1 ? LARGE_BITS : MIN(64 - __builtin_clzll(level->range.count), SMALL_BITS);
    level->shift = (unsigned)MAX(64 - __builtin_clzll(span) - bits, 0);
    level->buckets = (span >> level->shift) + 1;
    level->starts = allocate(level->parts * level->buckets, sizeof *level->starts);
    pool_run(count_keys, level, level->parts);
    if (level->parts == 1)
        find_starts(level, 1);
    else
        find_starts(level, PARTS);
    return true;
}

static void scatter_tags(void *context, size_t part)
{
    const struct level level = *(struct level *)context;
    struct range range = part_of(&level, part);
    uint32_t next[1 << LARGE_BITS];
    memcpy(next, level.starts + part * level.buckets, level.buckets * sizeof *next);
    for (size_t i = 0; i < range.count; i++) {
        size_t to = next[bucket_for(&level, range.keys[i], true)]++;
        memcpy((char *)level.range.scratch + to * sizeof *next, &range.tags[i], sizeof *next);
        __builtin_prefetch((char *)level.range.scratch + (to + 16) * sizeof *next, 1);
    }
}

static void return_tags(void *context, size_t part)
{
    const struct level *level = context;
    struct range range = part_of(level, part);
    size_t at = (size_t)(range.tags - level->range.tags) * sizeof *range.tags;
    memcpy(range.tags, (char *)level->range.scratch + at, range.count * sizeof *range.tags);
}

/* Unless `tags` is NULL, the tags go there in the same sweep. */
static ALWAYS_INLINE void scatter(const struct level level, size_t part, uint32_t *tags)
{
    struct range range = part_of(&level, part);
    uint32_t *next = level.starts + part * level.buckets;
    for (size_t i = 0; i < range.count; i++) {
        size_t to = next[bucket_for(&level, range.keys[i], !tags)]++;
        level.range.scratch[to] = range.keys[i];
        if (tags)
            tags[to] = range.tags[i];
        else
            __builtin_prefetch(&level.range.scratch[to + 8], 1);
    }
}

static void scatter_keys(void *level, size_t part)
{
    scatter(*(struct level *)level, part, NULL);
}

/* After the scattering, the last part's places are the ends of the buckets. */
static ALWAYS_INLINE struct range bucket_of(const struct level *level, size_t bucket)
{
    const uint32_t *ends = level->starts + (level->parts - 1) * level->buckets;
    const struct range *all = &level->range;
    size_t at = bucket ? ends[bucket - 1] : 0;
    return slice(all, at, ends[bucket]);
}

static void sort_bucket(void *level, size_t bucket)
{
    struct range range = bucket_of(level, bucket);
    memcpy(range.keys, range.scratch, range.count * sizeof *range.keys);
    sort_range(range);
}

/* Tags and keys take turns in the scratch space, which saves a third of it. */
static void sort_large(struct level *level)
{
    pool_run(scatter_tags, level, level->parts);
    pool_run(return_tags, level, level->parts);
    pool_run(scatter_keys, level, level->parts);
    pool_run(sort_bucket, level, level->buckets);
}

static void sort_small(const struct level *level)
{
    struct range range = level->range;
    uint32_t *tags = resize(NULL, range.count, sizeof *tags);
    scatter(*level, 0, tags);
    for (size_t bucket = 0; bucket < level->buckets && level->fullest > MAX_INSERTION; bucket++) {
        struct range crowded = bucket_of(level, bucket);
        if (crowded.count > MAX_INSERTION)
            sort_range((struct range){.keys = crowded.scratch,
                                      .scratch = crowded.keys,
                                      .tags = tags + (crowded.tags - range.tags),
                                      .count = crowded.count});
    }
    insertion_sort(range, range.scratch, tags); /* all the small buckets in one sweep */
    free(tags);
}

static void sort_range(struct range range)
{
    struct level level = {.range = range, .parts = range.count >= LARGE ? PARTS : 1};
    if (range.count <= MAX_INSERTION)
        insertion_sort(range, range.keys, range.tags);
    else if (plan_buckets(&level))
        level.parts > 1 ? sort_large(&level) : sort_small(&level);
    free(level.starts);
}

void sort_tagged(uint64_t *keys, uint32_t *tags, size_t count)
{
    if (count > SORT_MAX_ITEMS)
        die("cannot sort more than %u rows", SORT_MAX_ITEMS);
    uint64_t *scratch = allocate_large(count + 16, sizeof *scratch);
    sort_range((struct range){
        .keys = keys, .scratch = scratch, .tags = tags, .count = count, .is_all = true});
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
