#include "table/libsvm.h"

#include "base/memory.h"
#include "text/number.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static const char *word_end(const char *at)
{
    while ((unsigned char)*at > ' ')
        at++;
    return at;
}

/* The place of the first byte that is set, or 16. */
static ALWAYS_INLINE size_t first_set(bytes set)
{
    return (size_t)__builtin_ctzll(bytes_mask(set) | 1 << sizeof set);
}

/* Reads the word at *text and moves past it. Returns NULL, or what is wrong with it. */
static const char *read_pair(const char **text, uint32_t *index, float *value)
{
    const char *at = *text;
    size_t digits = first_set((bytes)((bytes)(bytes_load(at) - '0') > 9));
    uint64_t number = bytes_decimal((bytes_load(at + digits - 16) - '0') & bytes_last(digits));
    if (number > LIBSVM_MAX_INDEX)
        return "has an index above the limit of 16,777,216";
    if (at[digits] != ':' || !digits)
        return *at == '-' && memchr(at, ':', (size_t)(word_end(at) - at))
                   ? "has a negative index"
                   : "is not a pair INDEX:VALUE";

    at += digits + 1;
    const char *end = word_end(at + first_set((bytes)(bytes_load(at) <= ' ')));
    size_t length = (size_t)(end - at);
    double exact;
    if (!number_parse_quickly(at, length, &exact) &&
        !(number_parse(at, length, false, &exact) && fabs(exact) <= FLT_MAX))
        return "has a value that is not a finite number";
    *index = (uint32_t)number;
    *value = (float)exact;
    *text = end;
    return NULL;
}

struct pair {
    uint32_t index;
    float value;
};

static int by_index(const void *first, const void *second)
{
    const struct pair *a = first, *b = second;
    return (a->index > b->index) - (a->index < b->index);
}

static void sort_pairs(struct table *table, struct libsvm_row *row)
{
    struct pair *pairs = resize(NULL, row->count, sizeof *pairs);
    for (size_t i = 0; i < row->count; i++)
        pairs[i] = (struct pair){row->indices[i], row->values[i]};
    qsort(pairs, row->count, sizeof *pairs, by_index);
    for (size_t i = 0; i < row->count && !table->problem; i++) {
        row->indices[i] = pairs[i].index;
        row->values[i] = pairs[i].value;
        if (i > 0 && pairs[i].index == pairs[i - 1].index)
            table_reject_row(table, NOT_FOUND, "the index %u is repeated",
                             (unsigned)pairs[i].index);
    }
    free(pairs);
}

static void drop_zeros(struct libsvm_row *row)
{
    size_t kept = 0;
    for (size_t i = 0; i < row->count; i++) {
        row->indices[kept] = row->indices[i];
        row->values[kept] = row->values[i];
        kept += row->values[i] != 0;
    }
    row->count = kept;
}

/* A pair takes four bytes or more, with the blank after it. */
static void make_room(struct libsvm_row *row, size_t length)
{
    if (row->capacity > length / 4)
        return;
    row->capacity = length / 2 + 1;
    row->indices = resize(row->indices, row->capacity, sizeof *row->indices);
    row->values = resize(row->values, row->capacity, sizeof *row->values);
}

void libsvm_read(struct table *table, struct libsvm_row *row)
{
    row->count = 0;
    if (table->problem)
        return;
    struct field pairs = table_fields(table)[1];
    make_room(row, pairs.length + 1);
    size_t count = 0;
    bool rising = true, zeros = false;
    for (const char *at = pairs.text, *end = at + pairs.length; at < end && *at != '#';) {
        const char *error = read_pair(&at, &row->indices[count], &row->values[count]);
        if (!error) {
            rising &= !count || row->indices[count] > row->indices[count - 1];
            zeros |= row->values[count++] == 0;
        } else if (!strncmp(at, "qid:", 4)) {
            at = word_end(at);
        } else {
            table_reject_row(table, NOT_FOUND, "\"%.*s\" %s",
                             clipped((size_t)(word_end(at + 1) - at)), at, error);
            return;
        }
        while (is_blank(*at))
            at++;
    }
    row->count = count;
    if (!rising)
        sort_pairs(table, row);
    if (table->problem)
        row->count = 0;
    else if (zeros)
        drop_zeros(row);
}

void libsvm_row_free(struct libsvm_row *row)
{
    free(row->indices);
    free(row->values);
    *row = (struct libsvm_row){0};
}
