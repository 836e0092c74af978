/* Blanks and line ends. A line ends with LF, CRLF or CR. */
#ifndef TEXT_LINE_H
#define TEXT_LINE_H

#include <stdbool.h>

static inline bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline const char *line_end(const char *at)
{
    while (!is_line_end(*at))
        at++;
    return at;
}

/* The start of the line after the one that ends at `end`. */
static inline const char *line_after(const char *end)
{
    return end + 1 + (end[0] == '\r' && end[1] == '\n');
}

/* The line without a UTF-8 byte-order mark. */
static inline const char *line_unmarked(const char *line)
{
    return line[0] == '\xef' && line[1] == '\xbb' && line[2] == '\xbf' ? line + 3 : line;
}

#endif
