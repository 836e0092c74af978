/* Finds the bytes that give a text its structure, 64 at a time. */
#ifndef TEXT_MARKS_H
#define TEXT_MARKS_H

#include <stddef.h>
#include <stdint.h>

enum { MARKS_SLACK = 16 };

/* Lists the position of each separator, double quote and byte up to CR, and returns the end of the
 * list. It may write MARKS_SLACK entries beyond that, and read 63 bytes beyond the text. */
uint32_t *marks_find(const char *text, size_t size, char separator, uint32_t *marks);

#endif
