#include "table/stream.h"

#include "base/memory.h"
#include "base/message.h"

#include <stdlib.h>

/* With this many parts, the other threads still have work while the reader renders one. */
enum { PARTS_PER_THREAD = 4 };

/* On a terminal, the rows of one flush are aligned together. */
enum { PARTS_PER_FLUSH = 8 };

static void render(void *context, size_t index)
{
    struct stream *stream = context;
    stream->render(stream->context, &stream->parts[index]);
}

static void write_part(struct stream *stream, struct stream_part *part)
{
    stream->out->exporter.row_by_row = stream->at_once;
    writer_send(stream->out, &part->out);
    if (++stream->written % PARTS_PER_FLUSH == 0)
        writer_flush(stream->out);
    part->rows = part->queued.text.length = 0;
}

/* Moves on to the oldest part, and writes it. */
static void next_part(struct stream *stream)
{
    stream->filling = (stream->filling + 1) % stream->part_count;
    struct stream_part *part = &stream->parts[stream->filling];
    if (!part->rows)
        return;
    pool_await(&part->call);
    write_part(stream, part);
}

/* For die(). The functions below switch it off while they run, because a stream that has failed in
 * the middle of a part cannot go on. */
static void save_rows(void *stream)
{
    stream_flush(stream);
}

void stream_end_part(struct stream *stream)
{
    struct stream_part *part = &stream->parts[stream->filling];
    message_before_dying(NULL, NULL);
    if (stream->seal)
        stream->seal(stream->context, part);
    pool_enqueue(&part->call);
    next_part(stream);
    message_before_dying(save_rows, stream);
}

/* The last rows are rendered here, so that a short table or a single row wakes no other thread. */
void stream_flush(struct stream *stream)
{
    message_before_dying(NULL, NULL);
    size_t filling = stream->filling;
    struct stream_part *last = &stream->parts[filling];
    if (last->rows && stream->seal)
        stream->seal(stream->context, last);
    if (last->rows)
        render(stream, filling);
    for (size_t i = 1; i < stream->part_count; i++)
        next_part(stream);
    stream->filling = filling;
    if (last->rows)
        write_part(stream, last);
    if (stream->written)
        writer_flush(stream->out);
    stream->written = 0;
    message_before_dying(save_rows, stream);
}

void stream_reshape(struct stream *stream, size_t width, size_t part_rows)
{
    stream_flush(stream);
    stream->width = width;
    stream->part_rows = MAX(part_rows, 1);
    stream->filling = 0;
    stream->part_count = MIN(1 + PARTS_PER_THREAD * (pool_threads() - 1), STREAM_PARTS);
    for (size_t i = 0; i < stream->part_count; i++) {
        free(stream->parts[i].values);
        stream->parts[i].values =
            allocate(stream->part_rows * width + STREAM_OVERREAD, sizeof(double));
        stream->parts[i].index = i;
        stream->parts[i].call = (struct pool_call){render, stream, i};
        stream->parts[i].queued.config = stream->parts[i].out.config = stream->out->config;
    }
}
