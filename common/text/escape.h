/* A label, written so that another program takes it as the same text, and never as a command. */
#ifndef TEXT_ESCAPE_H
#define TEXT_ESCAPE_H

#include "base/buffer.h"

#include <stdbool.h>

/* Whether our reader would take a field that starts with this text for something else: a comment,
 * a missing value, a summary row, a rule under the header or a byte-order mark. */
bool escape_looks_special(const char *text);

/* One of the usual words for a missing value, or empty. */
bool escape_looks_missing(const char *text);

/* Whether the text is a number in JSON's spelling that a double keeps apart from its neighbours:
 * not "007", ".5" or an id of 20 digits. */
bool escape_is_plain_number(const char *text);

/* `prefix` and `text` in double quotes, with quotes doubled and spaces for tabs and line ends. */
void escape_quoted(struct buffer *out, const char *prefix, const char *text);

/* `alone` in its row, it may not hold any other separator unquoted. Returns whether a spreadsheet
 * would have run it, so that an apostrophe was put before it. */
bool escape_csv(struct buffer *out, const char *text, bool alone);

void escape_markdown(struct buffer *out, const char *text);

/* A string. Returns whether it has bytes that are not UTF-8; those become \udc80 to \udcff, as in
 * Python's "surrogateescape". */
bool escape_json(struct buffer *out, const char *text);

#endif
