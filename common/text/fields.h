/* Cuts a record into fields. The text is not changed or copied. */
#ifndef TEXT_FIELDS_H
#define TEXT_FIELDS_H

#include "base/buffer.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_COLUMNS = 1000000 };

/* As a separator, a space stands for any run of spaces and tabs. */
#define WHITE_SPACE ' '

struct field {
    const char *text; /* trimmed, but with its quotes */
    uint32_t length;
    bool quoted;
};

/* A zeroed list is empty; release it with free(at). */
struct fields {
    struct field *at;
    size_t count, capacity;
    bool too_many; /* there were more than MOST_COLUMNS and a row name, and the rest is dropped */
};

/* Splits the record that starts at `text`, and returns the line end that closes it. That is on a
 * later line if quotes hold a line break, and NULL if they are still open at `end`, which must
 * follow a line end. Quotes count only around a whole field. */
const char *fields_split(struct fields *fields, const char *text, const char *end, char separator);

/* Whether the line has nothing but blanks, separators and empty quotes between separators. */
bool fields_line_is_empty(const char *line, char separator);

/* What follows the '#' if the line is a comment, else NULL. */
const char *fields_comment(const char *line);

/* The field without the quotes around it; doubled quotes within stay doubled. */
struct field field_inside(struct field field);

/* Replaces the buffer's contents by the field's text: unquoted, and with a space for each tab or
 * line break. Returns it as a C string. */
char *field_text(struct field field, struct buffer *out);

/* Whether the field is a number, in quotes or not. With `comma`, it may have a decimal comma. */
bool field_number(struct field field, bool comma, double *value);

/* A hash that is the same for the same fields in any order, however they are quoted. */
uint64_t fields_signature(const struct fields *fields);

bool field_is_empty(struct field field);
bool field_equals(struct field field, const char *text);
bool field_same(struct field a, struct field b);

#endif
