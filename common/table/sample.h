/* The first lines of a table, and how they look when cut by one separator. */
#ifndef TABLE_SAMPLE_H
#define TABLE_SAMPLE_H

#include "table/fields.h"
#include "table/input.h"

enum { SAMPLE_LINES = 100 };

/* The first name in the header of a confusion matrix. */
#define MATRIX_CORNER "truth\\prediction"
#define PERCENT_CORNER "truth\\prediction%"

struct record {
    const char *text;
    const char *comment; /* the '#' line directly above, or NULL */
    size_t width;
    size_t filled;    /* fields up to the last that is not empty */
    size_t not_empty; /* fields */
    bool has_number, all_quoted;
};

struct sample {
    const char *start, *end;
    char separator;
    struct record records[SAMPLE_LINES];
    size_t count;
    size_t width;   /* the commonest */
    size_t leading; /* records above the table: titles, and perhaps a short header */
    size_t misfits; /* other records of another width */
};

/* Reads on until the input holds `lines` lines that are not blank or comments, and returns their
 * end. Blank lines and comments at the start are consumed, but for one directly above the rest. */
const char *sample_gather(struct input *input, size_t lines);

void sample_cut(struct sample *sample, const char *start, const char *end, char separator);

/* Splits a line of the sample. Quotes that stay open give no fields. */
void sample_split(const struct sample *sample, const char *line, struct fields *fields);

/* Whether `line` opens a new table of the kind that `header` opened: both start with the same
 * "#name", with a matrix's corner, or with the names truth and prediction. */
bool sample_same_opening(const char *header, const char *line);

#endif
