/* Tells the lines that are not records from those that are. */
#ifndef TABLE_LINES_H
#define TABLE_LINES_H

#include "table/fields.h"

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
