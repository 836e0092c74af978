/* Characters, for the few places where bytes will not do: a terminal, and JSON. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct character {
    uint32_t code;
    uint32_t length; /* in bytes */
    bool valid;      /* else it is one byte that is not UTF-8, and `code` is its value */
};

/* The character at `text`, which is before `end`. */
static inline struct character utf8_decode(const char *text, const char *end)
{
    static const uint32_t min_code[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    uint32_t first = (unsigned char)*text;
    struct character byte = {first, 1, first < 0x80};
    uint32_t length = 2 + (first >= 0xe0) + (first >= 0xf0), code = first & (0x7fU >> length);
    if (first < 0xc0 || first >= 0xf8 || (size_t)(end - text) < length)
        return byte;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return byte;
        code = code << 6 | (text[i] & 0x3f);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    if (code < min_code[length] || code > 0x10ffff || surrogate)
        return byte;
    return (struct character){code, length, true};
}

static inline bool utf8_is_control(struct character character)
{
    return character.code < ' ' || (character.code >= 0x7f && character.code < 0xa0);
}

#endif
