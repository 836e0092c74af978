#include "text/export.h"

#include "base/message.h"
#include "base/utf8.h"
#include "text/field.h"
#include "text/format.h"
#include "text/missing.h"
#include "text/number.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { CODE_BYTES = 16 };

#define LARGEST_NUMBER "1.7976931348623157e308"

bool escape_looks_missing(const char *text)
{
    size_t length = strlen(text);
    for (const char *word = DEFAULT_MISSING ","; *word && length <= strlen("null");
         word = strchr(word, ',') + 1)
        if (length == strcspn(word, ",") && !strncasecmp(word, text, length))
            return true;
    return length == 0;
}

bool escape_looks_special(const char *text)
{
    bool dashes = !strncmp(text, "--", 2) && !text[strspn(text, "-")];
    return *text == '#' || dashes || escape_looks_missing(text) ||
           (*text == '[' && text[strlen(text) - 1] == ']') || !strncmp(text, "\xef\xbb\xbf", 3);
}

/* A number with its sign is none, and neither is a sign alone. */
bool escape_looks_like_formula(const char *text)
{
    double value;
    text += strspn(text, " ");
    if (!*text || !strchr("=+-@", *text) || !text[1])
        return false;
    return !number_parse(text, strlen(text), true, &value) || !isfinite(value);
}

void escape_quoted(struct buffer *out, const char *prefix, const char *text)
{
    buffer_add_byte(out, '"');
    buffer_add_text(out, prefix);
    for (; *text; text++) {
        if (*text == '"')
            buffer_add_byte(out, '"');
        buffer_add_byte(out, (char)(strchr("\t\r\n", *text) ? ' ' : *text));
    }
    buffer_add_byte(out, '"');
}

struct cell {
    const char *text; /* without its quotes */
    size_t column;
    bool is_label, is_last;
};

/* Takes the field at *rows. Its text lasts until the next call. */
static struct cell next_cell(struct exporter *exporter, const char **rows, size_t column)
{
    size_t length = strcspn(*rows, "\t\n");
    struct field field = {.text = *rows, .length = (uint32_t)length, .quoted = **rows == '"'};
    *rows += length + 1;
    return (struct cell){.text = field_text(field, &exporter->text),
                         .column = column,
                         .is_label = field.quoted,
                         .is_last = field.text[length] == '\n'};
}

static bool is_number(struct cell cell, double *value)
{
    return !cell.is_label && number_parse(cell.text, strlen(cell.text), false, value);
}

static bool is_missing(struct cell cell)
{
    return !cell.is_label && escape_looks_missing(cell.text);
}

static void note_once(struct exporter *exporter, const char *label, const char *what)
{
    if (!exporter->noted)
        note("\"%.80s\" %s", label, what);
    exporter->noted = true;
}

/* A label that is alone in its row needs quotes for any separator, since no comma shows which
 * one the table has. */
static void csv_cell(struct exporter *exporter, struct cell cell, struct buffer *out)
{
    const char *text = cell.text,
               *prefix = cell.is_label && escape_looks_like_formula(text) ? "'" : "";
    const char *separators = cell.column == 0 && cell.is_last ? ",;\"| " : ",;\"";
    if (*prefix)
        note_once(
            exporter, text,
            "would run as a formula in a spreadsheet, so labels like it get an apostrophe first");
    if (cell.is_label &&
        (escape_looks_special(text) || strpbrk(text, separators) || isspace((unsigned char)*text) ||
         isspace((unsigned char)text[strlen(text) - 1]))) {
        escape_quoted(out, prefix, text);
    } else {
        buffer_add_text(out, prefix);
        buffer_add_text(out, text);
    }
    buffer_add_byte(out, cell.is_last ? '\n' : ',');
}

static void add_code(struct buffer *out, const char *before, uint32_t code, const char *after)
{
    char *room = buffer_room(out, CODE_BYTES);
    out->length += (size_t)snprintf(room, CODE_BYTES, "%s%04x%s", before, code, after);
}

/* Markdown makes a link of a bare URL, and shows any backslash inside that. So text with a URL is
 * written as code, which needs no escapes. If it cannot be, an escape prevents the link. */
static bool fits_code_span(const char *text)
{
    bool fits = strstr(text, "://") || strstr(text, "www.");
    for (const char *at = text, *end = text + strlen(text); at < end && fits;) {
        struct character character = utf8_decode(at, end);
        fits = !strchr("`\\", *at) && !utf8_is_control(character);
        at += character.length;
    }
    return fits;
}

/* An underscore within a word starts no emphasis, and is too common to escape. */
static void markdown_label(struct buffer *out, const char *text)
{
    const char *end = text + strlen(text), *quote = fits_code_span(text) ? "`" : "";
    bool code = *quote;
    buffer_add_text(out, quote);
    for (const char *at = text; at < end;) {
        struct character character = utf8_decode(at, end);
        bool in_word = at > text && isalnum((unsigned char)at[-1]) && isalnum((unsigned char)at[1]);
        bool links = !strncmp(at, "://", 3) || (at >= text + 3 && !strncmp(at - 3, "www.", 4));
        if (*at == '|' ||
            (!code && (strchr("\\`*[]<>&~$", *at) || (*at == '_' && !in_word) || links)))
            buffer_add_byte(out, '\\');
        if (character.valid && utf8_is_control(character))
            add_code(out, "&#x", character.code, ";");
        else
            buffer_add(out, at, character.length);
        at += character.length;
    }
    buffer_add_text(out, quote);
}

/* The rule under the header, which puts a column to the right if `row` has a number in it. */
static void markdown_rule(struct exporter *exporter, const char *row, struct buffer *out)
{
    for (size_t column = 0; column < exporter->columns; column++) {
        struct cell cell =
            *row ? next_cell(exporter, &row, column) : (struct cell){.is_label = true};
        double value;
        buffer_add_text(out, is_number(cell, &value) || is_missing(cell) ? "| ---: " : "| --- ");
    }
    buffer_add_text(out, "|\n");
}

static void markdown_cell(struct exporter *exporter, struct cell cell, struct buffer *out)
{
    (void)exporter;
    buffer_add_text(out, "| ");
    if (cell.is_label)
        markdown_label(out, cell.text);
    else
        buffer_add_text(out, cell.text);
    buffer_add_text(out, cell.is_last ? " |\n" : " ");
}

/* Strict parsers take only UTF-8, so any other byte becomes the replacement character. */
static void json_string(struct exporter *exporter, const char *text, struct buffer *out)
{
    buffer_add_byte(out, '"');
    for (const char *at = text, *end = text + strlen(text); at < end;) {
        struct character character = utf8_decode(at, end);
        if (*at == '"' || *at == '\\')
            buffer_add_byte(out, '\\');
        if (!character.valid) {
            buffer_add_text(out, "\\ufffd");
            note_once(exporter, text,
                      "is not UTF-8, so such bytes are written as U+FFFD; iconv "
                      "converts the input");
        } else if (utf8_is_control(character)) {
            add_code(out, "\\u", character.code, "");
        } else {
            buffer_add(out, at, character.length);
        }
        at += character.length;
    }
    buffer_add_byte(out, '"');
}

/* A parser keeps one member of each name, so a name that comes again gets its column's number. */
static void json_add_key(struct exporter *exporter, const char *name)
{
    struct buffer key = {0};
    json_string(exporter, name, &key);
    while (dict_find(&exporter->keys, key.data, key.length) != NOT_FOUND) {
        key.data[key.length - 1] = '.';
        format_count(&key, (double)exporter->keys.count + 1);
        buffer_add_byte(&key, '"');
    }
    dict_add(&exporter->keys, key.data, key.length, 0);
    buffer_free(&key);
}

/* JSON has no infinity, and strict parsers refuse a number that overflows. */
static void json_value(struct exporter *exporter, struct cell cell, struct buffer *out)
{
    double value;
    if (is_number(cell, &value))
        buffer_add_text(out, value == INFINITY    ? LARGEST_NUMBER
                             : value == -INFINITY ? "-" LARGEST_NUMBER
                                                  : cell.text);
    else if (is_missing(cell))
        buffer_add_text(out, "null");
    else
        json_string(exporter, cell.text, out);
}

/* An object a line. Unless they go out row by row, they are the items of an array. */
static void json_cell(struct exporter *exporter, struct cell cell, struct buffer *out)
{
    if (cell.column == exporter->keys.count)
        json_add_key(exporter, exporter->rows ? "column" : cell.text);
    if (!exporter->rows)
        return;
    if (cell.column)
        buffer_add_text(out, ", ");
    else if (exporter->row_by_row)
        buffer_add_byte(out, '{');
    else
        buffer_add_text(out, exporter->rows == 1 ? "[\n{" : ",\n{");
    buffer_add_text(out, exporter->keys.entries[cell.column].text);
    buffer_add_text(out, ": ");
    json_value(exporter, cell, out);
    if (cell.is_last)
        buffer_add_text(out, exporter->row_by_row ? "}\n" : "}");
}

void export_rows(struct exporter *exporter, const char *rows, struct buffer *out)
{
    static void (*const write_cell[])(struct exporter *, struct cell, struct buffer *) = {
        [OUTPUT_CSV] = csv_cell, [OUTPUT_MARKDOWN] = markdown_cell, [OUTPUT_JSON] = json_cell};
    for (; *rows; exporter->rows++) {
        if (exporter->format == OUTPUT_MARKDOWN && exporter->rows == 1)
            markdown_rule(exporter, rows, out);
        struct cell cell = {0};
        for (size_t column = 0; !cell.is_last; column++) {
            cell = next_cell(exporter, &rows, column);
            write_cell[exporter->format](exporter, cell, out);
        }
        if (!exporter->rows)
            exporter->columns = cell.column + 1;
    }
}

void export_end(struct exporter *exporter, struct buffer *out)
{
    if (exporter->format == OUTPUT_MARKDOWN && exporter->rows == 1)
        markdown_rule(exporter, "", out);
    if (exporter->format == OUTPUT_JSON && !exporter->row_by_row)
        buffer_add_text(out, exporter->rows <= 1 ? "[]\n" : "\n]\n");
    dict_free(&exporter->keys);
    buffer_free(&exporter->text);
}
