/* Global output codes, in which a class is a word of bits. */
#ifndef MODEL_CODEBOOK_H
#define MODEL_CODEBOOK_H

#include <stdbool.h>
#include <stddef.h>

/* The fewest bits of a global code: ceil(log2 classes). */
size_t codebook_min_bits(size_t classes);

/* A new array [classes][bits] of distinct words. They start with the class's number in binary, and
 * any further bits are parities that keep the words far apart. */
bool *codebook_new(size_t classes, size_t bits);

#endif
