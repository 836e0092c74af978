/* Decides which line of a sample names the columns. */
#ifndef TABLE_HEADER_H
#define TABLE_HEADER_H

#include "table/sample.h"

/* Whether a line is the header. A doubt also says how the line is taken until the user decides. */
enum header_guess { HEADER_NO, DOUBT_AS_DATA, DOUBT_AS_HEADER, HEADER_YES };

struct header {
    enum header_guess guess;
    const char *line;     /* NULL if there is none */
    struct fields fields; /* the names, which belong to the sample */
    bool is_comment;
    bool may_be_row;  /* it is a comment that looks like a row */
    bool is_named;    /* it holds a name that the command looks for */
    bool is_short;    /* the first column has no name */
    bool is_unique;   /* its names are unlikely to be a row too */
    size_t titles;    /* the records above the table */
    size_t first_row; /* the first record of data; units may stand between it and the names */
};

struct header header_detect(struct sample *sample, const struct table_hints *hints);

#endif
