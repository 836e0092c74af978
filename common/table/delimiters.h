/* Finds the bytes that give a text its structure, 64 at a time. */
#ifndef TABLE_DELIMITERS_H
#define TABLE_DELIMITERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DELIMITERS_SLACK = 16 };

struct delimiter_counts {
    size_t count, separators;
    bool adjacent; /* two are neighbours, or one starts the text */
};

/* Lists the position of each separator, double quote and byte up to CR. It may write
 * DELIMITERS_SLACK entries beyond the list. */
struct delimiter_counts delimiters_find(const char *text, size_t size, char separator,
                                        uint32_t *delimiters);

#endif
