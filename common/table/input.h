/* A file or a pipe, read in blocks and handed out in whole lines. A line ends with LF, CRLF or CR,
 * and the last one is given an LF if it has none. */
#ifndef TABLE_INPUT_H
#define TABLE_INPUT_H

#include "text/field.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    INPUT_LONGEST_LINE = 64 << 20,
    INPUT_MARGIN = 64, /* readable bytes before and after the data, for wide loads */
};

struct input {
    const char *name; /* for messages */
    int descriptor;
    bool eager; /* a CR ends its line at once, with no wait for an LF */
    bool ended, after_cr;
    char *memory;
    size_t capacity;
    const char *at;  /* the first line not yet consumed */
    const char *end; /* of the whole lines */
    char *filled;    /* the end of all that was read */
    uint64_t lines;  /* consumed so far */
};

/* "-" is stdin. A file that the command also writes is bad usage. */
void input_open(struct input *input, const char *path, bool eager);
void input_close(struct input *input);

/* Reads until the whole lines from `at` on make up `bytes`; false if the input ends before that.
 * Reading moves the data, so only `at` and `end` stay valid. */
bool input_need(struct input *input, size_t bytes);

/* Reads once more, if up to `bytes` fit where no data has to move. */
void input_read_ahead(struct input *input, size_t bytes);

/* Takes the first step of input_need, if that leaves the old copy of the unconsumed data as it is.
 * So other threads can go on reading that copy. */
void input_start_need(struct input *input, size_t bytes);

/* Consumes the lines before `next`. */
void input_consume(struct input *input, const char *next);

/* Dies if the text, which starts on the next line of the input, has a NUL byte. */
void input_refuse_binary(const struct input *input, const char *text, size_t length);
extern const char input_binary_problem[];

#endif
