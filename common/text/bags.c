#include "text/bags.h"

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

static size_t open_start(const struct bags *bags)
{
    return bags->count ? bags->ends[bags->count - 1] : 0;
}

const struct bag_entry *bags_sort(struct bags *bags)
{
    size_t start = open_start(bags);
    qsort(bags->entries + start, bags->filled - start, sizeof *bags->entries, compare_ids);
    for (size_t i = start + 1; i < bags->filled; i++)
        if (bags->entries[i].id == bags->entries[i - 1].id)
            return &bags->entries[i];
    return NULL;
}

static void tidy(struct bags *bags, size_t start)
{
    struct bag_entry *entries = bags->entries;
    size_t kept = start;
    bags_sort(bags);
    for (size_t i = start; i < bags->filled; i++)
        if (entries[i].value != 0 && (kept == start || entries[i].id != entries[kept - 1].id))
            entries[kept++] = entries[i];
    bags->filled = kept;
}

double bags_end(struct bags *bags)
{
    size_t start = open_start(bags);
    bool is_tidy = true;
    if (!bags->entries)
        bags_enlarge(bags);
    for (size_t i = start, lowest = 0; i < bags->filled; lowest = bags->entries[i++].id + (size_t)1)
        is_tidy &= (bags->entries[i].id >= lowest) & (bags->entries[i].value != 0);
    if (!is_tidy)
        tidy(bags, start);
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
