/* How a table is written: detected once, from its first lines, before any row is read. */
#ifndef TABLE_LAYOUT_H
#define TABLE_LAYOUT_H

#include "table/arff.h"
#include "table/sample.h"

#include <strings.h>

struct layout {
    enum table_format format; /* as in the dialect */
    struct dialect dialect;
    size_t width;       /* the columns, which do not include row names */
    size_t spare;       /* the empty fields that may end a line */
    bool row_names;     /* a field before the first column */
    bool ruled;         /* lines of dashes are no rows */
    bool ragged;        /* a detected separator suits the sample badly */
    char *header;       /* as written, with its line end: in ARFF, all above the rows; or NULL */
    size_t header_size; /* without the line end */
    uint64_t signature; /* of its fields, if data is unlikely to share it; else 0 */
    struct names names;
    struct declaration *declarations; /* of each column, or NULL */
    struct profile profile;           /* of the first rows */
    bool aligned;              /* several of the first rows have more than one tab between fields */
    enum shift reported_shift; /* the worst that the user has been told of */
};

/* What detection starts from. */
struct layout_request {
    struct dialect dialect; /* its separator is 0 unless known */
    size_t lines;           /* in the sample */
    struct table_hints hints;
};

/* Cuts the input's next lines as layout_detect would for a plain table, but says nothing and
 * consumes no record. False if there is none. */
bool layout_sample(struct sample *sample, struct input *input,
                   const struct layout_request *request);

/* Detects the layout, says what is in doubt, and consumes what stands above the first row. The rows
 * from there on are left in `rows`, for the caller to free. False if there is no record. */
bool layout_detect(struct layout *layout, struct sample *rows, struct input *input,
                   const struct layout_request *request);

/* Drops a record's stray empty fields, which may shift the others, and tells whether it then has
 * the table's width. */
bool layout_fit(const struct layout *layout, struct fields *fields);

/* Whether the line, of `length` bytes without its end, is the header once more. */
static inline bool layout_repeats_header(const struct layout *layout, const char *line,
                                         size_t length)
{
    return length == layout->header_size && layout->header && *line == *layout->header &&
           !memcmp(line, layout->header, length);
}

/* Whether a line that has the look of a record is something else: a database's rule or count of
 * rows; in ARFF, a sparse row or the start of another file. */
static inline bool layout_line_is_special(const struct layout *layout, const char *line)
{
    if (layout->format == FORMAT_ARFF)
        return line[strspn(line, " \t")] == '{' || !strncasecmp(line, "@relation", 9);
    return layout->ruled && (lines_is_rule(line) || lines_is_row_count(line));
}

void layout_free(struct layout *layout);

#endif
