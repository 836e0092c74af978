/* Numbers as people format them: "$1,200.50", "1.200,5 €", "(¥300)", "12%", "3+", "<0.5". */
#ifndef TEXT_AMOUNT_H
#define TEXT_AMOUNT_H

#include <stdbool.h>
#include <stddef.h>

enum { UNIT_SIZE = 32 };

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

/* What suggests the decimal mark where the column does not show it. A mark is '.', ',' or 0. */
struct notation_hints {
    char table_mark;  /* that the rest of the table shows */
    char preset_mark; /* that the caller expects */
    bool comma_table; /* commas part the fields */
};

/* How one column writes its numbers, and above all which mark is the decimal one. It is decided
 * from a sample of the column, and every later amount is held against it. It starts zeroed. */
struct notation {
    struct notation_hints hints;
    char mark;       /* the decimal mark in force */
    bool shown;      /* by some number of the column */
    bool mixed;      /* the other mark has been a decimal one too */
    bool doubtful;   /* numbers were read by a mark that nothing shows: the user must be told */
    unsigned traits; /* of the amounts read so far */
    unsigned sample_traits;
};

void notation_survey(struct notation *notation, const struct amount *amount);

/* Ends the survey. */
void notation_decide(struct notation *notation, struct notation_hints hints);

/* Whether the amount needs nothing to be learned or said. */
bool notation_knows(const struct notation *notation, const struct amount *amount);

/* Learns from an amount, whose value is then that under `mark`. Returns NULL or an error, and may
 * set `warning`. Both continue a sentence that starts with the amount. */
const char *notation_learn(struct notation *notation, const struct amount *amount,
                           const char **warning);

/* The decimal mark if the column has thousands marks, else 0. */
char notation_grouped_mark(const struct notation *notation);

#endif
