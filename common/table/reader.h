/* The state that the files behind table.h share, and nobody else. The way of a row:
 *
 * 1. input.c reads whole lines.
 * 2. layout.c finds the format, the separator and the header in a sample of them. bind.c then asks
 *    the command which columns it wants, and gives each a value_reader (text/value.h).
 * 3. record.c reads the first rows one by one, and the value readers learn their labels.
 * 4. scan.c and convert.c read blocks of later rows on all threads. They change no value reader, so
 *    they defer each line that needs one to learn, or needs a message, to record.c.
 * 5. table.c hands out the rows of both in order. */
#ifndef TABLE_READER_H
#define TABLE_READER_H

#include "base/message.h"
#include "table/scan.h"

/* The first rows go one by one and blocks then grow, so that the scan finds the labels known. */
enum { FIRST_LINES = 200, MAX_BLOCK_BYTES = SCAN_PIECES * SCAN_PIECE_BYTES };

/* Skipped lines that may have been meant as rows, for a warning at the end. */
struct skipped {
    uint64_t count;
    uint64_t pending; /* they count only if a row follows in the same file */
    const char *file; /* of the first */
    uint64_t line;
};

static inline void skipped_confirm(struct skipped *skipped)
{
    skipped->count += skipped->pending;
    skipped->pending = 0;
}

struct table_reader {
    struct input input;
    struct scan_plan plan;
    struct names first_names;       /* of the first layout */
    size_t file;                    /* the present one, from 1 */
    size_t layouts;                 /* bound so far, the present one included */
    bool same_file;                 /* the present layout is not the first of its file */
    bool same_names, related_names; /* its names are the first layout's; some of them are */

    struct scan scans[2];
    struct scan *scan, *ahead; /* the block in hand, and the one that other threads are scanning */
    struct scan_piece *piece;  /* the one in hand, or NULL while records are read one by one */
    const uint32_t *deferred;  /* its next deferred line */
    uint64_t piece_line;       /* the lines before it */
    size_t block_bytes;
    uint64_t serial_lines; /* to be read one by one before the next block is scanned */

    const struct sample *sample; /* during `bind` */
    char separator;              /* that the user gave, or 0 */
    bool bound, any_rows;
    bool at_header, at_data; /* what the next record is known to be */
    bool scan_is_stale;      /* a column is no longer read as it was */
    bool warned_mark, warned_quote, noted_spelling;
    struct skipped comments, empty_rows;

    /* The last record that record_read took. */
    const char *record;
    size_t length;
    uint64_t line;
    struct fields fields;
    uint64_t split_line; /* the line that `fields` belong to */
    double *values;
    char problem[MESSAGE_SIZE];
};

#endif
