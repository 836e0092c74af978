/* Decides which line of a sample names the columns, and how sure that is. */
#ifndef TABLE_HEADER_H
#define TABLE_HEADER_H

#include "table/hints.h"
#include "table/sample.h"

/* That a line is the header. Doubt either way must reach the user. */
enum confidence {
    HEADER_NO,
    HEADER_POSSIBLE, /* taken as data, with a warning */
    HEADER_DOUBTFUL, /* taken as the header, with a warning */
    HEADER_LIKELY,   /* the same, with a note */
    HEADER_CLEAR,
    HEADER_NAMED, /* by the user */
};

struct header {
    enum confidence confidence;
    const char *line;     /* NULL if there is none */
    struct fields fields; /* the names; release them with free(at) */
    bool is_comment;
    bool is_short;    /* the first column has no name */
    bool is_unique;   /* its names are unlikely to be a row too */
    size_t titles;    /* the records above the table */
    size_t first_row; /* the first record of data */
};

struct header header_detect(const struct sample *sample, const struct table_hints *hints);

#endif
