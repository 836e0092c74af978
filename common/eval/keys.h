/* Finds the columns that name a row, in files that go together. An id has one or more parts, such
 * as a day and a shop. Each part is a column, or the first is the row's name. */
#ifndef EVAL_KEYS_H
#define EVAL_KEYS_H

#include "eval/sources.h"

/* For `bind`, after the source's other columns are chosen. Under --id, or after keys_widen, it
 * finds the columns of all parts. Otherwise it may guess the first. It is bad usage if a column of
 * both files was taken for the prediction only because of its place. */
void keys_bind(struct source *source);

/* With a truth file and without --id, once all files have a row. Where one column may not be
 * enough, the columns that the predictions share with the truth file become the parts of the id. */
void keys_widen(struct inputs *inputs);

/* Whether the ids of two sources mean the same, and so can be compared. */
bool keys_are_shared(const struct source *a, const struct source *b);

void keys_free(struct keys *keys);

#endif
