/* Text as a terminal shows it, which is taken to be in UTF-8 whatever the locale. */
#ifndef BASE_TERMINAL_H
#define BASE_TERMINAL_H

#include <stddef.h>

enum { TERMINAL_DEFAULT_COLUMNS = 80, TERMINAL_ESCAPE_BYTES = 4 };

/* The width of the terminal's window. */
size_t terminal_columns(int descriptor);

/* Copies the text with "\x1b" and the like for each byte of a control character, except those in
 * `kept`. `out` has room for TERMINAL_ESCAPE_BYTES * length + 1. Returns the length of the copy. */
size_t terminal_escape(char *out, const char *text, size_t length, const char *kept);

/* The columns that the text takes, once it is escaped. */
size_t terminal_width(const char *text, size_t length);

#endif
