/* Converts the fields of rows that need nothing learned or said, a column at a time. It changes
 * nothing but the values, so any thread may do it. */
#ifndef TABLE_CONVERT_H
#define TABLE_CONVERT_H

#include "simd/decimals.h"
#include "table/layout.h"
#include "text/value.h"

/* Neighbouring fields that are read alike, and whose values are neighbours too. */
struct field_span {
    uint32_t field, place, count;
    char decimal_mark; /* of their plain numbers, or 0 */
    bool numbers;      /* are what most of them hold; if not, the span is one field */
};

/* What to take from each row. */
struct scan_plan {
    struct layout layout;
    struct value_rules rules;
    struct value_reader *readers; /* one for each place in a row */
    size_t count;

    /* From convert_prepare, which must be called again after the readers have changed. */
    struct field_span *spans;
    size_t span_count;
    const struct decimal_kernels *kernels;
};

void convert_prepare(struct scan_plan *plan);

/* Rows whose fields are whole between delimiters, apart from blanks. Field f of row r ends at the
 * position ends[r * period + f], and starts behind the one before that. */
struct plain_rows {
    const char *text;
    const uint32_t *ends;
    size_t count, period;
};

/* In place of a new label that the row before has too. That row is deferred, or has this mark. */
#define CONVERT_REPEATED (-2.0)

/* Fills values[rows.count][plan->count], and sets failed[r] where it cannot. */
void convert_rows(const struct scan_plan *plan, struct plain_rows rows, double *values,
                  bool *failed);

/* The same for one row that is already split. Returns whether it could. */
bool convert_fields(const struct scan_plan *plan, const struct field *fields, double *values);

#endif
