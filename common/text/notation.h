/* How one column writes its numbers, and above all which mark is the decimal one. It is decided
 * from a sample of the column, and every later amount is held against it. */
#ifndef TEXT_NOTATION_H
#define TEXT_NOTATION_H

#include "text/amount.h"

/* What suggests the decimal mark where the column does not show it. A mark is '.', ',' or 0. */
struct notation_hints {
    char table_mark;  /* that the rest of the table shows */
    char preset_mark; /* that the caller expects */
    bool comma_table; /* commas part the fields */
};

/* A zeroed notation is ready for notation_survey. */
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
