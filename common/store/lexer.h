/* A model file as lines of words. Whatever is not as asked ends the command, naming the line. */
#ifndef STORE_LEXER_H
#define STORE_LEXER_H

#include "base/message.h"
#include "table/fields.h"
#include "table/input.h"

/* A model's checksum is the 32-bit FNV-1a of every byte that is not white space, with a space after
 * each run of them. So it survives a change of line ends or spacing. */
#define CHECKSUM_START UINT32_C(2166136261)

/* Adds whole lines. */
uint32_t checksum_add(uint32_t sum, const char *text, const char *end);

struct lexer {
    struct input input;
    const char *at, *end; /* what is left of the present line */
    uint32_t sum;         /* the checksum of the lines before it */
    uint32_t sum_after;
    struct buffer text;
    struct buffer *comments; /* unless NULL, it gets the comment lines that are passed */
};

void lexer_open(struct lexer *lexer, const char *path);
void lexer_close(struct lexer *lexer);

/* Moves to the next line that is not blank or a comment; the present one must be used up. False at
 * the end of the file. */
bool lexer_try_line(struct lexer *lexer);
void lexer_next_line(struct lexer *lexer);

bool lexer_has_word(struct lexer *lexer);

/* Whether the next word is this one, unquoted. */
bool lexer_is_at(struct lexer *lexer, const char *word);

/* Takes the next word if it is this one. */
bool lexer_take(struct lexer *lexer, const char *word);

/* The next word, without its quotes, until the next call. */
const char *lexer_text(struct lexer *lexer);

/* The same as a new string. */
char *lexer_new_text(struct lexer *lexer);

double lexer_number(struct lexer *lexer);
float lexer_float(struct lexer *lexer);
size_t lexer_count(struct lexer *lexer, size_t max);

PRINTF_LIKE(2) _Noreturn void lexer_die(const struct lexer *lexer, const char *format, ...);

/* A whole number within these bounds. */
int lexer_whole(struct lexer *lexer, int min, int max);

#endif
