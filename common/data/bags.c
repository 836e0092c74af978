#include "data/bags.h"

#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>

void bags_enlarge(struct bags *bags)
{
    bags->capacity += bags->capacity / 4 + 1024;
    bags->entries = resize(bags->entries, bags->capacity, sizeof *bags->entries);
}

static int compare_ids(const void *first, const void *second)
{
    const struct bag_entry *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

/* Returns how many are left. */
static size_t sort_distinct(struct bag_entry *entries, size_t count)
{
    size_t kept = 1;
    qsort(entries, count, sizeof *entries, compare_ids);
    for (size_t i = 1; i < count; i++)
        if (entries[i].id != entries[kept - 1].id)
            entries[kept++] = entries[i];
    return kept;
}

double bags_end(struct bags *bags)
{
    size_t start = bags->count ? bags->ends[bags->count - 1] : 0;
    bool rising = true;
    if (!bags->entries)
        bags_enlarge(bags);
    for (size_t i = start + 1; i < bags->filled; i++)
        rising &= bags->entries[i - 1].id < bags->entries[i].id;
    if (!rising)
        bags->filled = start + sort_distinct(bags->entries + start, bags->filled - start);
    if (bags->filled > start)
        bags->ids = MAX(bags->ids, bags->entries[bags->filled - 1].id + (size_t)1);
    bags->ends = grow(bags->ends, bags->count, sizeof *bags->ends);
    bags->ends[bags->count] = bags->filled;
    return (double)bags->count++;
}

size_t bags_distinct_ids(const struct bags *bags)
{
    bool *seen = allocate(bags->ids, sizeof *seen);
    size_t distinct = 0;
    for (size_t i = 0; i < bags->filled; i++) {
        distinct += !seen[bags->entries[i].id];
        seen[bags->entries[i].id] = true;
    }
    free(seen);
    return distinct;
}

void bags_clear(struct bags *bags)
{
    bags->count = bags->filled = 0;
}
