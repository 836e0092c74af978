/* The reader's fast path: converts a block of lines on all threads. It takes only rows that need
 * nothing learned or said, and defers every other line to the table reader. */
#ifndef TABLE_SCAN_H
#define TABLE_SCAN_H

#include "table/convert.h"

enum { SCAN_PIECES = 16, SCAN_PIECE_BYTES = 16 << 10 };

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
