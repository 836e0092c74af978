/* The reader's fast path: converts a block of lines on all threads. It takes only rows that need
 * nothing learned or said, and defers every other line to the table reader. */
#ifndef TEXT_SCAN_H
#define TEXT_SCAN_H

#include "text/layout.h"
#include "text/value.h"

enum { SCAN_PIECES = 32, SCAN_PIECE_BYTES = 16 << 10 };

/* What to take from each row. */
struct scan_plan {
    struct layout layout;
    struct value_rules rules;
    struct value_reader *readers;
    size_t count;
};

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
    struct scan_piece pieces[SCAN_PIECES];
    size_t count;
};

/* Scans whole lines from `text` on, about `bytes` of them and none beyond `end`. It stops before a
 * very long line, and so may take none. */
void scan_block(struct scan *scan, const struct scan_plan *plan, const char *text, const char *end,
                size_t bytes);

void scan_free(struct scan *scan);

#endif
