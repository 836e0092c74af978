#include "text/writer.h"

#include "base/file.h"
#include "base/memory.h"
#include "text/labels.h"
#include "text/missing.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { MUCH = 1 << 18, GAP = 2 };

struct writer_settings writer_settings = {HEADER_COMMENT, REPORT_DIGITS};

const struct option writer_options[] = {
    {"output-header", 0, "comment|plain|none", "the line of names: after a #, bare, or left out",
     .choice = &writer_settings.header},
    {"digits", 0, "N", "significant digits", .integer = &writer_settings.digits, .least = 1,
     .most = FORMAT_MOST_DIGITS},
    {0},
};

void writer_word(struct buffer *out, const char *text)
{
    buffer_add_text(out, text);
    buffer_add_byte(out, '\t');
}

static bool reads_as_missing(const char *text)
{
    size_t length = strlen(text);
    for (const char *word = MISSING_USUAL ","; *word; word = strchr(word, ',') + 1)
        if (length == strcspn(word, ",") && !strncasecmp(word, text, length))
            return true;
    return length == 0;
}

static bool needs_quotes(const char *text, bool starts_field)
{
    size_t length = strlen(text);
    if (strpbrk(text, " \t\r\n\v\f\"") || (writer_settings.one_column && strpbrk(text, ",;")))
        return true;
    return starts_field &&
           (*text == '#' || reads_as_missing(text) || (*text == '[' && text[length - 1] == ']') ||
            !strncmp(text, "\xef\xbb\xbf", 3));
}

void writer_prefixed(struct buffer *out, const char *prefix, const char *text)
{
    bool quoted = needs_quotes(text, !*prefix);
    if (quoted)
        buffer_add_byte(out, '"');
    buffer_add_text(out, prefix);
    if (!quoted) {
        writer_word(out, text);
        return;
    }
    for (; *text; text++) {
        if (*text == '"')
            buffer_add_byte(out, '"');
        buffer_add_byte(out, (char)(strchr("\t\r\n", *text) ? ' ' : *text));
    }
    writer_word(out, "\"");
}

void writer_label(struct buffer *out, const char *text)
{
    writer_prefixed(out, "", text);
}

void writer_column_name(struct buffer *out, const char *name, size_t column)
{
    if (name) {
        writer_label(out, name);
        return;
    }
    buffer_add_text(out, "column");
    writer_count(out, (double)column + 1);
}

void writer_field(struct buffer *out, struct field field)
{
    static struct buffer scratch;
    const char *text = field_text(field, &scratch);
    if (!field.quoted && reads_as_missing(text))
        writer_word(out, *text ? text : "NA");
    else
        writer_label(out, text);
}

void writer_foreign_label(struct buffer *out, struct field field, bool comma)
{
    struct buffer text = {0};
    struct labels one = {0};
    size_t id = labels_add(&one, field_text(field, &text), comma);
    writer_label(out, labels_text(&one, id));
    labels_free(&one);
    buffer_free(&text);
}

void writer_count(struct buffer *out, double count)
{
    format_count(out, count);
    buffer_add_byte(out, '\t');
}

void writer_exact(struct buffer *out, double x)
{
    format_exact(out, x);
    buffer_add_byte(out, '\t');
}

void writer_end_header(struct buffer *out)
{
    writer_end_row(out);
    if (writer_settings.header == HEADER_NONE)
        out->length = 0;
    if (writer_settings.header != HEADER_COMMENT)
        return;
    buffer_room(out, 1);
    memmove(out->data + 1, out->data, out->length++);
    *out->data = '#';
}

void writer_relieve(struct buffer *out)
{
    if (out->length >= MUCH && !isatty(STDOUT_FILENO))
        file_write_stdout(out);
}

/* The bytes that continue a UTF-8 character take no room. */
static size_t shown_width(const char *text, size_t length)
{
    size_t width = 0;
    for (size_t i = 0; i < length; i++)
        width += (text[i] & 0xc0) != 0x80;
    return width;
}

static struct buffer pad(const char *table)
{
    struct buffer padded = {0};
    size_t *widths = NULL, columns = 0;
    for (int pass = 0; pass < 2; pass++) {
        size_t column = 0, length;
        for (const char *field = table; *field; field += length + 1) {
            size_t width = shown_width(field, length = strcspn(field, "\t\n"));
            if (column == columns) {
                widths = grow(widths, columns, sizeof *widths);
                widths[columns++] = 0;
            }
            widths[column] = MAX(widths[column], width);
            bool last = field[length] == '\n';
            if (pass == 1) {
                buffer_add(&padded, field, length + last);
                for (; !last && width < widths[column] + GAP; width++)
                    buffer_add_byte(&padded, ' ');
            }
            column = last ? 0 : column + 1;
        }
    }
    free(widths);
    return padded;
}

void writer_finish(struct buffer *out)
{
    if (isatty(STDOUT_FILENO)) {
        struct buffer padded = pad(buffer_text(out));
        buffer_free(out);
        *out = padded;
    }
    file_write_stdout(out);
    buffer_free(out);
}
