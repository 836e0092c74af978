/* Number conversion against strtod and printf, on seeded random values. */
#include "check.h"
#include "simd/decimals.h"
#include "text/format.h"
#include "text/number.h"

#include <stdio.h>

enum { TRIES = 100000, MARGIN = 32, MAX_LENGTH = 48, MAX_SERIES = 300 };

static struct random draws = {2};

/* The vectors may refuse any field, but never give a wrong value. Returns how many they took. */
static size_t check_series(char (*texts)[MAX_LENGTH], size_t count)
{
    static char line[MARGIN + MAX_SERIES * MAX_LENGTH + MARGIN];
    uint32_t ends[1 + MAX_SERIES] = {MARGIN - 1};
    double values[MAX_SERIES];
    size_t taken = 0;
    memset(line, '7', MARGIN);
    for (size_t i = 0; i < count; i++)
        ends[i + 1] = ends[i] + (uint32_t)snprintf(line + ends[i] + 1, MAX_LENGTH, "%s,", texts[i]);
    struct field_series series = {.text = line,
                                  .ends = ends + 1,
                                  .values = values,
                                  .count = count,
                                  .end_stride = 1,
                                  .value_stride = 1};
    bool all = decimal_kernels()->convert(&series, '.');
    for (size_t i = 0; i < count; i++) {
        char *end;
        double expected = strtod(texts[i], &end);
        CHECK(isnan(values[i]) ||
                  (bits_of(values[i]) == bits_of(expected) && end > texts[i] && !*end),
              "the vectors made %.17g of \"%s\"", values[i], texts[i]);
        taken += !isnan(values[i]);
    }
    CHECK(all == (taken == count), "the vectors took %zu of %zu", taken, count);
    return taken;
}

/* A series as a program writes it, in which a byte is sometimes changed. */
static void check_vectors(void)
{
    static char texts[MAX_SERIES][MAX_LENGTH];
    size_t count = 1 + random_below(&draws, MAX_SERIES), damaged = 0;
    int digits = 1 + (int)random_below(&draws, 19), reach = 1 + (int)random_below(&draws, 40);
    bool fixed = digits < 10 && random_below(&draws, 2);
    for (size_t i = 0; i < count; i++) {
        double x = ldexp(random_uniform(&draws) - 0.5,
                         reach - (int)random_below(&draws, 2 * (size_t)reach));
        int length = snprintf(texts[i], MAX_LENGTH, fixed ? "%.*f" : "%.*g", digits, x);
        if (!random_below(&draws, 16)) {
            texts[i][random_below(&draws, (size_t)length)] =
                ".-+eE /:09\xb0"[random_below(&draws, 11)];
            damaged++;
        }
    }
    size_t taken = check_series(texts, count);
    CHECK(taken + damaged + 1 + count / 8 >= count, "the vectors refused %zu of %zu such as %s",
          count - taken, count, *texts);
}

/* Small whole numbers, among which a few are longer, empty or damaged. */
static void check_counts(void)
{
    static char texts[MAX_SERIES][MAX_LENGTH];
    static const char *const others[] = {"12345", "-7", "0.5",  " 42", "",
                                         "1/2",   "9:", "\xb0", "7e"};
    enum { OTHER_NUMBERS = 4 }; /* the first so many of them */
    size_t count = 1 + random_below(&draws, MAX_SERIES), bad = 0;
    for (size_t i = 0; i < count; i++) {
        size_t other = random_below(&draws, 100 * COUNT(others));
        int number = (int)random_below(&draws, 10000) >> random_below(&draws, 14);
        snprintf(texts[i], MAX_LENGTH, "%d", number);
        if (other < COUNT(others))
            snprintf(texts[i], MAX_LENGTH, "%s", others[other]);
        bad += other >= OTHER_NUMBERS && other < COUNT(others);
    }
    CHECK(check_series(texts, count) == count - bad, "the vectors refused a small number");
}

/* Any length that fits 16 bytes, with the point in any place. One field is made of any bytes that
 * a number can have, or that are their neighbours. */
static void check_short(void)
{
    static char texts[MAX_SERIES][MAX_LENGTH];
    size_t count = 1 + random_below(&draws, 24), odd = random_below(&draws, count);
    for (size_t i = 0; i < count; i++) {
        size_t length = random_below(&draws, i == odd ? 18 : 13) + (i == odd ? 0 : 2);
        for (size_t at = 0; at < length; at++)
            texts[i][at] = "0123456789999.-/:"[random_below(&draws, i == odd ? 17 : 10)];
        texts[i][length] = '\0';
        if (i != odd && random_below(&draws, 4))
            texts[i][random_below(&draws, length)] = '.';
        if (i != odd && length > 2 && random_below(&draws, 2))
            texts[i][0] = '-';
    }
    CHECK(check_series(texts, count) + 1 >= count, "the vectors refused a short number");
}

/* The longest of each part, and one digit more. */
static void check_parts(void)
{
    static char taken[][MAX_LENGTH] = {"12345678",
                                       "-1234567.5",
                                       "12345678.25",
                                       "123456789012345",
                                       "1700000000.123",
                                       "0.123456789012345678901234",
                                       ".5",
                                       "-5.",
                                       " 7",
                                       "-0",
                                       "1.5E+03",
                                       "2e-99"};
    static char refused[][MAX_LENGTH] = {"00000000000000001",
                                         "0.1234567890123456789012345",
                                         "",
                                         "-",
                                         ".",
                                         "-.",
                                         "e-05",
                                         "1.2.3",
                                         "1e-055"};
    CHECK(check_series(taken, COUNT(taken)) == COUNT(taken), "the vectors refused a plain number");
    CHECK(check_series(refused, COUNT(refused)) == 0, "the vectors took too much");
    for (size_t i = 0; i < COUNT(taken); i++)
        CHECK(check_series(taken + i, 1) == 1, "the vectors refused %s alone", taken[i]);
}

/* Whole numbers, and the halves between them, where doubles are 1 apart or nearly so. */
static void check_ties(void)
{
    static char texts[MAX_SERIES][MAX_LENGTH];
    static const char *const endings[] = {".5",      ".25",  ".75",  ".500001",
                                          ".499999", ".125", "5e-01"};
    for (size_t i = 0; i < MAX_SERIES; i++)
        snprintf(texts[i], MAX_LENGTH, "%.0f%s", ldexp(random_uniform(&draws), 54 - (int)(i % 4)),
                 endings[random_below(&draws, COUNT(endings))]);
    check_series(texts, MAX_SERIES);
}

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
    for (digits = 15; snprintf(expected, sizeof expected, "%.*g", digits, x); digits++)
        if (digits == 17 || strtod(expected, NULL) == x)
            break;
    CHECK(fabs(x) >= 1e15 || !strcmp(out.data, expected), "printed %s, not %s", out.data, expected);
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

static void check_fields(int digits)
{
    static struct buffer out;
    enum { MOST = 40, SIZE = 32 };
    char expected[MOST * SIZE] = "", *at = expected;
    double x[MOST];
    size_t count = random_below(&draws, MOST);
    bool everyday = random_below(&draws, 2);
    for (size_t i = 0; i < count; i++) {
        x[i] = everyday                  ? 2000 * random_uniform(&draws) - 1000
               : random_below(&draws, 9) ? random_double()
                                         : NAN;
        at += isnan(x[i]) ? snprintf(at, SIZE, "NA\t") : snprintf(at, SIZE, "%.*g\t", digits, x[i]);
    }
    out.length = 0;
    format_fields(&out, x, count, digits);
    CHECK(!strcmp(buffer_text(&out), expected), "printed %s, not %s", out.data, expected);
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
    for (int i = 0; i < TRIES / MAX_SERIES; i++)
        check_fields(1 + (int)random_below(&draws, FORMAT_MAX_DIGITS));
    if (decimal_kernels()->convert)
        check_parts();
    for (int i = 0; i < TRIES / MAX_SERIES && decimal_kernels()->convert; i++) {
        check_vectors();
        check_counts();
        for (int j = 0; j < 100; j++)
            check_short();
        check_ties();
    }
}
