#include "table/libsvm.h"

#include "base/memory.h"
#include "text/number.h"

#include <float.h>
#include <math.h>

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

/* Returns whether the indices rise. */
static bool add_pairs(struct table *table, struct bags *bags)
{
    struct field pairs = table_fields(table)[1];
    uint32_t index, lowest = 0;
    float value;
    bool rising = true;
    for (const char *at = pairs.text, *end = at + pairs.length; at < end && *at != '#';) {
        const char *error = read_pair(&at, &index, &value);
        if (!error) {
            bags_add(bags, index, value);
            rising &= index >= lowest;
            lowest = index + 1;
        } else if (!strncmp(at, "qid:", 4)) {
            at = word_end(at);
        } else {
            table_reject_row(table, NOT_FOUND, "\"%.*s\" %s",
                             clipped((size_t)(word_end(at + 1) - at)), at, error);
            break;
        }
        while (is_blank(*at))
            at++;
    }
    return rising;
}

double libsvm_read(struct table *table, struct bags *bags)
{
    size_t start = bags->filled;
    struct field label = table_problem(table) ? field_of("") : table_fields(table)[0];
    if (memchr(label.text, ',', label.length))
        table_reject_row(table, NOT_FOUND, "\"%.*s\" is several labels; train a model for each",
                         clipped(label.length), label.text);
    if (!table_problem(table) && !add_pairs(table, bags) && !table_problem(table)) {
        const struct bag_entry *repeated = bags_sort(bags);
        if (repeated)
            table_reject_row(table, NOT_FOUND, "the index %u is repeated", (unsigned)repeated->id);
    }
    if (table_problem(table))
        bags->filled = start;
    return bags_end(bags);
}
