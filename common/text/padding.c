#include "text/padding.h"

#include "base/memory.h"
#include "base/terminal.h"

#include <stdbool.h>
#include <string.h>

enum { GAP = 2, MIN_GAP = 1 };

static void widen(struct padding *padding, const char *rows)
{
    size_t column = 0, length;
    for (const char *field = rows; *field; field += length + 1) {
        size_t width = terminal_width(field, length = strcspn(field, "\t\n"));
        if (column == padding->columns) {
            padding->widths = grow(padding->widths, padding->columns, sizeof *padding->widths);
            padding->widths[padding->columns++] = padding->min_width;
        }
        padding->widths[column] = MAX(padding->widths[column], width);
        column = field[length] == '\n' ? 0 : column + 1;
    }
}

static size_t line_width(const struct padding *padding, size_t gap)
{
    size_t width = 0;
    for (size_t i = 0; i < padding->columns; i++)
        width += padding->widths[i] + (i ? gap : 0);
    return width;
}

void padding_apply(struct padding *padding, const char *rows, size_t max_width, struct buffer *out)
{
    widen(padding, rows);
    bool tight = line_width(padding, GAP) > max_width && line_width(padding, MIN_GAP) <= max_width;
    size_t gap = tight ? MIN_GAP : GAP, column = 0, length;
    for (const char *field = rows; *field; field += length + 1) {
        size_t width = terminal_width(field, length = strcspn(field, "\t\n"));
        bool last = field[length] == '\n';
        buffer_add(out, field, length + last);
        for (; !last && width < padding->widths[column] + gap; width++)
            buffer_add_byte(out, ' ');
        column = last ? 0 : column + 1;
    }
}
