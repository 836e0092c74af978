#include "table/fields.h"

#include "base/memory.h"
#include "base/random.h"
#include "text/line.h"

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

/* Returns the separator or line end after the field, or NULL if its quotes stay open. */
static const char *read_field(struct field *field, const char *start, const char *end,
                              char separator)
{
    if (*start == '"') {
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
    while (!ends_field(*next, separator))
        next++;
    const char *stop = next;
    while (stop > start && is_blank(stop[-1]))
        stop--;
    *field = (struct field){start, (uint32_t)(stop - start), false};
    return next;
}

static void append(struct fields *fields, struct field field)
{
    if (fields->count > MAX_COLUMNS + 1) {
        fields->too_many = true;
        return;
    }
    if (fields->count == fields->capacity) {
        fields->capacity = 2 * fields->capacity + 16;
        fields->at = resize(fields->at, fields->capacity, sizeof *fields->at);
    }
    fields->at[fields->count++] = field;
}

const char *fields_split(struct fields *fields, const char *text, const char *end, char separator)
{
    fields->count = 0;
    fields->too_many = false;
    for (;; text++) {
        struct field field;
        text = skip_padding(text, separator);
        if (separator == WHITE_SPACE && is_line_end(*text))
            return text;
        if (!(text = read_field(&field, text, end, separator)))
            return NULL;
        append(fields, field);
        if (is_line_end(*text))
            return text;
    }
}

bool fields_line_is_empty(const char *line, char separator)
{
    bool csv = !is_blank(separator);
    while (is_blank(*line) || *line == separator || (csv && line[0] == '"' && line[1] == '"'))
        line += 1 + (*line == '"');
    return is_line_end(*line);
}

const char *fields_comment(const char *line)
{
    while (*line == ' ')
        line++;
    return *line == '#' ? line + 1 : NULL;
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
