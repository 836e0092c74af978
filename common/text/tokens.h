/* Cuts free text into tokens: words, with ASCII letters in lower case; and single characters, for
 * marks, emoji and the scripts that have no spaces. Text is taken as UTF-8, and other bytes as
 * letters. nn-export copies this file into its headers, so the rules of export/source.h hold. */
#ifndef TEXT_TOKENS_H
#define TEXT_TOKENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { TOKENS_MAX_BYTES = 40, TOKENS_SHAPED_DIGITS = 3 };

enum tokens_character { TOKENS_SPACE, TOKENS_LETTER, TOKENS_DIGIT, TOKENS_MARK, TOKENS_IDEOGRAPH };

static inline enum tokens_character tokens_classify_wide(unsigned code)
{
    if ((code >= 0x2000 && code <= 0x200b) || code == 0x3000)
        return TOKENS_SPACE;
    if (code >= 0x2000 && code < 0x3040)
        return TOKENS_MARK;
    bool unspaced = (code >= 0xe00 && code < 0x10a0) ||  /* Thai, Lao, Tibetan, Myanmar */
                    (code >= 0x1780 && code < 0x1800) || /* Khmer */
                    (code >= 0x3040 && code < 0xac00) || code >= 0xf900;
    return unspaced ? TOKENS_IDEOGRAPH : TOKENS_LETTER;
}

/* The kind of the character at `at`, whose bytes go to *size. */
static inline enum tokens_character tokens_classify(const unsigned char *at, size_t *size)
{
    *size = 1;
    if (*at <= ' ' || *at == 0x7f)
        return TOKENS_SPACE;
    if (*at < 0x80)
        return *at >= '0' && *at <= '9'                   ? TOKENS_DIGIT
               : (*at | ' ') >= 'a' && (*at | ' ') <= 'z' ? TOKENS_LETTER
                                                          : TOKENS_MARK;
    size_t wanted = *at >= 0xf0 ? 4 : *at >= 0xe0 ? 3 : *at >= 0xc0 ? 2 : 1;
    for (size_t i = 1; i < wanted; i++)
        if ((at[i] & 0xc0) != 0x80)
            return TOKENS_LETTER;
    *size = wanted;
    if (wanted == 2 && *at == 0xc2)
        return at[1] == 0xa0 ? TOKENS_SPACE : TOKENS_MARK;
    if (wanted == 3)
        return tokens_classify_wide((at[0] & 0xfu) << 12 | (at[1] & 0x3fu) << 6 | (at[2] & 0x3fu));
    return wanted == 4 ? TOKENS_MARK : TOKENS_LETTER;
}

/* Copies the next token, cut to TOKENS_MAX_BYTES bytes, and returns its length; 0 at the end. */
static inline size_t tokens_next(const unsigned char **text, char *token)
{
    size_t length = 0, size;
    for (; **text; *text += size) {
        enum tokens_character kind = tokens_classify(*text, &size);
        bool in_word = kind == TOKENS_LETTER || kind == TOKENS_DIGIT;
        if (length && !in_word)
            break;
        if (kind == TOKENS_SPACE)
            continue;
        for (size_t i = 0; i < size && length + size - i <= TOKENS_MAX_BYTES; i++)
            token[length++] =
                (char)((*text)[i] >= 'A' && (*text)[i] <= 'Z' ? (*text)[i] | ' ' : (*text)[i]);
        if (!in_word) {
            *text += size;
            break;
        }
    }
    token[length] = '\0';
    return length;
}

/* Calls `found` with each token and with each two neighbours, which have a space between them. A
 * long number is also found as its shape, "00000" for any of five digits. */
static inline void tokens_find(const char *text,
                               void found(void *context, const char *token, size_t length),
                               void *context)
{
    const unsigned char *at = (const unsigned char *)text;
    char pair[2 * TOKENS_MAX_BYTES + 2], zeros[TOKENS_MAX_BYTES];
    memset(zeros, '0', sizeof zeros);
    for (size_t before = 0, length; (length = tokens_next(&at, pair + before));
         before = length + 1) {
        found(context, pair + before, length);
        if (before)
            found(context, pair, before + length);
        if (length >= TOKENS_SHAPED_DIGITS && strspn(pair + before, "0123456789") == length)
            found(context, zeros, length);
        memmove(pair, pair + before, length);
        pair[length] = ' ';
    }
}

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
