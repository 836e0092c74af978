/* The lines and fields of a table, as they stand in the input. */
#ifndef TEXT_FIELD_H
#define TEXT_FIELD_H

#include "base/buffer.h"
#include "text/amount.h"
#include "text/dict.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* A line ends with LF, CRLF or CR. */
static inline bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline const char *line_end(const char *at)
{
    while (!is_line_end(*at))
        at++;
    return at;
}

/* The start of the line after the one that ends at `end`. */
static inline const char *line_after(const char *end)
{
    return end + 1 + (end[0] == '\r' && end[1] == '\n');
}

/* The line without a UTF-8 byte-order mark. */
static inline const char *line_unmarked(const char *line)
{
    return line[0] == '\xef' && line[1] == '\xbb' && line[2] == '\xbf' ? line + 3 : line;
}

struct field {
    const char *text; /* trimmed, but with its quotes */
    uint32_t length;
    bool quoted;
    bool escaped; /* within the quotes a backslash escapes, as in ARFF; else a quote is doubled */
};

static inline struct field field_of(const char *text)
{
    return (struct field){text, (uint32_t)strlen(text)};
}

/* The field without the quotes around it; doubled quotes and escapes stay as they are. */
static inline struct field field_inside(struct field field)
{
    return field.quoted ? (struct field){field.text + 1, field.length - 2} : field;
}

static inline struct field field_trimmed(struct field field)
{
    for (; field.length && is_blank(*field.text); field.length--)
        field.text++;
    while (field.length && is_blank(field.text[field.length - 1]))
        field.length--;
    return field;
}

/* Replaces the buffer's contents by the field's text: unquoted, and with a space for each tab or
 * line break. Returns it as a C string. */
char *field_text(struct field field, struct buffer *out);

/* Whether the field is a number, in quotes or not. With `comma`, it may have a decimal comma. */
bool field_number(struct field field, bool comma, double *value);

/* The same for a finite number, plain or formatted, whose unit is no more than a sign. */
bool field_amount(struct field field, struct amount *amount);

/* Either of those, but not a limit such as "<18". The field must lie in an input's buffer. */
bool field_looks_numeric(struct field field);

bool field_is_empty(struct field field);
bool field_same(struct field a, struct field b);

/* Adds the field to a set, and returns whether it was new. */
bool field_remember(struct dict *seen, struct field field);

#endif
