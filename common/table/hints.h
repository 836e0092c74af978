/* What a command knows about its table before it looks. Zeroed hints say nothing. */
#ifndef TABLE_HINTS_H
#define TABLE_HINTS_H

#include "text/missing.h"
#include "text/names.h"

struct table_hints {
    /* The header */
    bool present, absent;
    struct names asked; /* names that the user or a model gave */
    struct names usual; /* names that such a table often has; they may well be values instead */
    bool matrix;        /* a square of counts: any header may be one field short */
    bool only_numbers;  /* a row of text cannot be data */

    /* The fields */
    size_t
        least_width; /* that the command needs; up to it, empty fields that end every line count */
    bool one_column; /* is enough for the command */
    char never_separator; /* nor a decimal mark in a label */
    struct missing missing;

    /* Rows of bare separators, which are otherwise skipped like blank lines */
    bool row_for_row;     /* they are counted in a warning, or kept if the table is line-buffered */
    bool keep_empty_rows; /* they are rows of missing values */

    /* The format */
    bool other_formats; /* ARFF and LIBSVM are read, not refused */
    bool libsvm;        /* is expected: a line may lack its label or its pairs */
};

#endif
