/* A table in memory, as each row's id and the values in use. The rows are dealt into parts by the
 * hash of their id, so that the same part of several tables can be matched within the cache. */
#ifndef EVAL_KEYED_H
#define EVAL_KEYED_H

#include "base/buffer.h"
#include "text/field.h"

enum { KEYED_PART_BITS = 8, KEYED_PARTS = 1 << KEYED_PART_BITS };

struct keyed_part {
    double *records; /* [count][1 + width]: the bits of the key, then the values */
    size_t count, capacity;
    struct buffer text; /* the ids that are too long for a key, as C strings */
};

/* A zeroed one is empty; set `width` before the first row. */
struct keyed {
    size_t width;
    struct keyed_part parts[KEYED_PARTS];
};

/* The id must have some bytes, and no NUL. */
void keyed_add(struct keyed *keyed, struct field id, const double *values);
void keyed_free(struct keyed *keyed);

static inline const double *keyed_values(const struct keyed *keyed, size_t part, size_t row)
{
    return keyed->parts[part].records + row * (1 + keyed->width) + 1;
}

struct field keyed_id(const struct keyed *keyed, size_t part, size_t row);

/* One part's rows, in an order that depends on nothing but their ids. */
struct keyed_cursor {
    const struct keyed *keyed;
    size_t part;
    uint64_t *hashes; /* rising */
    uint32_t *rows;   /* that have them */
    size_t at, count;
    bool has_text; /* so that two ids may share a hash */
};

struct keyed_cursor keyed_sort(const struct keyed *keyed, size_t part);
void keyed_free_cursor(struct keyed_cursor *cursor);

/* As strcmp, of the ids at a place in each of two cursors: by their text, and by that order. */
int keyed_compare_text(const struct keyed_cursor *a, size_t i, const struct keyed_cursor *b,
                       size_t j);

static inline int keyed_compare(const struct keyed_cursor *a, size_t i,
                                const struct keyed_cursor *b, size_t j)
{
    if (a->hashes[i] != b->hashes[j])
        return a->hashes[i] < b->hashes[j] ? -1 : 1;
    return a->has_text || b->has_text ? keyed_compare_text(a, i, b, j) : 0;
}

#endif
