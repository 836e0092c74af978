/* Tells records from other lines, and cuts them into fields. The text is not changed or copied. */
#ifndef TABLE_FIELDS_H
#define TABLE_FIELDS_H

#include "text/field.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_COLUMNS = 1000000, TOO_MANY_FIELDS = MAX_COLUMNS + 2 }; /* one may be a row name */

/* As a separator, a space stands for any run of spaces and tabs. */
#define WHITE_SPACE ' '

enum table_format { FORMAT_TABLE, FORMAT_ARFF, FORMAT_LIBSVM };

/* What gives a line its structure. */
struct dialect {
    enum table_format format;
    char separator;
    bool no_quotes, no_comments;
};

/* How a row's fields moved left when its empty ones were dropped. */
enum shift { SHIFT_NONE, SHIFT_SOME, SHIFT_ALL };

/* A zeroed list is empty; release it with free(at). */
struct fields {
    struct field *at;
    size_t count, capacity; /* the count stops at TOO_MANY_FIELDS */
    enum shift shift;
    const char *weight; /* of an ARFF row: what follows its "{"; or NULL */
};

/* Splits the record that starts at `text`, and returns the line end that closes it. That is on a
 * later line if quotes hold a line break, and NULL if they are still open at `end`, which must
 * follow a line end. Quotes count only around a whole field. A LIBSVM line has two fields: the
 * label, and all the rest. */
const char *fields_split(struct fields *fields, const char *text, const char *end,
                         struct dialect dialect);

/* The same, but in a tab table a quote that would swallow whole rows, or never closes, is text.
 * With another separator the rows are swallowed, and `swallowed` says so. `more` is whether text
 * may follow `end`. */
const char *fields_split_record(struct fields *fields, const char *text, const char *end,
                                struct dialect dialect, bool more, bool *swallowed);

/* Finds one field of a sound record, unless it or one before it is empty. */
bool fields_pick(struct field *field, size_t index, const char *text, const char *end,
                 struct dialect dialect);

/* What follows the quote that closes the one at `at`, within the line and with backslashes as
 * escapes; or NULL. */
const char *fields_after_escaped(const char *at);

/* A hash that is the same for the same fields in any order, however they are quoted. */
uint64_t fields_signature(const struct fields *fields);

/* The first name in the header of a confusion matrix. */
#define MATRIX_CORNER "truth\\prediction"
#define PERCENT_CORNER "truth\\prediction%"

enum line_kind {
    LINE_RECORD,
    LINE_BLANK,
    LINE_COMMENT,
    LINE_SEPARATORS, /* nothing else, but for blanks and empty quotes */
};

enum line_kind lines_kind(const char *line, struct dialect dialect);

/* What follows the '#' of a comment. */
const char *lines_comment_text(const char *line);

/* Whether the line is what a database draws around its rows: "---+---", or "(3 rows)". */
bool lines_is_rule(const char *line);
bool lines_is_row_count(const char *line);

/* Whether `line` opens a new table of the kind that `header` opened: both start with the same
 * "#name", with a matrix's corner, or with the names truth and prediction. */
bool lines_same_opening(const char *header, const char *line);

#endif
