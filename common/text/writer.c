#include "text/writer.h"

#include "base/file.h"
#include "base/memory.h"
#include "text/labels.h"
#include "text/missing.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { FLUSH_BYTES = 1 << 18, GAP = 2 };

struct option_group writer_options(struct writer_config *config)
{
    const struct option options[] = {
        {"output-header", 0, "comment|plain|none",
         "the line of names: after a #, bare, or left out", .choice = &config->header},
        {"digits", 0, "N", "significant digits", .integer = &config->digits, .min = 1,
         .max = FORMAT_MAX_DIGITS},
        {0},
    };
    return options_group("Output", options);
}

struct writer writer_open(const struct writer_config *config, const char *path)
{
    int descriptor = path ? file_create(path) : STDOUT_FILENO;
    return (struct writer){.config = config, .path = path, .descriptor = descriptor};
}

void writer_word(struct writer *out, const char *text)
{
    buffer_add_text(&out->text, text);
    buffer_add_byte(&out->text, '\t');
}

static bool reads_as_missing(const char *text)
{
    size_t length = strlen(text);
    for (const char *word = DEFAULT_MISSING ","; *word; word = strchr(word, ',') + 1)
        if (length == strcspn(word, ",") && !strncasecmp(word, text, length))
            return true;
    return length == 0;
}

static bool needs_quotes(const char *text, bool starts_field, bool one_column)
{
    size_t length = strlen(text);
    if (strpbrk(text, " \t\r\n\v\f\"") || (one_column && strpbrk(text, ",;")))
        return true;
    return starts_field &&
           (*text == '#' || reads_as_missing(text) || (*text == '[' && text[length - 1] == ']') ||
            !strncmp(text, "\xef\xbb\xbf", 3));
}

void writer_prefixed(struct writer *out, const char *prefix, const char *text)
{
    bool quoted = needs_quotes(text, !*prefix, out->config->one_column);
    if (quoted)
        buffer_add_byte(&out->text, '"');
    buffer_add_text(&out->text, prefix);
    if (!quoted) {
        writer_word(out, text);
        return;
    }
    for (; *text; text++) {
        if (*text == '"')
            buffer_add_byte(&out->text, '"');
        buffer_add_byte(&out->text, (char)(strchr("\t\r\n", *text) ? ' ' : *text));
    }
    writer_word(out, "\"");
}

void writer_label(struct writer *out, const char *text)
{
    writer_prefixed(out, "", text);
}

void writer_column_name(struct writer *out, const char *name, size_t column)
{
    if (name) {
        writer_label(out, name);
        return;
    }
    buffer_add_text(&out->text, "column");
    writer_count(out, (double)column + 1);
}

void writer_field(struct writer *out, struct field field)
{
    static struct buffer scratch;
    const char *text = field_text(field, &scratch);
    if (!field.quoted && reads_as_missing(text))
        writer_word(out, *text ? text : "NA");
    else
        writer_label(out, text);
}

void writer_foreign_label(struct writer *out, struct field field, bool comma)
{
    struct buffer text = {0};
    struct labels one = {0};
    size_t id = labels_add(&one, field_text(field, &text), comma);
    writer_label(out, labels_text(&one, id));
    labels_free(&one);
    buffer_free(&text);
}

void writer_copy(struct writer *out, const char *fields, size_t length)
{
    buffer_add(&out->text, fields, length);
}

void writer_digits(struct writer *out, double x, int digits)
{
    format_number(&out->text, x, digits);
    buffer_add_byte(&out->text, '\t');
}

void writer_count(struct writer *out, double count)
{
    format_count(&out->text, count);
    buffer_add_byte(&out->text, '\t');
}

void writer_exact(struct writer *out, double x)
{
    format_exact(&out->text, x);
    buffer_add_byte(&out->text, '\t');
}

void writer_end_header(struct writer *out)
{
    writer_end_row(out);
    if (out->config->header == HEADER_NONE)
        out->text.length = 0;
    if (out->config->header != HEADER_COMMENT)
        return;
    buffer_room(&out->text, 1);
    memmove(out->text.data + 1, out->text.data, out->text.length++);
    *out->text.data = '#';
}

void writer_flush(struct writer *out)
{
    file_write(out->descriptor, out->path ? out->path : "standard output", &out->text);
}

void writer_send(struct writer *out, struct writer *rows)
{
    writer_flush(out);
    file_write(out->descriptor, out->path ? out->path : "standard output", &rows->text);
}

void writer_relieve(struct writer *out)
{
    if (out->text.length >= FLUSH_BYTES && !isatty(out->descriptor))
        writer_flush(out);
}

void writer_close(struct writer *out)
{
    writer_flush(out);
    buffer_free(&out->text);
    if (out->path)
        file_close(out->descriptor, out->path);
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

void writer_finish(struct writer *out)
{
    if (isatty(out->descriptor)) {
        struct buffer padded = pad(buffer_text(&out->text));
        buffer_free(&out->text);
        out->text = padded;
    }
    writer_close(out);
}
