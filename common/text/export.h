/* Turns the writer's rows into CSV, Markdown or JSON. In those rows a field in double quotes is
 * text, and any other is a number, a missing value or a word of our own. The first has the names.
 * A label is written so that another program reads the same text, and never runs it. */
#ifndef TEXT_EXPORT_H
#define TEXT_EXPORT_H

#include "base/buffer.h"
#include "text/dict.h"

enum output_format { OUTPUT_TSV, OUTPUT_CSV, OUTPUT_MARKDOWN, OUTPUT_JSON };

struct exporter {
    /* Set by the caller. */
    enum output_format format; /* not OUTPUT_TSV */
    bool row_by_row;           /* a row's line is complete before the next row comes */

    size_t rows, columns; /* so far, with the header; and in the header */
    struct dict keys;     /* JSON's, by column, as they are written */
    struct buffer text;   /* of the present field */
    bool noted;           /* that a label could not be written as it is */
};

/* Adds the rows, which are whole lines, to `out`. */
void export_rows(struct exporter *exporter, const char *rows, struct buffer *out);

/* Adds what ends the table, and frees the rest. */
void export_end(struct exporter *exporter, struct buffer *out);

/* Whether our reader would take a field that starts with this text for something else: a comment,
 * a missing value, a summary row, a rule under the header or a byte-order mark. */
bool escape_looks_special(const char *text);

/* Whether a spreadsheet would run the text. In CSV it then gets an apostrophe in front. */
bool escape_looks_like_formula(const char *text);

/* One of the usual words for a missing value, or empty. */
bool escape_looks_missing(const char *text);

/* `prefix` and `text` in double quotes, with quotes doubled and spaces for tabs and line ends. */
void escape_quoted(struct buffer *out, const char *prefix, const char *text);

#endif
