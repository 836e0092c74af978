#include "text/number.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

const double number_tens[23] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

#define FOUR_FIVES(first) (first), 5 * (first), 25 * (first), 125 * (first)
const uint64_t number_fives[28] = {
    FOUR_FIVES(1L),
    FOUR_FIVES(625L),
    FOUR_FIVES(390625L),
    FOUR_FIVES(244140625L),
    FOUR_FIVES(152587890625L),
    FOUR_FIVES(95367431640625L),
    FOUR_FIVES(59604644775390625L),
};

/* mantissa * 10^exponent, unless there were more digits than the mantissa holds. */
struct decimal {
    uint64_t mantissa;
    long exponent;
    size_t digits;
    bool too_long;
};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static const char *read_digits(const char *at, const char *end, struct decimal *decimal)
{
    for (; at < end && is_digit(*at); at++, decimal->digits++) {
        decimal->too_long |= decimal->mantissa >= UINT64_MAX / 10;
        decimal->mantissa = decimal->mantissa * 10 + (uint64_t)(*at - '0');
    }
    return at;
}

/* Whether the rest of the text is an exponent. */
static bool read_exponent(const char *at, const char *end, struct decimal *decimal)
{
    struct decimal power = {0};
    if ((*at++ | ' ') != 'e' || at == end)
        return false;
    bool negative = *at == '-';
    if (read_digits(at + (negative || *at == '+'), end, &power) != end || !power.digits)
        return false;
    decimal->too_long |= power.too_long || power.mantissa > 9999;
    if (!decimal->too_long)
        decimal->exponent += negative ? -(long)power.mantissa : (long)power.mantissa;
    return true;
}

/* mantissa / 10^places by a division of integers. The quotient has 62 bits or more, and its last
 * one records a remainder, so the conversion to double rounds as the true value would. */
static double divide_exactly(uint64_t mantissa, int places)
{
    int up = __builtin_clzll(mantissa), down = __builtin_clzll(number_fives[places]);
    uint128 dividend = (uint128)(mantissa << up) << 62;
    uint64_t divisor = number_fives[places] << down, quotient = (uint64_t)(dividend / divisor);
    quotient |= (uint128)quotient * divisor != dividend;
    return (double)(int64_t)quotient * bits_to_double((uint64_t)(961 + down - up - places) << 52);
}

static bool convert_exactly(struct decimal decimal, double *value)
{
    long places = labs(decimal.exponent);
    if (decimal.too_long)
        return false;
    if (decimal.mantissa <= UINT64_C(1) << 53 && places < (long)COUNT(number_tens)) {
        double mantissa = (double)decimal.mantissa, power = number_tens[places];
        *value = decimal.exponent < 0 ? mantissa / power : mantissa * power;
        return true;
    }
    if (!decimal.mantissa || decimal.exponent > 0 || places >= (long)COUNT(number_fives))
        return false;
    *value = divide_exactly(decimal.mantissa, (int)places);
    return true;
}

static double convert_with_libc(const char *text, size_t length)
{
    char *copy = duplicate_text(text, length), *comma = strchr(copy, ',');
    if (comma)
        *comma = '.';
    double value = strtod(copy, NULL);
    free(copy);
    return value;
}

static bool is_infinity(const char *text, size_t length)
{
    return (length == 3 || length == 8) && !strncasecmp(text, "infinity", length);
}

bool number_parse(const char *text, size_t length, bool comma, double *value)
{
    if (!length)
        return false;
    const char *end = text + length, *start = text + (*text == '-' || *text == '+');
    struct decimal decimal = {0};
    const char *at = read_digits(start, end, &decimal);
    if (at < end && (*at == '.' || (comma && *at == ','))) {
        const char *point = at;
        at = read_digits(point + 1, end, &decimal);
        decimal.exponent = point + 1 - at;
    }

    double size = INFINITY;
    if (!is_infinity(start, (size_t)(end - start))) {
        if (!decimal.digits || (at < end && !read_exponent(at, end, &decimal)))
            return false;
        if (!convert_exactly(decimal, &size))
            size = convert_with_libc(start, (size_t)(end - start));
    }
    *value = *text == '-' ? -size : size;
    return true;
}
