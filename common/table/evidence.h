/* What speaks for and against a line being the header of the rows under it. */
#ifndef TABLE_EVIDENCE_H
#define TABLE_EVIDENCE_H

#include "table/hints.h"
#include "table/sample.h"

/* Most are counts of the line's fields. A word is a field that is no number and not missing; a
 * value is a word that comes again in its column. */
struct evidence {
    size_t rows; /* under the line */

    size_t asked, usual; /* such names, which are not values */
    size_t values, asked_values;
    size_t above_numbers; /* words above a column of mostly numbers */
    size_t above_codes;   /* words without a digit, above a column with one in every field */
    size_t among_codes;   /* words with a digit, above such a column */

    size_t numbers;
    double first_number;
    bool counting;         /* the numbers are whole, and go up by 1 */
    double fraction_share; /* of the numbers under them, those with a decimal mark; if counting */

    bool could_be_names; /* no field is missing, repeated or a fraction, but for an empty first */
};

struct evidence evidence_gather(const struct sample *sample, const struct fields *line,
                                size_t first_row, const struct table_hints *hints);

enum novelty {
    NOVELTY_NONE,    /* a field of the line is somewhere in the rows */
    NOVELTY_NEW,     /* none is */
    NOVELTY_STRIKING /* none is, though the rows' fields repeat */
};

enum novelty evidence_novelty(const struct sample *sample, const struct fields *line,
                              size_t first_row);

#endif
