/* Finds the decimal mark and the unit of a column of amounts. */
#ifndef TEXT_NOTATION_H
#define TEXT_NOTATION_H

#include "text/amount.h"

/* What suggests the decimal mark where the column does not show it. A mark is '.', ',' or 0. */
struct notation_hints {
    char table_mark;   /* that the rest of the table shows */
    char preset_mark;  /* that the caller expects */
    bool comma_table;  /* commas part the fields */
    bool has_decimals; /* the column is known to, so sizes prove nothing */
    bool old_rules;    /* of a model before format 4, which did not compare sizes */
};

/* How one column writes its numbers, and above all which mark is the decimal one. It is
 * decided from a sample of the column, and every later amount is held against it. It starts
 * zeroed. */
struct notation {
    struct notation_hints hints;
    char mark;       /* the decimal mark in force */
    bool shown;      /* by some number of the column */
    bool mixed;      /* the other mark has been a decimal one too */
    bool doubtful;   /* numbers were read by a mark that nothing shows: the user must be told */
    unsigned traits; /* of the amounts read so far */
    unsigned sample_traits;

    /* The sample's largest whole number, and its least one with an unclear mark, as a fraction. */
    double largest_whole, least_unclear;
    bool ends_in_zero; /* as the unclear 1.200 does */
    bool by_size;      /* the whole numbers have shown that the unclear marks are of thousands */

    char unit[UNIT_SIZE]; /* the first that was read, unless it is fixed */
    bool unit_is_fixed;   /* by the caller, even if it is "" */
    bool unit_is_worded;
    bool other_units; /* have been read too */
};

void notation_survey(struct notation *notation, const struct amount *amount);

/* Ends the survey. */
void notation_decide(struct notation *notation, struct notation_hints hints);

/* Whether the survey has met no mark, and nothing suggests one. It may then be taken up again. */
bool notation_is_open(const struct notation *notation);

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

#define NOTATION_BY_SIZE                                                                           \
    "has whole numbers below 1000 and no fractions, so a mark before three digits is taken as a "  \
    "thousands mark"

/* The decimal mark if the column has thousands marks, else 0. */
char notation_grouped_mark(const struct notation *notation);

#endif
