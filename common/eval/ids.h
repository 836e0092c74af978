/* What names a row, in files that go together. An id has one or more parts, such as a day and a
 * shop. Each part is a column, or the first is the row's name. */
#ifndef EVAL_IDS_H
#define EVAL_IDS_H

#include "eval/sources.h"

/* For `bind`, after the source's other columns are chosen. Under --id, or after ids_widen, it finds
 * the columns of the further parts. Otherwise it may guess the first. */
void ids_bind(struct source *source);

/* Without --id, once all files have a row: the columns that the predictions share with the truth
 * file become parts of the id. */
void ids_widen(struct inputs *inputs);

/* Whether the ids of two sources mean the same, and so can be compared. */
bool ids_are_shared(const struct source *a, const struct source *b);

/* The first part, from `part` on, in which the present rows differ; or NOT_FOUND. */
size_t ids_compare(const struct source *a, const struct source *b, size_t part);

/* The present row's id without quotes, and with commas between its parts. It may lie in `room`. */
struct field ids_text(const struct source *source, struct buffer *room);

/* Appends the text of an id of so many parts, with each part that is a number in its usual
 * spelling. */
void ids_respell(const char *id, size_t parts, struct buffer *out);

/* The length of the first so many parts in the text of an id. */
size_t ids_prefix(const char *id, size_t parts);

#endif
