/* Rows of tab-separated fields, lined up in columns for a terminal. */
#ifndef TEXT_PADDING_H
#define TEXT_PADDING_H

#include "base/buffer.h"

/* A zeroed one has seen no rows. Columns only ever widen. */
struct padding {
    size_t *widths, columns;
    size_t min_width; /* of every column */
};

/* Adds the rows, which are whole lines, to `out`. The gaps between columns narrow if that keeps
 * them within `max_width`. */
void padding_apply(struct padding *padding, const char *rows, size_t max_width, struct buffer *out);

#endif
