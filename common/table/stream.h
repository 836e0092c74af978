/* Answers a table row for row. The reader's thread queues each row's values with any text that must
 * be copied. The queue is a ring of parts: any thread renders a full part while the reader fills
 * the next, and they are written in order. */
#ifndef TABLE_STREAM_H
#define TABLE_STREAM_H

#include "base/pool.h"
#include "text/writer.h"

#include <stdbool.h>
#include <string.h>

enum { STREAM_PARTS = POOL_MAX_QUEUED, STREAM_OVERREAD = 16 };

/* Some rows of the queue, for one thread. */
struct stream_part {
    _Alignas(64) size_t index; /* below STREAM_PARTS */
    size_t rows;
    double *values;       /* [rows][width], which can be read STREAM_OVERREAD beyond their end */
    struct writer queued; /* what the rows were queued with */
    struct writer out;
    struct pool_call call;
};

struct stream {
    /* Set by the command. */
    void (*render)(void *context, struct stream_part *part);

    /* Unless NULL, the reader's thread calls this first. It gives the part whatever else its rows
     * need that the reader is going to change. */
    void (*seal)(void *context, struct stream_part *part);

    void *context;
    struct writer *out; /* it may hold the header, which goes out with the first row */
    bool at_once;       /* every row is written before the next is read */

    size_t width, part_rows, filling;
    struct stream_part parts[STREAM_PARTS];
    size_t part_count; /* only the first so many are used */
    size_t written;    /* parts, since the last stream_flush */
};

/* Hands on the part that is being filled. If the ring is full, it waits for the oldest part and
 * writes it. */
void stream_end_part(struct stream *stream);

/* Renders and writes what is queued. That also happens if the reader dies. */
void stream_flush(struct stream *stream);

/* Flushes, and takes rows of this many values from now on, at most `part_rows` in a part. */
void stream_reshape(struct stream *stream, size_t width, size_t part_rows);

/* Where the next row's values and text go. */
static inline double *stream_values(struct stream *stream)
{
    struct stream_part *part = &stream->parts[stream->filling];
    return part->values + part->rows * stream->width;
}

static inline struct writer *stream_text(struct stream *stream)
{
    return &stream->parts[stream->filling].queued;
}

/* Ends a piece of the row's text. */
static inline void stream_end_text(struct stream *stream)
{
    buffer_add_byte(&stream_text(stream)->text, '\0');
}

/* Copies the next piece of text from *text to `out`. */
static inline void stream_copy_text(const char **text, struct writer *out)
{
    size_t length = **text ? strlen(*text) : 0;
    if (length)
        writer_copy(out, *text, length);
    *text += length + 1;
}

static inline void stream_end_row(struct stream *stream)
{
    struct stream_part *part = &stream->parts[stream->filling];
    bool full = ++part->rows == stream->part_rows || part->queued.text.length >> 20;
    if (stream->at_once)
        stream_flush(stream);
    else if (full)
        stream_end_part(stream);
}

#endif
