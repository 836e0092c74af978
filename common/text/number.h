/* Decimal text to double, correctly rounded and whatever the locale. */
#ifndef TEXT_NUMBER_H
#define TEXT_NUMBER_H

#include "base/bits.h"

#include <stdbool.h>
#include <stddef.h>

extern const double number_tens[23];    /* the powers of ten that a double holds exactly */
extern const uint64_t number_fives[28]; /* the powers of five below 2^63 */

/* Whether the whole text is a number: ".28", "3504.", "+1", "1e-3", "inf"; not "nan" and not
 * hexadecimal. With `comma`, a comma may stand for the point. */
bool number_parse(const char *text, size_t length, bool comma, double *value);

/* The last `count` (1 to 8) bytes before `end`, less '0', with zeros before them. */
static ALWAYS_INLINE uint64_t number_digits_before(const char *end, size_t count)
{
    return (bits_load(end - 8) ^ EVERY_BYTE('0')) & UINT64_MAX << (64 - 8 * count);
}

/* The top bit is set in the first byte of `digits` that is above 9, and in none before it. */
static ALWAYS_INLINE uint64_t number_misfits(uint64_t digits)
{
    return ((digits + EVERY_BYTE(0x76)) | digits) & EVERY_BYTE(0x80);
}

/* The value of eight digits, by joining neighbours three times. */
static ALWAYS_INLINE uint64_t number_join(uint64_t digits)
{
    digits = (digits * (1 + (10 << 8)) >> 8) & 0x00ff00ff00ff00ff;
    digits = (digits * (1 + (100 << 16)) >> 16) & 0x0000ffff0000ffff;
    return digits * (1 + (UINT64_C(10000) << 32)) >> 32;
}

/* The common forms, with no branch on a digit or the sign: "-123" up to 8 digits, and "-1.25" up
 * to 15. False says only that number_parse must decide. The 16 bytes on either side of the text
 * must be readable. */
static ALWAYS_INLINE bool number_parse_quickly(const char *text, size_t length, double *value)
{
    const char *end = text + length;
    uint64_t negative = *text == '-';
    text += negative;
    length -= negative;

    if (length - 1 < 8) {
        uint64_t digits = number_digits_before(end, length);
        if (!number_misfits(digits)) {
            *value = bits_to_double(bits_of((double)(int64_t)number_join(digits)) | negative << 63);
            return true;
        }
    }
    uint64_t head = bits_load(text) ^ EVERY_BYTE('0');
    size_t whole = (size_t)__builtin_ctzll(number_misfits(head) | UINT64_C(1) << 63) / 8;
    size_t decimals = length - whole - 1;
    if (text[whole] != '.' || whole == 0 || length > 16 || decimals - 1 >= 15)
        return false;

    uint64_t low = number_digits_before(end, decimals < 8 ? decimals : 8);
    uint64_t misfits = number_misfits(low), mantissa = number_join(low);
    if (decimals > 8) {
        uint64_t high = number_digits_before(end - 8, decimals - 8);
        misfits |= number_misfits(high);
        mantissa += number_join(high) * 100000000;
    }
    mantissa += number_join(head << (64 - 8 * whole)) * (number_fives[decimals] << decimals);
    double size = (double)(int64_t)mantissa / number_tens[decimals];
    *value = bits_to_double(bits_of(size) | negative << 63);
    return !misfits;
}

#endif
