#include "text/tokens.h"

double tokens_count_words(const char *text)
{
    double words = 0;
    bool counted = false;
    size_t size;
    for (const unsigned char *at = (const unsigned char *)text; *at; at += size) {
        enum tokens_character kind = tokens_classify(at, &size);
        words += kind == TOKENS_IDEOGRAPH ? 0.5 : kind == TOKENS_LETTER && !counted;
        counted = kind == TOKENS_LETTER || (counted && kind != TOKENS_SPACE);
    }
    return words;
}
