/* Cuts a record into fields. The text is not changed or copied. */
#ifndef TABLE_FIELDS_H
#define TABLE_FIELDS_H

#include "text/field.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_COLUMNS = 1000000 };

/* As a separator, a space stands for any run of spaces and tabs. */
#define WHITE_SPACE ' '

/* A zeroed list is empty; release it with free(at). */
struct fields {
    struct field *at;
    size_t count, capacity;
    bool too_many; /* there were more than MAX_COLUMNS and a row name, and the rest is dropped */
};

/* Splits the record that starts at `text`, and returns the line end that closes it. That is on a
 * later line if quotes hold a line break, and NULL if they are still open at `end`, which must
 * follow a line end. Quotes count only around a whole field. */
const char *fields_split(struct fields *fields, const char *text, const char *end, char separator);

/* Whether the line has nothing but blanks, separators and empty quotes between separators. */
bool fields_line_is_empty(const char *line, char separator);

/* What follows the '#' if the line is a comment, else NULL. */
const char *fields_comment(const char *line);

/* A hash that is the same for the same fields in any order, however they are quoted. */
uint64_t fields_signature(const struct fields *fields);

#endif
