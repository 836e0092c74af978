/* The guesses that a layout is made of: the format, the separator and the header. Each says yes or
 * no, or leaves a doubt. A doubt must reach the user, with the option that decides it. */
#ifndef TABLE_GUESS_H
#define TABLE_GUESS_H

#include "table/layout.h"

/* Whether "@relation" comes next, after any blank lines and % comments. Nothing is consumed. */
bool arff_detect(struct input *input);

/* Consumes all up to the line "@data", fills in a zeroed layout, and samples the rows. */
void arff_start(struct layout *layout, struct sample *rows, struct input *input, size_t lines);

/* Whether the lines are a label and INDEX:VALUE pairs. If that is `expected`, either may be absent.
 */
bool libsvm_detect(const struct sample *sample, bool expected);

/* Cuts the sample by the separator that suits it best. One column is cut by tabs, so that blanks
 * and commas stay within its fields. A doubt is left in `rival`. */
void separator_detect(struct sample *sample, struct dialect dialect,
                      const struct table_hints *hints);

/* Whether the rows from `first` on, which were cut in several fields, could each be one: a label of
 * several words, or a number with a comma. */
bool separator_may_be_text(const struct sample *sample, size_t first,
                           const struct table_hints *hints);

/* Whether a line is the header. A doubt also says how the line is taken until the user decides. */
enum header_guess { HEADER_NO, DOUBT_AS_DATA, DOUBT_AS_HEADER, HEADER_YES };

struct header {
    enum header_guess guess;
    const char *line;     /* NULL if there is none */
    struct fields fields; /* the names, which belong to the sample */
    bool is_comment;
    bool is_named;    /* it holds a name that the command looks for */
    bool is_short;    /* the first column has no name */
    bool is_unique;   /* its names are unlikely to be a row too */
    size_t titles;    /* the records above the table */
    size_t first_row; /* the first record of data */
};

struct header header_detect(struct sample *sample, const struct table_hints *hints);

#endif
