/* Some text for each row of a dataset, kept to be printed later. */
#ifndef DATA_ROW_TEXT_H
#define DATA_ROW_TEXT_H

#include "base/memory.h"
#include "text/writer.h"

/* A row's text is added to `all`, and then ended. */
struct row_text {
    struct writer all;
    size_t *ends, rows;
};

static inline void row_text_end(struct row_text *text)
{
    text->ends = grow(text->ends, text->rows, sizeof *text->ends);
    text->ends[text->rows++] = text->all.text.length;
}

static inline void row_text_copy(const struct row_text *text, size_t row, struct writer *out)
{
    size_t start = row ? text->ends[row - 1] : 0;
    writer_copy(out, text->all.text.data + start, text->ends[row] - start);
}

#endif
