#include "text/tokens.h"

#include <stdbool.h>
#include <string.h>

enum { MAX_TOKEN = 40, MIN_SHAPED_DIGITS = 3 };

enum character { SPACE, LETTER, DIGIT, MARK, IDEOGRAPH };

static bool continues(unsigned char c)
{
    return (c & 0xc0) == 0x80;
}

static enum character classify_wide(unsigned code)
{
    if ((code >= 0x2000 && code <= 0x200b) || code == 0x3000)
        return SPACE;
    if (code >= 0x2000 && code < 0x3040)
        return MARK;
    bool unspaced = (code >= 0xe00 && code < 0x10a0) ||  /* Thai, Lao, Tibetan, Myanmar */
                    (code >= 0x1780 && code < 0x1800) || /* Khmer */
                    (code >= 0x3040 && code < 0xac00) || code >= 0xf900;
    return unspaced ? IDEOGRAPH : LETTER;
}

/* The kind of the character at `at`, whose bytes go to *size. */
static enum character classify(const unsigned char *at, size_t *size)
{
    *size = 1;
    if (*at <= ' ' || *at == 0x7f)
        return SPACE;
    if (*at < 0x80)
        return *at >= '0' && *at <= '9'                   ? DIGIT
               : (*at | ' ') >= 'a' && (*at | ' ') <= 'z' ? LETTER
                                                          : MARK;
    size_t wanted = *at >= 0xf0 ? 4 : *at >= 0xe0 ? 3 : *at >= 0xc0 ? 2 : 1;
    for (size_t i = 1; i < wanted; i++)
        if (!continues(at[i]))
            return LETTER;
    *size = wanted;
    if (wanted == 2 && *at == 0xc2)
        return at[1] == 0xa0 ? SPACE : MARK;
    if (wanted == 3)
        return classify_wide((at[0] & 0xfu) << 12 | (at[1] & 0x3fu) << 6 | (at[2] & 0x3fu));
    return wanted == 4 ? MARK : LETTER;
}

/* Copies the next token, cut to MAX_TOKEN bytes, and returns its length; 0 at the end. */
static size_t next_token(const unsigned char **text, char *token)
{
    size_t length = 0, size;
    for (; **text; *text += size) {
        enum character kind = classify(*text, &size);
        bool in_word = kind == LETTER || kind == DIGIT;
        if (length && !in_word)
            break;
        if (kind == SPACE)
            continue;
        for (size_t i = 0; i < size && length + size - i <= MAX_TOKEN; i++)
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

void tokens_find(const char *text, void found(void *context, const char *token, size_t length),
                 void *context)
{
    const unsigned char *at = (const unsigned char *)text;
    char pair[2 * MAX_TOKEN + 2], zeros[MAX_TOKEN];
    memset(zeros, '0', sizeof zeros);
    for (size_t before = 0, length; (length = next_token(&at, pair + before));
         before = length + 1) {
        found(context, pair + before, length);
        if (before)
            found(context, pair, before + length);
        if (length >= MIN_SHAPED_DIGITS && strspn(pair + before, "0123456789") == length)
            found(context, zeros, length);
        memmove(pair, pair + before, length);
        pair[length] = ' ';
    }
}

double tokens_count_words(const char *text)
{
    double words = 0;
    bool counted = false;
    size_t size;
    for (const unsigned char *at = (const unsigned char *)text; *at; at += size) {
        enum character kind = classify(at, &size);
        words += kind == IDEOGRAPH ? 0.5 : kind == LETTER && !counted;
        counted = kind == LETTER || (counted && kind != SPACE);
    }
    return words;
}
