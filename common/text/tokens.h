/* Cuts free text into tokens: words, with ASCII letters in lower case; and single characters, for
 * marks, emoji and the scripts that have no spaces. Text is taken as UTF-8, and other bytes as
 * letters. */
#ifndef TEXT_TOKENS_H
#define TEXT_TOKENS_H

#include <stddef.h>
#include <stdint.h>

/* Calls `found` with each token and with each two neighbours, which have a space between them. A
 * long number is also found as its shape, "00000" for any of five digits. */
void tokens_find(const char *text, void found(void *context, const char *token, size_t length),
                 void *context);

/* The 32-bit FNV-1a hash, by which a model knows a token. */
static inline uint32_t tokens_hash(const char *token, size_t length)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)token[i]) * 16777619U;
    return hash;
}

/* The stretches between spaces that hold a letter; two characters of a script without spaces count
 * as one. */
double tokens_count_words(const char *text);

#endif
