/* Finds the bytes that give a text its structure, 64 at a time. */
#ifndef TABLE_MARKS_H
#define TABLE_MARKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MARKS_SLACK = 16 };

struct marks_found {
    size_t count, separators;
    bool touch; /* two are neighbours, or one starts the text */
};

/* Lists the position of each separator, double quote and byte up to CR. It may write MARKS_SLACK
 * entries beyond the list. */
struct marks_found marks_find(const char *text, size_t size, char separator, uint32_t *marks);

#endif
