/* Cuts free text into tokens: words, with ASCII letters in lower case; and single characters, for
 * marks, emoji and the scripts that have no spaces. Text is taken as UTF-8, and other bytes as
 * letters. */
#ifndef TEXT_TOKENS_H
#define TEXT_TOKENS_H

#include <stddef.h>

/* Calls `found` with each token and with each two neighbours, which have a space between them. A
 * long number is also found as its shape, "00000" for any of five digits. */
void tokens_find(const char *text, void found(void *context, const char *token, size_t length),
                 void *context);

/* The stretches between spaces that hold a letter; two characters of a script without spaces count
 * as one. */
double tokens_count_words(const char *text);

#endif
