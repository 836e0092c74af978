/* Decimal text to double, correctly rounded and whatever the locale. */
#ifndef TEXT_NUMBER_H
#define TEXT_NUMBER_H

#include "simd/bytes.h"

#include <stdbool.h>
#include <stddef.h>

extern const double number_tens[23];    /* the powers of ten that a double holds exactly */
extern const uint64_t number_fives[28]; /* the powers of five below 2^63 */

/* Whether the whole text is a number: ".28", "3504.", "+1", "1e-3", "inf"; not "nan" and not
 * hexadecimal. With `comma`, a comma may stand for the point. */
bool number_parse(const char *text, size_t length, bool comma, double *value);

/* Up to four digits, the whole of most counts and pixels. */
static ALWAYS_INLINE bool number_parse_small(const char *end, size_t length, double *value)
{
    uint32_t digits;
    memcpy(&digits, end - sizeof digits, sizeof digits);
    digits = (digits ^ 0x30303030) & UINT32_MAX << (32 - 8 * length);
    *value = (int32_t)((digits * (1 + (10 << 8)) >> 8 & 0x00ff00ff) * (1 + (100 << 16)) >> 16);
    return !(((digits + 0x76767676) | digits) & 0x80808080);
}

/* The common forms, "-123" and "-1.25" up to 15 bytes, with no branch on a digit, the point or the
 * sign. The digits and the power of ten are both exact, so one division rounds correctly. False
 * says only that number_parse must decide. The 17 bytes before the end must be readable. */
static ALWAYS_INLINE bool number_parse_short(const char *text, size_t length, unsigned char point,
                                             double *value)
{
    const char *end = text + length;
    if (length - 1 < 4 && number_parse_small(end, length, value))
        return true;
    uint64_t negative = *text == '-';
    if (length - 1 >= 15)
        return false;

    bytes last = bytes_load(end - 16);
    uint64_t points = bytes_mask((bytes)(last == point) & bytes_last(length));
    size_t pointed = points != 0, after = (size_t)__builtin_clzll(points << 48 | UINT64_C(1) << 47);
    bytes kept = bytes_last(after), closed = (last & kept) | (bytes_load(end - 17) & ~kept);
    bytes digits = (closed - '0') & bytes_last(length - negative - pointed);
    double divisor = bits_to_double(bits_of(number_tens[after & 15]) | negative << 63);
    *value = (double)(int64_t)bytes_decimal(digits) / divisor;
    return !bytes_mask((bytes)(digits > 9)) && length > negative + pointed;
}

static ALWAYS_INLINE bool number_parse_quickly(const char *text, size_t length, double *value)
{
    return number_parse_short(text, length, '.', value);
}

#endif
