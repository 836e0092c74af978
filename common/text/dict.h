/* A set of byte strings, numbered from 0 in the order of their arrival, each with a value. A
 * zeroed dict is empty. */
#ifndef TEXT_DICT_H
#define TEXT_DICT_H

#include "base/bits.h"

#include <stdbool.h>
#include <stddef.h>

#define NOT_FOUND SIZE_MAX

enum { DICT_HEAD = 16 };

struct dict_entry {
    uint64_t head[2]; /* the first DICT_HEAD bytes, padded with zeros: most keys fit */
    size_t length;
    double value;
    char *text; /* a C string */
};

struct dict {
    struct dict_entry *entries;
    size_t count;
    uint32_t *slots; /* an entry's number plus 1, or 0 */
    unsigned shift;  /* from a hash to its slot */
};

/* The key's number, or NOT_FOUND. */
size_t dict_find(const struct dict *dict, const char *text, size_t length);

/* Adds a key that is not there, and returns its number. */
size_t dict_add(struct dict *dict, const char *text, size_t length, double value);

/* The number of a key, which is added with this value unless it is there. */
size_t dict_intern(struct dict *dict, const char *text, size_t length, double value);

/* Makes `number` the value of a key that is a C string. If the key gets several, its value
 * is -1. */
void dict_index(struct dict *dict, const char *text, size_t number);

void dict_free(struct dict *dict);

static inline uint64_t dict_hash_head(uint64_t first, uint64_t second)
{
    return (first * 0x9e3779b97f4a7c15 ^ (first >> 29) ^ second) * 0xbf58476d1ce4e5b9;
}

/* The key's entry, or NULL, with no branch on the length of a short key. The key must have no NUL,
 * and DICT_HEAD bytes must be readable at `text`. */
static ALWAYS_INLINE const struct dict_entry *dict_find_quickly(const struct dict *dict,
                                                                const char *text, size_t length)
{
    static const char masks[2 * DICT_HEAD] = "\xff\xff\xff\xff\xff\xff\xff\xff"
                                             "\xff\xff\xff\xff\xff\xff\xff\xff";
    if (length >= DICT_HEAD || !dict->count) {
        size_t found = dict_find(dict, text, length);
        return found == NOT_FOUND ? NULL : &dict->entries[found];
    }
    const char *mask = masks + DICT_HEAD - length;
    uint64_t first = bits_load(text) & bits_load(mask);
    uint64_t second = bits_load(text + 8) & bits_load(mask + 8);
    for (size_t slot = dict_hash_head(first, second) >> dict->shift; dict->slots[slot];
         slot = (slot + 1) & (UINT64_MAX >> dict->shift)) {
        const struct dict_entry *entry = &dict->entries[dict->slots[slot] - 1];
        if (entry->head[0] == first && entry->head[1] == second)
            return entry;
    }
    return NULL;
}

#endif
