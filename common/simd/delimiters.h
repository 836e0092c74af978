/* Finds the bytes that give a text its structure, 64 at a time. */
#ifndef SIMD_DELIMITERS_H
#define SIMD_DELIMITERS_H

#include "simd/isa.h"

#include <stdbool.h>
#include <stdint.h>

enum { DELIMITERS_SLACK = 16 };

/* A delimiter is a separator, a byte up to CR, or a double quote. */
struct delimiter_rules {
    char separators[2];
    bool quoted_fields; /* then quotes are none, nor is anything between a pair of them */
};

struct delimiter_counts {
    size_t count, separators;
    bool empty_fields; /* a separator is next to another delimiter, or starts the text */

    /* Under `quoted_fields`: some pair of quotes is not a whole field, or holds a byte up to CR.
     * Nothing else that was found can be trusted then. */
    bool stray_quotes;
};

struct delimiter_kernels {
    /* Lists the delimiters' positions, in a text that ends with one. It may read 64 bytes beyond
     * the text, and write DELIMITERS_SLACK entries beyond the list. */
    struct delimiter_counts (*find)(const char *text, size_t size, struct delimiter_rules rules,
                                    uint32_t *positions);
};

extern const struct delimiter_kernels ISA_TABLES(delimiter_kernels);

static inline const struct delimiter_kernels *delimiter_kernels(void)
{
    return ISA_CHOICE(delimiter_kernels);
}

#endif
