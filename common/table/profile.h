/* What the first rows of a table hold in each field. Other lines are compared with that, to tell
 * rows from names, units, comments and totals. */
#ifndef TABLE_PROFILE_H
#define TABLE_PROFILE_H

#include "table/fields.h"
#include "text/missing.h"
#include "text/notation.h"

struct field_profile {
    size_t numbers, words;
    size_t stamps; /* they start with a digit but are no numbers, as dates do */
    bool has_fractions;
    double sum, largest; /* of the numbers, and of their sizes */
    struct notation notation;
    char mark; /* the decimal one; '.' for text, and 0 if it is in doubt */
};

struct profile {
    struct field_profile *at; /* [width], with the row names */
    size_t width, rows;
    const struct missing *missing;
    char decimal_mark; /* of the table, or 0 */
    bool has_total;    /* some row starts with a word such as Total */
    bool complete;     /* it has every row of the file, except any totals */
};

/* Adds a row that has at least the profile's width. */
void profile_add(struct profile *profile, const struct fields *row);

/* Sets each `mark`, after the last row. */
void profile_decide_marks(struct profile *profile, bool comma_table);

/* How a line compares with the rows. A column is typed if it holds numbers or dates, and
 * no words. */
struct likeness {
    size_t typed;    /* such columns */
    size_t fitting;  /* the line's numbers and dates in them */
    size_t clashing; /* its words in them */
    size_t others;   /* its values in the other columns */
};

struct likeness profile_compare(const struct profile *profile, const struct fields *line);

/* Whether the line, taken alone, looks like the units or questions of the columns. */
bool profile_is_caption(const struct profile *profile, const struct fields *line);

/* Whether a line that starts with # is a row, such as "#sale,3". It is split into `fields`. */
bool profile_takes_comment(const struct profile *profile, const char *line, struct dialect dialect,
                           struct fields *fields);

enum { MAX_FOOTNOTES = 3 }; /* lines, below a row of totals */

/* Whether a field is such as "Sum:" or "Total sales". */
bool profile_names_total(struct field field);

/* Whether a line has no number, or starts with a word such as Average. */
bool profile_is_footnote(const struct fields *line);

/* Whether the last row of a file holds the totals of the others, which are about so many. */
bool profile_is_total(const struct profile *profile, const struct fields *row, uint64_t others);

#endif
