/* Number conversion against strtod and printf, on seeded random values. */
#include "check.h"
#include "text/format.h"
#include "text/number.h"

#include <stdio.h>

enum { TRIES = 100000, MARGIN = 32 };

static struct random draws = {2};

static void check_parse(const char *text)
{
    char padded[512];
    size_t length = strlen(text);
    double expected = strtod(text, NULL), got;
    memset(padded, '7', sizeof padded);
    memcpy(padded + MARGIN, text, length + 1);
    padded[MARGIN + length] = '\t';
    CHECK(number_parse(padded + MARGIN, length, false, &got) && bits_of(got) == bits_of(expected),
          "parsing %s", text);
    CHECK(!number_parse_quickly(padded + MARGIN, length, &got) || bits_of(got) == bits_of(expected),
          "parsing %s quickly", text);
}

static void check_format(double x, int digits)
{
    static struct buffer out;
    char expected[64];
    snprintf(expected, sizeof expected, "%.*g", digits, x);
    out.length = 0;
    format_number(&out, x, digits);
    CHECK(!strcmp(buffer_text(&out), expected), "printed %s, not %s", out.data, expected);
    check_parse(expected);
    out.length = 0;
    format_exact(&out, x);
    CHECK(strtod(buffer_text(&out), NULL) == x, "%s does not read back", out.data);
    out.length = 0;
    format_float(&out, (float)x);
    CHECK((float)strtod(buffer_text(&out), NULL) == (float)x, "%s does not read back", out.data);
}

/* Any bits, an everyday size, or a tie between two decimals. */
static double random_double(void)
{
    double x = bits_to_double(random_next(&draws));
    switch (random_below(&draws, 3)) {
    case 0:
        return isnan(x) ? 0 : x;
    case 1:
        return ldexp(random_uniform(&draws) - 0.5, (int)random_below(&draws, 100) - 60);
    default:
        return ldexp((double)random_below(&draws, 100000), -(int)random_below(&draws, 12));
    }
}

static void check_random_digits(void)
{
    char text[80], *at = text;
    size_t whole = random_below(&draws, 12), decimals = random_below(&draws, 22) + !whole;
    if (random_below(&draws, 2))
        *at++ = random_below(&draws, 4) ? '-' : '+';
    for (size_t i = 0; i < whole + decimals; i++) {
        if (i == whole)
            *at++ = '.';
        *at++ = (char)('0' + random_below(&draws, 10));
    }
    *at = '\0';
    if (!random_below(&draws, 4))
        snprintf(at, 16, "e%d", (int)random_below(&draws, 80) - 40);
    check_parse(text);
}

int main(void)
{
    static const char *const hard[] = {"9007199254740993",
                                       "9007199254740992.5",
                                       "3504.",
                                       ".28",
                                       "2.2250738585072011e-308",
                                       "4.9e-324",
                                       "1e400",
                                       "-0",
                                       "inf",
                                       "1.7976931348623158e308",
                                       "0e999999999999",
                                       "1e23"};
    static const char *const refused[] = {"",      "-",   ".",   "1e",  "1e+", "0x10",  "nan",
                                          "1.2.3", "1,5", "1 2", "--1", "e5",  "1_000", "infx"};
    double value;
    for (size_t i = 0; i < COUNT(hard); i++)
        check_parse(hard[i]);
    for (size_t i = 0; i < COUNT(refused); i++)
        CHECK(!number_parse(refused[i], strlen(refused[i]), false, &value), "took %s", refused[i]);
    CHECK(number_parse("-1,25", 5, true, &value) && value == -1.25, "a decimal comma");
    for (int i = 0; i < TRIES; i++) {
        check_format(random_double(), 1 + (int)random_below(&draws, FORMAT_MAX_DIGITS));
        check_random_digits();
    }
}
