/* A key is 8 bytes: the id itself if it fits, padded with zeros; else a zero byte and the place of
 * the id in its part's text. */
#include "eval/keyed.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/random.h"
#include "base/sort.h"

#include <stdlib.h>

enum { KEY_BYTES = sizeof(uint64_t) };

/* Up to KEY_BYTES bytes, the first of them lowest. */
static ALWAYS_INLINE uint64_t pack(const char *text, size_t length)
{
    uint32_t low, high;
    if (length >= KEY_BYTES)
        return bits_load(text);
    if (length < sizeof low) {
        const unsigned char *bytes = (const unsigned char *)text;
        return bytes[0] | (uint64_t)bytes[length / 2] << length / 2 * 8 |
               (uint64_t)bytes[length - 1] << (length - 1) * 8;
    }
    memcpy(&low, text, sizeof low);
    memcpy(&high, text + length - sizeof high, sizeof high);
    return low | (uint64_t)high << (length - sizeof high) * 8;
}

/* For an id that fits a key this is random_mix(key), which no other key shares. */
static uint64_t hash_of(struct field id)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < id.length; at += KEY_BYTES)
        hash = random_mix(hash ^ pack(id.text + at, id.length - at));
    return hash;
}

static void enlarge(struct keyed_part *part, size_t stride)
{
    if (part->count >= SORT_MAX_ITEMS / 2)
        die("too many rows to match by --id");
    part->capacity += part->capacity / 2 + 4;
    part->records = resize(part->records, part->capacity, stride * sizeof *part->records);
}

/* Returns the key. */
static uint64_t store_text(struct keyed_part *part, struct field id)
{
    uint64_t key = part->text.length << 8;
    buffer_add(&part->text, id.text, id.length);
    buffer_add_byte(&part->text, '\0');
    return key;
}

void keyed_add(struct keyed *keyed, struct field id, const double *values)
{
    bool fits = id.length <= KEY_BYTES;
    uint64_t key = pack(id.text, id.length), hash = fits ? random_mix(key) : hash_of(id);
    struct keyed_part *part = &keyed->parts[hash >> (64 - KEYED_PART_BITS)];
    size_t stride = 1 + keyed->width;
    if (part->count == part->capacity)
        enlarge(part, stride);
    if (!fits)
        key = store_text(part, id);
    double *record = part->records + part->count++ * stride;
    __builtin_prefetch(record + CACHE_LINE / sizeof *record, 1);
    memcpy(record, &key, sizeof key);
    for (size_t i = 0; i < keyed->width; i++)
        record[1 + i] = values[i];
}

void keyed_free(struct keyed *keyed)
{
    for (size_t i = 0; i < KEYED_PARTS; i++) {
        free(keyed->parts[i].records);
        buffer_free(&keyed->parts[i].text);
    }
    memset(keyed, 0, sizeof *keyed);
}

static const char *key_of(const struct keyed *keyed, size_t part, size_t row)
{
    return (const char *)(keyed_values(keyed, part, row) - 1);
}

struct field keyed_id(const struct keyed *keyed, size_t part, size_t row)
{
    const char *key = key_of(keyed, part, row);
    if (*key)
        return (struct field){key, KEY_BYTES - (uint32_t)__builtin_clzll(bits_load(key)) / 8};
    const char *text = keyed->parts[part].text.data + (bits_load(key) >> 8);
    return (struct field){text, (uint32_t)strlen(text)};
}

int keyed_compare_text(const struct keyed_cursor *a, size_t i, const struct keyed_cursor *b,
                       size_t j)
{
    struct field x = keyed_id(a->keyed, a->part, a->rows[i]),
                 y = keyed_id(b->keyed, b->part, b->rows[j]);
    return x.length != y.length ? (x.length < y.length ? -1 : 1) : memcmp(x.text, y.text, x.length);
}

struct keyed_cursor keyed_sort(const struct keyed *keyed, size_t part)
{
    size_t count = keyed->parts[part].count;
    struct keyed_cursor cursor = {.keyed = keyed,
                                  .part = part,
                                  .hashes = resize(NULL, count + 1, sizeof(uint64_t)),
                                  .count = count,
                                  .has_text = keyed->parts[part].text.length > 0};
    for (size_t row = 0; row < count; row++) {
        const char *key = key_of(keyed, part, row);
        cursor.hashes[row] =
            *key ? random_mix(bits_load(key)) : hash_of(keyed_id(keyed, part, row));
    }
    cursor.rows = sort_order(cursor.hashes, count);

    /* Different ids with one hash are rare enough for an insertion sort. */
    for (size_t end = 1; end < count; end++) {
        for (size_t i = end; i > 0 && cursor.hashes[i - 1] == cursor.hashes[i] &&
                             keyed_compare(&cursor, i - 1, &cursor, i) > 0;
             i--) {
            uint32_t row = cursor.rows[i];
            cursor.rows[i] = cursor.rows[i - 1];
            cursor.rows[i - 1] = row;
        }
    }
    return cursor;
}

void keyed_free_cursor(struct keyed_cursor *cursor)
{
    free(cursor->hashes);
    free(cursor->rows);
}
