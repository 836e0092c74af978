/* Decides which line of a sample names the columns. */
#ifndef TABLE_HEADER_H
#define TABLE_HEADER_H

#include "table/sample.h"
#include "text/missing.h"
#include "text/names.h"

/* What the command knows before it looks. */
struct header_hints {
    bool present, absent;
    bool matrix;        /* a square of counts: any header may be one field short */
    bool only_numbers;  /* a row of text cannot be data */
    size_t least_width; /* up to which empty fields at the end of every line are columns */
    struct names asked;
    struct missing missing;
};

struct header {
    const char *line;     /* NULL if there is none */
    struct fields fields; /* the names */
    bool is_short;        /* the first column has no name */
    bool doubtful;        /* the line could be data */
    size_t titles;        /* the records above the table */
    size_t first_row;     /* the first record of data */
    bool certain;         /* its names are unlikely to be data too */
    bool overlooked;      /* there is none, but the first row of one column looks like one */
};

/* Release the result with free(fields.at). */
struct header header_find(const struct sample *sample, const struct header_hints *hints);

#endif
