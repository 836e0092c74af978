#include "text/writer.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/terminal.h"
#include "text/labels.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FLUSH_BYTES = 1 << 18, NARROW_DIGITS = 4, MAX_EXACT_DIGITS = 15, GAP = 2, MIN_GAP = 1 };
enum { MAX_EXPONENT = 308 };

/* What a number such as 0.000123 or 1.23e-05 takes besides its digits. */
enum { NUMBER_OVERHEAD = 5 };

struct option_group writer_options(struct writer_config *config)
{
    const struct option options[] = {
        {"output-format", 0, "tsv|csv|markdown|json", "how the table is written",
         .choice = &config->format},
        {"output-header", 0, "comment|plain|none", "the names in tsv: after a #, bare, or left out",
         .choice = &config->header},
        {"digits", 0, "N", "significant digits", .integer = &config->digits, .min = 1,
         .max = FORMAT_MAX_DIGITS, .given = &config->digits_given},
        {0},
    };
    return options_group("Output", options);
}

struct writer writer_open(const struct writer_config *config, const char *path)
{
    if (config->format != OUTPUT_TSV && config->header == HEADER_NONE)
        warning("--output-header none is only for tsv; the other formats name their columns");
    path = path && strcmp(path, "-") != 0 ? path : NULL;
    int descriptor = path ? file_create(path) : STDOUT_FILENO;
    return (struct writer){.config = config,
                           .path = path,
                           .descriptor = descriptor,
                           .is_padded = config->format == OUTPUT_TSV && isatty(descriptor),
                           .exporter.format = (enum output_format)config->format};
}

void writer_word(struct writer *out, const char *text)
{
    buffer_add_text(&out->text, text);
    buffer_add_byte(&out->text, '\t');
}

/* For the other formats, the quotes are what tells a label from a number. */
static bool needs_quotes(const struct writer_config *config, const char *text, bool starts_field)
{
    return config->format != OUTPUT_TSV || strpbrk(text, " \t\r\n\v\f\"") ||
           (config->one_column && strpbrk(text, ",;|")) ||
           (starts_field && escape_looks_special(text));
}

void writer_prefixed(struct writer *out, const char *prefix, const char *text)
{
    if (needs_quotes(out->config, text, !*prefix)) {
        escape_quoted(&out->text, prefix, text);
    } else {
        buffer_add_text(&out->text, prefix);
        buffer_add_text(&out->text, text);
    }
    buffer_add_byte(&out->text, '\t');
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

/* Whether the text is a number in JSON's spelling that a double keeps apart from its neighbours:
 * not "007", ".5", "1e999" or an id of 20 digits. */
static bool is_plain_number(const char *text)
{
    static const char digits[] = "0123456789";
    text += *text == '-';
    size_t whole = strspn(text, digits);
    if (!whole || (whole > 1 && *text == '0') || (whole > MAX_EXACT_DIGITS && !text[whole]))
        return false;
    text += whole;
    if (*text == '.' && strspn(text + 1, digits))
        text += 1 + strspn(text + 1, digits);
    if (*text != 'e' && *text != 'E')
        return !*text;
    text += 1 + (text[1] == '+' || text[1] == '-');
    return *text && !text[strspn(text, digits)] && strtod(text, NULL) < MAX_EXPONENT;
}

/* Rewrites a number such as 1.200,5 as 1200.5, and returns whether the text was one. */
static bool use_decimal_point(char *text)
{
    struct amount amount;
    if (text[strspn(text, "-0123456789.,")] || !strpbrk(text, ".,") ||
        !amount_parse(text, strlen(text), &amount) || amount.mark == '.')
        return false;
    char *to = text;
    for (; *text; text++)
        if (*text != '.')
            *to++ = (char)(*text == ',' ? '.' : *text);
    *to = '\0';
    return true;
}

void writer_field(struct writer *out, struct field field, const struct missing *missing, char mark)
{
    static _Thread_local struct buffer scratch;
    char *text = field_text(field, &scratch);
    bool is_missing = missing_matches(missing, field, mark == ',');
    if (is_missing && (escape_looks_missing(text) || out->config->format == OUTPUT_JSON)) {
        writer_word(out, *text && escape_looks_missing(text) ? text : "NA");
        return;
    }
    bool is_text = mark == ',' ? !use_decimal_point(text) && field.quoted
                               : field.quoted || (!mark && strchr(text, '.'));
    if (out->config->format != OUTPUT_TSV && !is_text && is_plain_number(text))
        writer_word(out, text);
    else
        writer_label(out, text);
}

void writer_foreign_label(struct writer *out, struct field field, bool comma)
{
    struct buffer text = {0};
    struct labels one = {.verbatim = labels_has_zeros(field_text(field, &text))};
    size_t id = labels_add(&one, text.data, comma);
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

static size_t count_bytes(const struct buffer *text, char byte)
{
    size_t count = 0;
    for (size_t i = 0; i < text->length; i++)
        count += text->data[i] == byte;
    return count;
}

/* A report with too many columns for the terminal gives up digits, unless they were asked for. */
static void fit_digits(struct writer *out)
{
    size_t width = count_bytes(&out->text, '\t') * (REPORT_DIGITS + NUMBER_OVERHEAD + 1);
    if (out->config->digits_given || out->config->digits != REPORT_DIGITS ||
        width <= terminal_columns(out->descriptor))
        return;
    struct writer_config *narrow = duplicate(out->config, 1, sizeof *narrow);
    narrow->digits = NARROW_DIGITS;
    out->config = narrow;
}

static void end_header(struct writer *out, enum header_style style)
{
    if (out->config->format != OUTPUT_TSV)
        style = HEADER_PLAIN;
    writer_end_row(out);
    if (style == HEADER_NONE)
        out->text.length = 0;
    if (style != HEADER_COMMENT)
        return;
    buffer_room(&out->text, 1);
    memmove(out->text.data + 1, out->text.data, out->text.length++);
    *out->text.data = '#';
}

void writer_end_header(struct writer *out)
{
    if (out->is_padded)
        fit_digits(out);
    end_header(out, (enum header_style)out->config->header);
}

void writer_end_hidden_header(struct writer *out)
{
    end_header(out, HEADER_NONE);
}

void writer_end_block(struct writer *out)
{
    if (out->config->format == OUTPUT_TSV && out->config->header == HEADER_COMMENT)
        buffer_add_text(&out->text, "\n\n");
}

static bool goes_out_as_it_is(const struct writer *out)
{
    return out->config->format == OUTPUT_TSV && !out->is_padded;
}

static void write_out(const struct writer *out, struct buffer *text)
{
    file_write(out->descriptor, out->path ? out->path : "standard output", text);
}

/* A header and one row say little about the rest, so their columns get room for any number. */
static void widen_columns(struct writer *out, const char *rows, bool is_end)
{
    bool reserve = !is_end && !out->columns && count_bytes(&out->text, '\n') <= 2;
    size_t column = 0, length;
    for (const char *field = rows; *field; field += length + 1) {
        length = strcspn(field, "\t\n");
        if (column == out->columns) {
            out->widths = grow(out->widths, out->columns, sizeof *out->widths);
            out->widths[out->columns++] =
                reserve ? (size_t)out->config->digits + NUMBER_OVERHEAD : 0;
        }
        out->widths[column] = MAX(out->widths[column], terminal_width(field, length));
        column = field[length] == '\n' ? 0 : column + 1;
    }
}

/* The gaps between the columns narrow if that keeps the rows within the window. */
static void pad_rows(const struct writer *out, const char *rows, struct buffer *padded)
{
    size_t window = terminal_columns(out->descriptor), sum = 0, column = 0, length;
    for (size_t i = 0; i < out->columns; i++)
        sum += out->widths[i];
    size_t gaps = out->columns - 1;
    size_t gap = sum + gaps * GAP > window && sum + gaps * MIN_GAP <= window ? MIN_GAP : GAP;
    for (const char *field = rows; *field; field += length + 1) {
        size_t width = terminal_width(field, length = strcspn(field, "\t\n"));
        bool last = field[length] == '\n';
        buffer_add(padded, field, length + last);
        for (; !last && width < out->widths[column] + gap; width++)
            buffer_add_byte(padded, ' ');
        column = last ? 0 : column + 1;
    }
}

static void write_rows(struct writer *out, bool is_end)
{
    if (goes_out_as_it_is(out)) {
        write_out(out, &out->text);
        return;
    }
    struct buffer converted = {0};
    const char *rows = buffer_text(&out->text);
    if (out->is_padded) {
        widen_columns(out, rows, is_end);
        pad_rows(out, rows, &converted);
    } else {
        export_rows(&out->exporter, rows, &converted);
        if (is_end)
            export_end(&out->exporter, &converted);
    }
    out->text.length = 0;
    write_out(out, &converted);
    buffer_free(&converted);
}

void writer_flush(struct writer *out)
{
    write_rows(out, false);
}

void writer_send(struct writer *out, struct writer *rows)
{
    if (goes_out_as_it_is(out)) {
        write_out(out, &out->text);
        write_out(out, &rows->text);
        return;
    }
    writer_copy(out, rows->text.data, rows->text.length);
    rows->text.length = 0;
    if (out->text.length >= FLUSH_BYTES)
        writer_flush(out);
}

void writer_relieve(struct writer *out)
{
    if (out->text.length >= FLUSH_BYTES && !out->is_padded)
        writer_flush(out);
}

void writer_close(struct writer *out)
{
    write_rows(out, true);
    buffer_free(&out->text);
    free(out->widths);
    if (out->path)
        file_close(out->descriptor, out->path);
}
