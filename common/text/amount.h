/* Numbers as people format them: "$1,200.50", "1.200,5 €", "(¥300)", "12%", "74 bhp", "3+", "<0.5".
 */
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

/* Whether it is more than a currency sign or a %. */
bool amount_unit_is_worded(const char *unit);

/* Whether two units are the same, apart from ASCII case, a plural's s and a final period. But mW is
 * not MW. */
bool amount_same_unit(const char *a, const char *b);

/* Whether the text is a length of time: 25:10 in minutes and seconds, 2:05:30.5, or 1 day, 2:05:30.
 */
bool amount_parse_duration(const char *text, size_t length, double *seconds);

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

/* How one column writes its numbers, and above all which mark is the decimal one. notation.c
 * decides it from a sample of the column, and holds every later amount against it. It starts
 * zeroed. */
struct notation {
    struct notation_hints hints;
    char mark;       /* the decimal mark in force */
    bool shown;      /* by some number of the column */
    bool mixed;      /* the other mark has been a decimal one too */
    bool doubtful;   /* numbers were read by a mark that nothing shows: the user must be told */
    unsigned traits; /* of the amounts read so far */
    unsigned sample_traits;

    char unit[UNIT_SIZE]; /* the first that was read, unless it is fixed */
    bool unit_is_fixed;   /* by the caller, even if it is "" */
    bool unit_is_worded;
    bool other_units; /* have been read too */
};

void notation_survey(struct notation *notation, const struct amount *amount);

/* Ends the survey. */
void notation_decide(struct notation *notation, struct notation_hints hints);

/* Whether the amount needs nothing to be learned or said. */
bool notation_knows(const struct notation *notation, const struct amount *amount);

/* Learns from an amount. Returns NULL or an error, and may
 * set `warning`. Both continue a sentence that starts with the amount. */
const char *notation_learn(struct notation *notation, const struct amount *amount,
                           const char **warning);

/* The amount's value by the column's decimal mark. In a column with a worded unit, an amount in
 * another one is missing: $5M is not 5 among thousands. */
double notation_value(const struct notation *notation, const struct amount *amount);

/* For a doubtful notation, a warning that follows the column's title. */
const char *notation_doubt(const struct notation *notation);

/* The decimal mark if the column has thousands marks, else 0. */
char notation_grouped_mark(const struct notation *notation);

#endif
