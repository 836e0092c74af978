/* Numbers as people format them: "$1,200.50", "1.200,5 €", "(¥300)", "12%", "3+", "<0.5". */
#ifndef TEXT_AMOUNT_H
#define TEXT_AMOUNT_H

#include <stdbool.h>
#include <stddef.h>

enum amount_trait {
    AMOUNT_DOLLAR = 1 << 0,
    AMOUNT_EURO = 1 << 1,
    AMOUNT_POUND = 1 << 2,
    AMOUNT_YEN = 1 << 3,
    AMOUNT_PERCENT = 1 << 4,
    AMOUNT_CAPPED = 1 << 5,
    AMOUNT_GROUPED = 1 << 6,       /* has thousands marks, whichever mark is the decimal one */
    AMOUNT_UNCLEAR_POINT = 1 << 7, /* as in 1.200 */
    AMOUNT_UNCLEAR_COMMA = 1 << 8, /* as in 1,200 */

    AMOUNT_CURRENCY = AMOUNT_DOLLAR | AMOUNT_EURO | AMOUNT_POUND | AMOUNT_YEN,
    AMOUNT_UNIT = AMOUNT_CURRENCY | AMOUNT_PERCENT,
    AMOUNT_UNCLEAR = AMOUNT_UNCLEAR_POINT | AMOUNT_UNCLEAR_COMMA,
};

struct amount {
    double with_point, with_comma; /* its value under each decimal mark; they differ if unclear */
    char mark;                     /* the decimal mark, if only one is possible; else 0 */
    unsigned traits;
};

/* Whether the text, blanks around it aside, is an amount. Every finite plain number is one. */
bool amount_parse(const char *text, size_t length, struct amount *amount);

static inline double amount_value(const struct amount *amount, char decimal_mark)
{
    return decimal_mark == ',' ? amount->with_comma : amount->with_point;
}

#endif
