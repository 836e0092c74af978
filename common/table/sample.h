/* The first lines of a table, cut into records and fields by one dialect. */
#ifndef TABLE_SAMPLE_H
#define TABLE_SAMPLE_H

#include "table/input.h"
#include "table/profile.h"
#include "text/names.h"

enum { SAMPLE_LINES = 100 };

#define ROW_DATES "date"

/* What a command knows about its table before it looks. Zeroed hints say nothing. */
struct table_hints {
    /* The header */
    bool present, absent;
    struct names asked; /* names that the user or a model gave */
    struct names usual; /* names that such a table often has; they may well be values instead */
    bool matrix;        /* a square of counts: any header may be one field short */
    bool only_numbers;  /* a row of text cannot be data */

    /* The fields */
    bool dated_rows;      /* row names that are dates are a column, named ROW_DATES */
    size_t least_width;   /* that the command needs: so many fields count, even if empty */
    bool one_column;      /* is enough for the command */
    bool one_phrase;      /* under its one name, a line is one value, such as "74 bhp" or a date */
    char never_separator; /* nor a decimal mark in a label */
    struct missing missing;

    /* Rows of bare separators, which are otherwise skipped like blank lines */
    bool row_for_row;     /* they are counted in a warning, or kept if the table is line-buffered */
    bool keep_empty_rows; /* they are rows of missing values */

    /* The format */
    bool other_formats; /* ARFF and LIBSVM are read, not refused */
    bool libsvm;        /* is expected: a line may lack its label or its pairs */
};

struct record {
    const char *text, *end; /* up to its line end */
    const char *comment;    /* the '#' line directly above, or NULL */
    struct fields fields;
    size_t filled;    /* fields up to the last that is not empty */
    size_t not_empty; /* fields */
    size_t quoted;    /* fields */
    bool has_number;
    bool underlined, spaced; /* a rule, or a blank line, follows */
};

/* The lines point into the input, and last until that reads again. */
struct sample {
    const char *start, *end;
    bool complete;   /* the input ends there */
    bool empty_rows; /* lines of bare separators are records */

    /* If not NULL, the comments from `rows_start` on are records where they fit this profile. */
    const struct profile *profile;
    const char *rows_start;

    struct dialect dialect;
    struct record records[SAMPLE_LINES];
    struct fields comment_fields; /* of the comment that may be the header */
    size_t count;
    size_t width; /* the commonest */

    /* Records of another width above the table: titles, settings or a short header. */
    size_t leading;

    size_t misfits; /* other records of another width */
    size_t quoted;  /* fields in all the records */
    char rival;     /* another separator that would do as well, or 0 */
};

/* Reads on until the input holds `lines` lines that are not blank or comments, or fewer if they are
 * very long, and returns them uncut. Only blank lines at the start are consumed, and comments there
 * that would fill the sample. */
struct sample sample_gather(struct input *input, size_t lines, struct dialect dialect);

/* Cuts the lines, anew if they were cut before. */
void sample_cut(struct sample *sample, struct dialect dialect);

/* The decimal mark that the records suggest, or 0. */
char sample_decimal_mark(const struct sample *sample);

/* Whether the record has the sample's width, apart from empty fields. */
bool sample_fits(const struct sample *sample, const struct record *record);

/* Of the records from `first` up to `end` that have this width or more. Release it
 * with free(at). */
struct profile sample_profile(const struct sample *sample, size_t first, size_t end, size_t width,
                              const struct missing *missing);

/* How new the fields of a line are to the records from `first_row` on. */
enum novelty {
    NOVELTY_NONE,    /* a field of the line is somewhere in the rows */
    NOVELTY_NEW,     /* none is */
    NOVELTY_STRIKING /* none is, though the rows' fields repeat */
};

enum novelty sample_novelty(const struct sample *sample, const struct fields *line,
                            size_t first_row);

/* Frees the records; the lines can be cut again. */
void sample_free(struct sample *sample);

#endif
