/* Sparse rows: a text's words, or a LIBSVM line's pairs. A column of them has, for a value, the
 * number of its bag. A zeroed store is empty. */
#ifndef TEXT_BAGS_H
#define TEXT_BAGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LIBSVM_MAX_INDEX = 1 << 24 };

struct bag_entry {
    uint32_t id;
    float value;
};

struct bags {
    struct bag_entry *entries;
    size_t *ends, count;     /* of each bag's entries */
    size_t filled, capacity; /* entries */
    size_t ids;              /* above every id so far */
};

struct bag {
    const struct bag_entry *at, *end; /* by rising id */
};

static inline struct bag bags_get(const struct bags *bags, double number)
{
    size_t i = (size_t)number;
    return (struct bag){bags->entries + (i ? bags->ends[i - 1] : 0), bags->entries + bags->ends[i]};
}

static inline bool bag_has(struct bag bag, size_t id)
{
    while (bag.at < bag.end && bag.at->id < id)
        bag.at++;
    return bag.at < bag.end && bag.at->id == id;
}

void bags_enlarge(struct bags *bags);

/* Adds to the bag that is being filled. */
static inline void bags_add(struct bags *bags, uint32_t id, float value)
{
    if (bags->filled == bags->capacity)
        bags_enlarge(bags);
    bags->entries[bags->filled++] = (struct bag_entry){id, value};
}

/* Sorts that bag by id. Returns an entry whose id stands twice, or NULL. */
const struct bag_entry *bags_sort(struct bags *bags);

/* Ends that bag, and returns its number. An id then stands once, and no value is 0. */
double bags_end(struct bags *bags);

size_t bags_distinct_ids(const struct bags *bags);

/* Forgets every bag, and keeps the memory. */
void bags_clear(struct bags *bags);

#endif
