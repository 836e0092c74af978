#include "text/dict.h"

#include "base/memory.h"
#include "base/message.h"

#include <stdlib.h>

/* A sparse start: a few labels then seldom collide, and their lookups are predictable. */
enum { FIRST_BITS = 8 };

/* A long key is loaded word by word. That is much quicker if its words were just stored. */
static ALWAYS_INLINE void load_head(uint64_t head[2], const char *text, size_t length)
{
    char padded[DICT_HEAD];
    if (length < DICT_HEAD) {
        memset(padded, 0, sizeof padded);
        text = length ? memcpy(padded, text, length) : padded;
    }
    head[0] = bits_load(text);
    head[1] = bits_load(text + sizeof *head);
}

static ALWAYS_INLINE size_t first_slot(const struct dict *dict, const char *text, size_t length)
{
    uint64_t hash = 0, head[2];
    for (size_t at = 0; at < length; at += DICT_HEAD) {
        load_head(head, text + at, length - at);
        hash = dict_hash_head(head[0] ^ hash, head[1]);
    }
    return hash >> dict->shift;
}

static size_t last_slot(const struct dict *dict)
{
    return UINT64_MAX >> dict->shift;
}

size_t dict_find(const struct dict *dict, const char *text, size_t length)
{
    if (!dict->count)
        return NOT_FOUND;
    uint64_t head[2];
    load_head(head, text, length);
    for (size_t slot = first_slot(dict, text, length); dict->slots[slot];
         slot = (slot + 1) & last_slot(dict)) {
        const struct dict_entry *entry = &dict->entries[dict->slots[slot] - 1];
        if (entry->head[0] == head[0] && entry->head[1] == head[1] && entry->length == length &&
            (length <= DICT_HEAD || !memcmp(entry->text, text, length)))
            return dict->slots[slot] - 1;
    }
    return NOT_FOUND;
}

static void insert(struct dict *dict, size_t number)
{
    size_t slot = first_slot(dict, dict->entries[number].text, dict->entries[number].length);
    while (dict->slots[slot])
        slot = (slot + 1) & last_slot(dict);
    dict->slots[slot] = (uint32_t)number + 1;
}

static void rehash(struct dict *dict)
{
    if (dict->count >= INT32_MAX)
        die("more than %d different labels", INT32_MAX);
    dict->shift = dict->slots ? dict->shift - 1 : 64 - FIRST_BITS;
    free(dict->slots);
    dict->slots = allocate(last_slot(dict) + 1, sizeof *dict->slots);
    for (size_t i = 0; i < dict->count; i++)
        insert(dict, i);
}

size_t dict_add(struct dict *dict, const char *text, size_t length, double value)
{
    if (!dict->slots || dict->count > last_slot(dict) / 4)
        rehash(dict);
    dict->entries = grow(dict->entries, dict->count, sizeof *dict->entries);
    struct dict_entry *entry = &dict->entries[dict->count];
    *entry =
        (struct dict_entry){.length = length, .value = value, .text = duplicate_text(text, length)};
    load_head(entry->head, text, length);
    insert(dict, dict->count);
    return dict->count++;
}

size_t dict_intern(struct dict *dict, const char *text, size_t length, double value)
{
    size_t found = dict_find(dict, text, length);
    return found == NOT_FOUND ? dict_add(dict, text, length, value) : found;
}

void dict_index(struct dict *dict, const char *text, size_t number)
{
    size_t found = dict_intern(dict, text, strlen(text), (double)number);
    if (dict->entries[found].value != (double)number)
        dict->entries[found].value = -1;
}

void dict_free(struct dict *dict)
{
    for (size_t i = 0; i < dict->count; i++)
        free(dict->entries[i].text);
    free(dict->entries);
    free(dict->slots);
    *dict = (struct dict){0};
}
