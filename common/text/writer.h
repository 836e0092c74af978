/* The one writer of tables. Each function adds a field and a tab to the writer's text, and
 * writer_end_row turns the last tab into a line end. Whole rows take their final form as they are
 * written out: padded on a terminal, or in another --output-format. */
#ifndef TEXT_WRITER_H
#define TEXT_WRITER_H

#include "cli/options.h"
#include "text/export.h"
#include "text/format.h"
#include "text/missing.h"

enum header_style { HEADER_COMMENT, HEADER_PLAIN, HEADER_NONE };
enum { REPORT_DIGITS = 6, STREAM_DIGITS = 9 };

/* The options of every command that writes a table. */
struct writer_config {
    int format; /* an output_format */
    int header; /* a header_style */
    long digits;
    bool digits_given;
    bool one_column; /* no tab shows the separator, so any other in a label needs quotes */
};
struct option_group writer_options(struct writer_config *config);

/* One with only a `config` gathers rows, on any thread, for writer_send. */
struct writer {
    const struct writer_config *config;
    struct buffer text; /* not yet written */
    const char *path;   /* NULL for stdout */
    int descriptor;
    bool is_padded;          /* its columns are lined up, for a terminal */
    size_t *widths, columns; /* of the padded columns, which only ever widen */
    struct exporter exporter;
};

/* Starts a table in a file, or on stdout if `path` is NULL or "-". */
struct writer writer_open(const struct writer_config *config, const char *path);

/* Text of our own, as it is; tabs part it into fields. "NA" is a missing value. */
void writer_word(struct writer *out, const char *text);

/* A label or a name, after `prefix`; in double quotes if it would not read back otherwise. */
void writer_prefixed(struct writer *out, const char *prefix, const char *text);
void writer_label(struct writer *out, const char *text);

/* The name of an input column; without one, "column" and its number. */
void writer_column_name(struct writer *out, const char *name, size_t column);

/* A field of the input, with the same meaning. Its column has these words for a missing value, and
 * this decimal mark, which is 0 if it is in doubt. */
void writer_field(struct writer *out, struct field field, const struct missing *missing, char mark);

/* A field as a label: a number gets its usual spelling, unless it has zeros in front.
 * With `comma`, it may have a decimal one. */
void writer_foreign_label(struct writer *out, struct field field, bool comma);

/* Fields that another writer of the same configuration has made. */
void writer_copy(struct writer *out, const char *fields, size_t length);

/* With this many significant digits, whatever the configuration says. */
void writer_digits(struct writer *out, double x, int digits);

void writer_count(struct writer *out, double count);
void writer_exact(struct writer *out, double x);

static inline void writer_number(struct writer *out, double x)
{
    format_number(&out->text, x, (int)out->config->digits);
    out->text.data[out->text.length++] = '\t';
}

/* A NaN among them is a missing value. */
static inline void writer_numbers(struct writer *out, const double *x, size_t count)
{
    format_fields(&out->text, x, count, (int)out->config->digits);
}

static inline void writer_end_row(struct writer *out)
{
    out->text.data[out->text.length - 1] = '\n';
}

/* Ends the row that is all of `out` as the header, in the chosen style. */
void writer_end_header(struct writer *out);

/* The same for a table that has no header as tab-separated text. The other formats need names. */
void writer_end_hidden_header(struct writer *out);

/* Parts two curves by the blank lines that gnuplot wants, where the table is one for gnuplot. */
void writer_end_block(struct writer *out);

/* Writes out what has gathered if it is much, unless it waits to be padded. For long reports, once
 * nothing can fail any more. */
void writer_relieve(struct writer *out);

/* Writes the rows that have gathered, which must be whole. */
void writer_flush(struct writer *out);

/* Takes over the rows that `rows` has gathered. The next flush writes them at the latest. */
void writer_send(struct writer *out, struct writer *rows);

/* Writes the rest of the rows, and ends the table. */
void writer_close(struct writer *out);

#endif
