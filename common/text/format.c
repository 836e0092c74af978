#include "text/format.h"

#include "base/bits.h"
#include "base/memory.h"
#include "text/number.h"

#include <math.h>
#include <stdio.h>

/* The longest number, and the slack that copies of a fixed size need. */
enum { ROOM = 64 };

enum { QUICK_DIGITS = 9, BATCH = 16 };

/* digits * 10^(exponent - count + 1), where `digits` has exactly `count` of them. */
struct rounded {
    uint64_t digits;
    int exponent;
};

static uint64_t ten_to(int power)
{
    return number_fives[power] << power;
}

/* The decimal exponent of a positive x, or one less: the binary one times log10(2). */
static ALWAYS_INLINE int least_exponent(double x)
{
    return (((int)(bits_of(x) >> 52) - 1023) * 78913) >> 18;
}

/* x * 10^places, as a number with `shift` bits behind its point. Its whole part has as many digits
 * as were asked for. */
struct scaled {
    uint128 value;
    int shift, places, exponent;
};

/* For a positive x. False where 128-bit integers are too small. */
static ALWAYS_INLINE bool scale_exactly(double x, int count, struct scaled *result)
{
    int binary = (int)(bits_of(x) >> 52) - 1023;
    uint64_t mantissa = (bits_of(x) & ((UINT64_C(1) << 52) - 1)) | UINT64_C(1) << 52;
    for (int exponent = least_exponent(x);; exponent++) {
        int places = count - 1 - exponent, shift = 52 - binary - places;
        if (places < 0 || places >= (int)COUNT(number_fives) || shift < 1 || shift > 127)
            return false;
        *result =
            (struct scaled){(uint128)mantissa * number_fives[places], shift, places, exponent};
        if ((uint64_t)(result->value >> shift) < ten_to(count))
            return true;
    }
}

/* Rounding may have carried into a further digit. */
static ALWAYS_INLINE struct rounded with_count(uint64_t digits, int exponent, int count)
{
    return digits < ten_to(count) ? (struct rounded){digits, exponent}
                                  : (struct rounded){digits / 10, exponent + 1};
}

/* Rounds a positive x. Ties go to the even digit. */
static ALWAYS_INLINE bool round_exactly(double x, int count, struct rounded *result)
{
    struct scaled scaled;
    if (!scale_exactly(x, count, &scaled))
        return false;
    uint64_t digits = (uint64_t)(scaled.value >> scaled.shift);
    uint128 rest = scaled.value << (128 - scaled.shift);
    digits += (rest | (digits & 1)) > (uint128)1 << 127;
    *result = with_count(digits, scaled.exponent, count);
    return true;
}

/* The same for a few digits, by one product of doubles. False if that is too near a tie. */
static ALWAYS_INLINE bool round_quickly(double x, int count, struct rounded *result)
{
    int exponent = least_exponent(x), places = count - 1 - exponent;
    if (count > QUICK_DIGITS || places < 1 || places >= (int)COUNT(number_tens))
        return false;
    int more = x * number_tens[places] >= number_tens[count];
    double scaled = x * number_tens[places - more], whole = scaled + 0x1p52 - 0x1p52;
    *result = (struct rounded){(uint64_t)(int64_t)whole, exponent + more};
    return fabs(scaled - whole) < 0.499 && whole < number_tens[count];
}

/* The eight digits of a value below 10^8, a byte each, by halving three times. */
static ALWAYS_INLINE uint64_t unpack_digits(uint64_t value)
{
    uint64_t fours = value / 10000 | value % 10000 << 32;
    uint64_t high = (fours * 10486 >> 20) & 0x0000007f0000007f;
    uint64_t twos = high | (fours - 100 * high) << 16;
    uint64_t tens = (twos * 103 >> 10) & 0x000f000f000f000f;
    return tens | (twos - 10 * tens) << 8;
}

/* The first digit, and up to 16 more in two words; `length` leaves out the zeros at the end. */
struct characters {
    char first;
    uint64_t rest[2];
    int length;
};

static ALWAYS_INLINE struct characters to_characters(uint64_t digits, int count)
{
    uint64_t nine = digits * ten_to(MAX(9 - count, 0)), low = 0;
    if (count > 9) {
        uint64_t all = digits * ten_to(17 - count);
        nine = all / 100000000;
        low = unpack_digits(all % 100000000);
    }
    uint64_t high = unpack_digits(nine % 100000000);
    int length = low ? 17 - __builtin_clzll(low) / 8 : high ? 9 - __builtin_clzll(high) / 8 : 1;
    return (struct characters){
        (char)('0' + nine / 100000000), {high | EVERY_BYTE('0'), low | EVERY_BYTE('0')}, length};
}

static ALWAYS_INLINE void put_rest(char *at, struct characters text)
{
    memcpy(at, &text.rest[0], 8);
    memcpy(at + 8, &text.rest[1], 8);
}

/* Places the point as %g does, and returns the end. */
static ALWAYS_INLINE char *lay_out(char *at, double x, struct characters text, int exponent,
                                   int count)
{
    *at = '-';
    at += bits_of(x) >> 63;
    if (exponent < 0 && exponent >= -4) {
        memcpy(at, "0.00000", 8);
        at += 1 - exponent;
        *at = text.first;
        put_rest(at + 1, text);
        return at + text.length;
    }
    bool scientific = exponent < 0 || exponent >= count;
    int whole = scientific ? 1 : exponent + 1;
    *at = text.first;
    put_rest(at + 1, text);
    uint128 fraction = ((uint128)text.rest[1] << 64 | text.rest[0]) >> (8 * (whole - 1) & 127);
    memcpy(at + whole + 1, &fraction, sizeof fraction);
    at[whole] = '.';
    at += text.length > whole ? text.length + 1 : whole;
    if (scientific) {
        int size = exponent < 0 ? -exponent : exponent;
        *at++ = 'e';
        *at++ = exponent < 0 ? '-' : '+';
        *at++ = (char)('0' + size / 10);
        *at++ = (char)('0' + size % 10);
    }
    return at;
}

static ALWAYS_INLINE bool round_to(double x, int count, struct rounded *result)
{
    *result = (struct rounded){0, 0};
    return x == 0 || round_quickly(fabs(x), count, result) || round_exactly(fabs(x), count, result);
}

void format_number(struct buffer *out, double x, int digits)
{
    char *at = buffer_room(out, ROOM);
    struct rounded number;
    if (round_to(x, digits, &number))
        at = lay_out(at, x, to_characters(number.digits, digits), number.exponent, digits);
    else
        at += snprintf(at, ROOM, "%.*g", digits, isnan(x) ? fabs(x) : x);
    out->length = (size_t)(at - out->data);
}

/* Each stage is a long chain of steps. In a loop of its own, the processor can work on several
 * numbers at once. */
static void format_batch(struct buffer *out, const double *x, size_t count, int digits)
{
    struct rounded numbers[BATCH];
    struct characters texts[BATCH];
    bool rounded = true;
    for (size_t i = 0; i < count; i++)
        rounded &= round_to(x[i], digits, &numbers[i]);
    for (size_t i = 0; i < count && !rounded; i++) {
        if (isnan(x[i]))
            buffer_add_text(out, "NA");
        else
            format_number(out, x[i], digits);
        buffer_add_byte(out, '\t');
    }
    if (!rounded)
        return;
    for (size_t i = 0; i < count; i++)
        texts[i] = to_characters(numbers[i].digits, digits);
    char *at = buffer_room(out, count * ROOM);
    for (size_t i = 0; i < count; i++) {
        at = lay_out(at, x[i], texts[i], numbers[i].exponent, digits);
        *at++ = '\t';
    }
    out->length = (size_t)(at - out->data);
}

void format_fields(struct buffer *out, const double *x, size_t count, int digits)
{
    for (size_t i = 0; i < count; i += BATCH)
        format_batch(out, x + i, MIN(count - i, BATCH), digits);
}

/* Prints x, and takes it back unless it reads as x again in the given precision. */
static bool try_digits(struct buffer *out, double x, int digits, bool single)
{
    size_t start = out->length;
    double back;
    format_number(out, x, digits);
    if (number_parse(out->data + start, out->length - start, false, &back) &&
        (single ? (float)back : back) == x)
        return true;
    out->length = start;
    return false;
}

/* Rounds a number of 17 digits to a multiple of `unit`. Returns whether that is at most half of its
 * last bit away, so that it reads as the same number again. */
static ALWAYS_INLINE bool round_off(struct scaled scaled, uint64_t unit, uint64_t *digits)
{
    int shift = scaled.shift & 63; /* it is that small, and the compiler gains from knowing it */
    uint64_t one = UINT64_C(1) << shift, whole = (uint64_t)(scaled.value >> shift);
    uint128 step = (uint128)unit * one;
    uint128 below = (uint128)(whole % unit) * one + ((uint64_t)scaled.value & (one - 1));
    uint64_t up = (2 * below | (whole / unit & 1)) > step, reach = number_fives[scaled.places] / 2;
    *digits = (whole / unit + up) * unit;
    return (below <= reach) | (step - below <= reach);
}

/* Takes the fewest of 15, 16 and 17 digits that are enough. The choice is hard to predict, so all
 * three are rounded. Returns false for a number that is too large or too small, and for a power of
 * 2, which is nearer to one neighbour than to the other. */
static bool print_shortest(struct buffer *out, double x)
{
    struct scaled scaled;
    if (bits_of(x) << 12 == 0 || !scale_exactly(fabs(x), FORMAT_MAX_DIGITS, &scaled))
        return false;
    uint64_t digits[3];
    round_off(scaled, 1, &digits[0]);
    int dropped = round_off(scaled, 10, &digits[1]) + round_off(scaled, 100, &digits[2]);
    struct rounded number = with_count(digits[dropped], scaled.exponent, FORMAT_MAX_DIGITS);
    char *end = lay_out(buffer_room(out, ROOM), x, to_characters(number.digits, FORMAT_MAX_DIGITS),
                        number.exponent, FORMAT_MAX_DIGITS - dropped);
    out->length = (size_t)(end - out->data);
    return true;
}

void format_exact(struct buffer *out, double x)
{
    if (fabs(x) >= 1e15 && fabs(x) < 1e21 && x == floor(x)) {
        char *at = buffer_room(out, ROOM);
        out->length += (size_t)snprintf(at, ROOM, "%.0f", x);
        return;
    }
    if (print_shortest(out, x))
        return;
    for (int digits = 15; digits < FORMAT_MAX_DIGITS; digits++)
        if (try_digits(out, x, digits, false))
            return;
    format_number(out, x, FORMAT_MAX_DIGITS);
}

void format_float(struct buffer *out, float x)
{
    if (!try_digits(out, x, 6, true))
        format_number(out, x, 9);
}

void format_count(struct buffer *out, double x)
{
    if (x == floor(x))
        format_exact(out, x);
    else
        format_number(out, x, 15);
}
