/* Numbers as people format them: "$1,200.50", "1.200,5 €", "(¥300)", "12%", "74 bhp",
 * "3+", "<0.5". */
#ifndef TEXT_AMOUNT_H
#define TEXT_AMOUNT_H

#include <stdbool.h>
#include <stddef.h>

enum { UNIT_SIZE = 32 };

enum amount_trait {
    AMOUNT_CURRENCY = 1 << 0,    /* its unit is a currency sign alone */
    AMOUNT_WORDED = 1 << 1,      /* its unit is more than such a sign or a % */
    AMOUNT_NAMED = 1 << 2,       /* it is more likely a name: "Store 12" or S12 */
    AMOUNT_EITHER_MARK = 1 << 3, /* its unit is also used where the decimal mark is a comma */
    AMOUNT_CAPPED = 1 << 4,
    AMOUNT_GROUPED = 1 << 5,       /* has thousands marks, whichever mark is the decimal one */
    AMOUNT_UNCLEAR_POINT = 1 << 6, /* as in 1.200 */
    AMOUNT_UNCLEAR_COMMA = 1 << 7, /* as in 1,200 */

    AMOUNT_UNCLEAR = AMOUNT_UNCLEAR_POINT | AMOUNT_UNCLEAR_COMMA,
};

struct amount {
    double with_point, with_comma; /* its value under each decimal mark; they differ if unclear */
    char mark;                     /* the decimal mark, if only one is possible; else 0 */
    unsigned traits;
    char unit[UNIT_SIZE]; /* what stands before the number and after it, joined; or "" */
};

/* Whether the text, blanks around it aside, is an amount. Every finite plain number is one. */
bool amount_parse(const char *text, size_t length, struct amount *amount);

/* If the amount's unit is K, M or B, alone or beside a currency sign, multiplies it out and returns
 * that factor. Else it returns 0. */
double amount_apply_factor(struct amount *amount);

/* Whether it is more than a currency sign or a %. */
bool amount_unit_is_worded(const char *unit);

/* Whether two units are the same, apart from ASCII case, a plural's s and a final period. But mW is
 * not MW. */
bool amount_same_unit(const char *a, const char *b);

/* Whether the text is a length of time: 25:10 in minutes and seconds, 2:05:30.5, or 1
 * day, 2:05:30. */
bool amount_parse_duration(const char *text, size_t length, double *seconds);

static inline double amount_value(const struct amount *amount, char decimal_mark)
{
    return decimal_mark == ',' ? amount->with_comma : amount->with_point;
}

#endif
