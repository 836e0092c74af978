/* The checksum of a model file: 32-bit FNV-1a of every byte that is not white space, with a space
 * after each run of them. So it survives a change of line ends or spacing. */
#ifndef MODEL_CHECKSUM_H
#define MODEL_CHECKSUM_H

#include <stdbool.h>
#include <stdint.h>

#define CHECKSUM_START UINT32_C(2166136261)

/* Adds whole lines. */
static inline uint32_t checksum_add(uint32_t sum, const char *text, const char *end)
{
    for (bool in_word = false; text < end; text++) {
        bool blank = (unsigned char)*text <= ' ';
        if (!blank || in_word)
            sum = (sum ^ (blank ? ' ' : (unsigned char)*text)) * 16777619;
        in_word = !blank;
    }
    return sum;
}

#endif
