/* Writes the words of a model file. Each function adds a word and a space. */
#ifndef STORE_EMIT_H
#define STORE_EMIT_H

#include "base/buffer.h"

void emit_word(struct buffer *out, const char *word);

/* In quotes, if it would not read back otherwise. */
void emit_label(struct buffer *out, const char *label);

void emit_float(struct buffer *out, float value);
void emit_exact(struct buffer *out, double value);
void emit_count(struct buffer *out, size_t count);

/* A keyword and its value. */
void emit_setting(struct buffer *out, const char *keyword, double value);

/* Turns the last space into a line end. */
void emit_end_line(struct buffer *out);

#endif
