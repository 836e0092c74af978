/* How a table is written: detected once, from its first lines, before any row is read. */
#ifndef TABLE_LAYOUT_H
#define TABLE_LAYOUT_H

#include "table/header.h"

struct layout {
    char separator;
    size_t width;       /* the columns, which do not include row names */
    size_t spare;       /* the empty fields that may end a line */
    bool row_names;     /* a field before the first column */
    char *header;       /* the line as written, with its line end; NULL if there is none */
    size_t header_size; /* without the line end */
    uint64_t signature; /* of its fields, if data is unlikely to share it; else 0 */
    struct names names;
};

/* Detects the layout from up to `lines` lines, and consumes what stands above the first row.
 * `separator` is 0 unless known. False if the input holds nothing but blank lines and comments. */
bool layout_detect(struct layout *layout, struct input *input, char separator, size_t lines,
                   const struct header_hints *hints);

/* Drops a record's stray empty fields, and tells whether it then has the table's width. */
bool layout_fit(const struct layout *layout, struct fields *fields);

/* Whether the line, of `length` bytes without its end, is the header once more. */
static inline bool layout_repeats_header(const struct layout *layout, const char *line,
                                         size_t length)
{
    return length == layout->header_size && layout->header && *line == *layout->header &&
           !memcmp(line, layout->header, length);
}

static inline bool layout_decimal_comma(const struct layout *layout)
{
    return layout->separator != ',';
}

void layout_free(struct layout *layout);

#endif
