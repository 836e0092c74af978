/* Converts the fields of rows that need nothing learned or said, a column at a time. It changes
 * nothing but the values, so any thread may do it. */
#ifndef TABLE_CONVERT_H
#define TABLE_CONVERT_H

#include "simd/decimals.h"
#include "text/value.h"

/* Neighbouring fields that are read alike, and whose values are neighbours too. */
struct span {
    uint32_t field, place, count;
    char decimal_mark; /* of their plain numbers, or 0 */
    bool numbers;      /* are what most of them hold; if not, the span is one field */
};

/* A zeroed converter is ready for convert_prepare. */
struct converter {
    const struct value_reader *readers; /* one for each place in a row */
    const struct value_rules *rules;
    size_t count;
    struct span *spans;
    size_t span_count;
    const struct decimal_kernels *kernels;
};

/* It must be called again after the readers have changed. */
void convert_prepare(struct converter *converter, const struct value_reader *readers, size_t count,
                     const struct value_rules *rules);

/* Rows whose fields are whole between delimiters, apart from blanks. Field f of row r ends at the
 * position ends[r * period + f], and starts behind the one before that. */
struct plain_rows {
    const char *text;
    const uint32_t *ends;
    size_t count, period;
};

/* Fills values[rows.count][converter->count], and sets failed[r] where it cannot. */
void convert_rows(const struct converter *converter, struct plain_rows rows, double *values,
                  bool *failed);

/* The same for one row that is already split. Returns whether it could. */
bool convert_fields(const struct converter *converter, const struct field *fields, double *values);

#endif
