/* A model file as lines of words. Whatever is not as asked ends the command, naming the line. */
#ifndef NET_WORDS_H
#define NET_WORDS_H

#include "base/message.h"
#include "table/fields.h"
#include "table/input.h"

struct words {
    struct input input;
    const char *at, *end; /* what is left of the present line */
    uint32_t sum;         /* the checksum of the lines before it */
    uint32_t sum_after;
    struct buffer text;
};

void words_open(struct words *words, const char *path);
void words_close(struct words *words);

/* Moves to the next line that is not blank or a comment; the present one must be used up. False at
 * the end of the file. */
bool words_try_line(struct words *words);
void words_next_line(struct words *words);

bool words_left(struct words *words);

/* Takes the next word if it is this one, unquoted. */
bool words_take(struct words *words, const char *word);

/* The next word, without its quotes, until the next call. */
const char *words_text(struct words *words);

double words_number(struct words *words);
float words_float(struct words *words);

PRINTF_LIKE(2) _Noreturn void words_die(const struct words *words, const char *format, ...);

#endif
