#include "table/fields.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/random.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool ends_field(char c, char separator)
{
    return c == separator || is_line_end(c) || (separator == WHITE_SPACE && c == '\t');
}

static const char *skip_padding(const char *at, char separator)
{
    while (is_blank(*at) && (*at != separator || separator == WHITE_SPACE))
        at++;
    return at;
}

/* What follows the quote that closes the one at `at`, or NULL. */
static const char *after_quotes(const char *at, const char *end)
{
    for (at++; (at = memchr(at, '"', (size_t)(end - at))); at += 2)
        if (at[1] != '"')
            return at + 1;
    return NULL;
}

static struct field trimmed(const char *start, const char *stop)
{
    while (stop > start && is_blank(stop[-1]))
        stop--;
    return (struct field){start, (uint32_t)(stop - start)};
}

const char *fields_after_escaped(const char *at)
{
    char quote = *at++;
    for (; *at != quote; at += 1 + (*at == '\\' && !is_line_end(at[1])))
        if (is_line_end(*at))
            return NULL;
    return at + 1;
}

/* Whether an ARFF row's weight, such as {2}, comes next, with at most a comment after it. */
static bool at_weight(const char *at)
{
    if (*at != '{')
        return false;
    at += 1 + strspn(at + 1, "0123456789.eE+- ");
    const char *rest = at + 1 + (*at == '}' ? strspn(at + 1, " \t,") : 0);
    return *at == '}' && (is_line_end(*rest) || *rest == '%');
}

/* A % starts a comment, unless it ends a value such as 50%. */
static bool at_comment(const char *at, const char *start, const char *closed, char separator)
{
    return *at == '%' &&
           (at == start || at == closed || is_blank(at[-1]) || !ends_field(at[1], separator));
}

/* Either kind of quote counts. It also stops at the row's weight or comment. */
static const char *read_arff_field(struct field *field, const char *start, char separator)
{
    const char *at = start, *closed = NULL;
    if ((*start == '"' || *start == '\'') && !(at = closed = fields_after_escaped(start)))
        return NULL;
    while (!ends_field(*at, separator) && !at_comment(at, start, closed, separator) &&
           !at_weight(at))
        at++;
    *field = trimmed(start, at);
    field->quoted = field->escaped = start + field->length == closed;
    return at;
}

/* Returns the separator or line end after the field, or NULL if its quotes stay open. */
static ALWAYS_INLINE const char *read_field(struct field *field, const char *start, const char *end,
                                            struct dialect dialect)
{
    char separator = dialect.separator;
    if (dialect.format == FORMAT_ARFF)
        return read_arff_field(field, start, separator);
    if (*start == '"' && !dialect.no_quotes) {
        const char *stop = after_quotes(start, end);
        if (!stop)
            return NULL;
        const char *next = separator == WHITE_SPACE ? stop : skip_padding(stop, separator);
        if (ends_field(*next, separator)) {
            *field = (struct field){start, (uint32_t)(stop - start), true};
            return next;
        }
    }
    const char *next = start;
    while (*next != separator && ((unsigned char)*next > '\r' || !ends_field(*next, separator)))
        next++;
    *field = trimmed(start, next);
    return next;
}

static void append(struct fields *fields, struct field field)
{
    if (fields->count == TOO_MANY_FIELDS)
        return;
    if (fields->count == fields->capacity) {
        fields->capacity = 2 * fields->capacity + 16;
        fields->at = resize(fields->at, fields->capacity, sizeof *fields->at);
    }
    fields->at[fields->count++] = field;
}

/* The pairs are long, so libc finds their end. It also stops at a NUL. */
static const char *split_libsvm(struct fields *fields, const char *text)
{
    text = skip_padding(text, WHITE_SPACE);
    size_t label = strcspn(text, " \t\r\n:");
    label = text[label] == ':' ? 0 : label;
    const char *pairs = skip_padding(text + label, WHITE_SPACE);
    const char *end = line_end(pairs + strcspn(pairs, "\r\n"));
    append(fields, (struct field){text, (uint32_t)label});
    append(fields, trimmed(pairs, end));
    return end;
}

const char *fields_split(struct fields *fields, const char *text, const char *end,
                         struct dialect dialect)
{
    fields->count = 0;
    fields->shift = SHIFT_NONE;
    fields->weight = NULL;
    if (dialect.format == FORMAT_LIBSVM)
        return split_libsvm(fields, text);
    for (;; text++) {
        struct field field;
        text = skip_padding(text, dialect.separator);
        if (dialect.separator == WHITE_SPACE && is_line_end(*text))
            return text;
        if (!(text = read_field(&field, text, end, dialect)))
            return NULL;
        if (dialect.format == FORMAT_ARFF && (*text == '%' || *text == '{')) {
            if (field.length || dialect.separator != WHITE_SPACE)
                append(fields, field);
            fields->weight = *text == '{' ? text + 1 : NULL;
            return line_end(text);
        }
        append(fields, field);
        if (is_line_end(*text))
            return text;
    }
}

/* Splits one line; quotes that it leaves open are text. */
static const char *split_line(struct fields *fields, const char *line, struct dialect dialect)
{
    const char *end = line_end(line) + 1;
    dialect.no_quotes |= !fields_split(fields, line, end, dialect);
    return fields_split(fields, line, end, dialect);
}

/* The width that nine in ten of the lines up to `stop` share with the first, or 0. */
static size_t common_width(const char *text, const char *stop, struct dialect dialect)
{
    struct fields fields = {0};
    size_t width = 0, lines = 0, whole = 0;
    for (const char *line = text; line < stop; line = line_after(line_end(line))) {
        if (is_line_end(*line))
            continue;
        split_line(&fields, line, dialect);
        width = lines++ ? width : fields.count;
        whole += fields.count == width;
    }
    free(fields.at);
    return 10 * whole >= 9 * lines ? width : 0;
}

static bool spans_lines(const struct fields *fields)
{
    for (const struct field *field = fields->at; field < fields->at + fields->count; field++)
        if (field->quoted &&
            (memchr(field->text, '\n', field->length) || memchr(field->text, '\r', field->length)))
            return true;
    return false;
}

const char *fields_split_record(struct fields *fields, const char *text, const char *end,
                                struct dialect dialect, bool more, bool *swallowed)
{
    const char *stop = fields_split(fields, text, end, dialect);
    bool tabs = dialect.separator == '\t';
    *swallowed = false;
    if (stop ? !memchr(text, '"', (size_t)(stop - text)) || !spans_lines(fields) : more || !tabs)
        return stop;
    size_t width = common_width(text, stop ? stop : line_end(text), dialect);
    if (tabs && width > 1)
        return split_line(fields, text, dialect);
    *swallowed = stop && width >= fields->count;
    return stop;
}

bool fields_pick(struct field *field, size_t index, const char *text, const char *end,
                 struct dialect dialect)
{
    if (dialect.format != FORMAT_TABLE)
        return false;
    for (;; text++) {
        text = read_field(field, skip_padding(text, dialect.separator), end, dialect);
        if (!text || !field->length)
            return false;
        if (!index--)
            return true;
    }
}

uint64_t fields_signature(const struct fields *fields)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < fields->count; i++) {
        struct field field = field_inside(fields->at[i]);
        uint64_t hash = 0;
        for (size_t at = 0; at < field.length; at++)
            hash = (hash + (unsigned char)field.text[at]) * 0x9e3779b97f4a7c15;
        sum += random_mix(hash);
    }
    return sum;
}

static bool starts_with(const char *line, const char *prefix)
{
    return !strncmp(line, prefix, strlen(prefix));
}

/* A spreadsheet's missing value may start a row. */
static bool is_comment(const char *line, struct dialect dialect)
{
    if (dialect.format == FORMAT_ARFF)
        return line[strspn(line, " \t")] == '%';
    return *line == '#' && !dialect.no_comments &&
           !(starts_with(line, "#N/A") && !isalnum((unsigned char)line[4]));
}

enum line_kind lines_kind(const char *line, struct dialect dialect)
{
    char separator = dialect.separator;
    bool quotes = !is_blank(separator) && !dialect.no_quotes, separators = false;
    while (*line == ' ')
        line++;
    if (is_comment(line, dialect))
        return LINE_COMMENT;
    for (; is_blank(*line) || *line == separator || (quotes && line[0] == '"' && line[1] == '"');
         line++) {
        separators |= *line == separator && separator != WHITE_SPACE;
        line += *line == '"';
    }
    if (!is_line_end(*line))
        return LINE_RECORD;
    return separators ? LINE_SEPARATORS : LINE_BLANK;
}

const char *lines_comment_text(const char *line)
{
    return line + strspn(line, " ") + 1;
}

/* A dash or two alone may be a value. */
bool lines_is_rule(const char *line)
{
    bool drawn = false;
    for (; *line && strchr("-+|:,; \t", *line); line++)
        drawn |= starts_with(line, "---") || starts_with(line, "-  -");
    return drawn && is_line_end(*line);
}

bool lines_is_row_count(const char *line)
{
    if (*line != '(')
        return false;
    line += 1 + strspn(line + 1, "0123456789");
    if (!starts_with(line, " row"))
        return false;
    line += strlen(" row") + (line[4] == 's');
    line += starts_with(line, " affected") ? strlen(" affected") : 0;
    return *line == ')' && is_line_end(line[1]);
}

static bool opens_report(const char *line)
{
    line += *line == '#';
    return *line == 't' && (starts_with(line, MATRIX_CORNER) ||
                            (starts_with(line, "truth") && strchr("\t ,;", line[5]) &&
                             starts_with(line + 6, "prediction")));
}

bool lines_same_opening(const char *header, const char *line)
{
    static const char after_name[] = "\t ,;\r\n";
    if (opens_report(line) && opens_report(header))
        return true;
    size_t length = *header == '#' && *line == '#' ? strcspn(header, after_name) : 0;
    return length > 1 && !strncmp(header, line, length) && strchr(after_name, line[length]);
}
