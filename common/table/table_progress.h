/* What table.c and record.c share, and nobody else. */
#ifndef TABLE_TABLE_PROGRESS_H
#define TABLE_TABLE_PROGRESS_H

#include "table/table.h"

struct table_progress {
    struct scan scans[2];
    struct scan *scan,
        *ahead; /* the block in hand, and the next, which other threads are scanning */
    struct scan_piece *piece; /* the one in hand, or NULL while records are read one by one */
    const uint32_t *deferred; /* its next deferred line */
    uint64_t piece_line;      /* the lines before it */
    size_t block_bytes;
    uint64_t serial_lines; /* to be read one by one before the next block is scanned */

    char separator; /* that the user gave, or 0 */
    bool bound, at_header, any_rows, warned_comment, warned_comma, noted_spelling;

    /* The last record that record_read took. */
    const char *record;
    size_t length;
    uint64_t line;
    struct fields fields;
    uint64_t split_line; /* the line that `fields` belong to */
    double *values;
    char problem[MESSAGE_SIZE];
};

enum record_kind { RECORD_ROW, RECORD_SKIPPED, RECORD_HEADER };

/* Reads the record at the front of the input, whatever it holds. A new header is not consumed. */
enum record_kind record_read(struct table *table);

#endif
