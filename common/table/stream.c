#include "table/stream.h"

#include "base/memory.h"
#include "base/pool.h"

#include <stdlib.h>

/* A thread's cache can hold so many queued values, and still has room for its work. */
enum { CACHED_VALUES = 1 << 15 };

static void render(void *context, size_t index)
{
    struct stream *stream = context;
    if (stream->parts[index].rows)
        stream->render(stream->context, &stream->parts[index]);
}

void stream_flush(struct stream *stream)
{
    bool any = stream->parts[0].rows;
    stream->out->exporter.row_by_row = stream->at_once;
    pool_run(render, stream, stream->filling + 1);
    for (struct stream_part *part = stream->parts; part <= stream->parts + stream->filling;
         part++) {
        if (part->rows)
            writer_send(stream->out, &part->out);
        part->rows = part->queued.text.length = 0;
    }
    stream->filling = 0;
    if (any)
        writer_flush(stream->out);
}

void stream_reshape(struct stream *stream, size_t width, size_t part_rows)
{
    stream_flush(stream);
    stream->width = width;
    stream->part_rows = MAX(part_rows, 1);
    size_t each = MAX(CACHED_VALUES / MAX(stream->part_rows * width, 1), 1);
    stream->part_count = MIN(each * pool_threads(), STREAM_PARTS);
    for (size_t i = 0; i < stream->part_count; i++) {
        free(stream->parts[i].values);
        stream->parts[i].values =
            allocate(stream->part_rows * width + STREAM_OVERREAD, sizeof(double));
        stream->parts[i].index = i;
        stream->parts[i].queued.config = stream->parts[i].out.config = stream->out->config;
    }
}
