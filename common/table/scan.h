/* The reader's fast path, in scan.c and convert.c: converts a block of lines on all threads. It
 * takes only rows that need nothing learned or said, and defers every other line to the table
 * reader. */
#ifndef TABLE_SCAN_H
#define TABLE_SCAN_H

#include "simd/decimals.h"
#include "table/layout.h"
#include "text/value.h"

enum { SCAN_PIECES = 16, SCAN_PIECE_BYTES = 16 << 10 };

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

/* Fills values[rows.count][plan->count], and sets failed[r] where it cannot. */
void convert_rows(const struct scan_plan *plan, struct plain_rows rows, double *values,
                  bool *failed);

/* The same for one row that is already split. Returns whether it could. */
bool convert_fields(const struct scan_plan *plan, const struct field *fields, double *values);

struct scan_piece {
    _Alignas(64) const char *text;
    size_t size, lines;
    uint32_t *starts;   /* of each line, and of the one after the last */
    uint32_t *deferred; /* line numbers, rising, and then `lines` */
    double *values;     /* a row for each line that is not deferred */
    size_t capacity, value_capacity;
    struct fields fields;
};

/* A zeroed scan is ready for use. */
struct scan {
    const struct scan_plan *plan;
    size_t count, size; /* its pieces, and their bytes */
    struct scan_piece pieces[SCAN_PIECES];
};

/* Starts to scan whole lines from `text` on, about `max_bytes` bytes and none beyond `end`. It
 * stops before a very long line, and so may take none. Until pool_finish, neither the text nor the
 * plan may change. */
void scan_start(struct scan *scan, struct scan_plan *plan, const char *text, const char *end,
                size_t max_bytes);

/* The text of a finished scan now lies here. */
void scan_move(struct scan *scan, const char *text);

void scan_free(struct scan *scan);

#endif
