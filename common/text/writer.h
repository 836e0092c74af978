/* The one writer of tables. Each function adds a field and a tab to a buffer, and writer_end_row
 * turns the last tab into a line end. */
#ifndef TEXT_WRITER_H
#define TEXT_WRITER_H

#include "cli/options.h"
#include "text/fields.h"
#include "text/format.h"

enum header_style { HEADER_COMMENT, HEADER_PLAIN, HEADER_NONE };
enum { REPORT_DIGITS = 6, STREAM_DIGITS = 9 };

/* The options of every command that writes a table. */
struct writer_settings {
    int header;
    long digits;
    bool one_column; /* no tab shows the separator, so a comma or a semicolon needs quotes */
};
extern struct writer_settings writer_settings;
extern const struct option writer_options[];

/* Text of our own, as it is. */
void writer_word(struct buffer *out, const char *text);

/* A label or a name, after `prefix`; in double quotes if it would not read back otherwise. */
void writer_prefixed(struct buffer *out, const char *prefix, const char *text);
void writer_label(struct buffer *out, const char *text);

/* The name of an input column; without one, "column" and its number. */
void writer_column_name(struct buffer *out, const char *name, size_t column);

/* A field of the input, with the same meaning. */
void writer_field(struct buffer *out, struct field field);

/* A field as a label: a number gets its usual spelling. With `comma`, it may have a decimal one. */
void writer_foreign_label(struct buffer *out, struct field field, bool comma);

void writer_count(struct buffer *out, double count);
void writer_exact(struct buffer *out, double x);

static inline void writer_number(struct buffer *out, double x)
{
    format_number(out, x, (int)writer_settings.digits);
    out->data[out->length++] = '\t';
}

static inline void writer_end_row(struct buffer *out)
{
    out->data[out->length - 1] = '\n';
}

/* Ends the row that is all of `out` as the header, in the chosen style. */
void writer_end_header(struct buffer *out);

/* Writes out what has gathered if it is much, unless it waits to be padded. For long reports, once
 * nothing can fail any more. */
void writer_relieve(struct buffer *out);

/* Writes the rest of a report, in padded columns on a terminal, and frees the buffer. */
void writer_finish(struct buffer *out);

#endif
