/* The ids of rows, in the columns that keys.h has found. Two spellings of one number, or of one
 * date, may be the same id. */
#ifndef EVAL_IDS_H
#define EVAL_IDS_H

#include "eval/sources.h"
#include "text/date.h"

/* Whether the text is a number that a double can tell from its neighbours. */
bool ids_number(struct field text, double *value);

/* The whole seconds since 1970 of a date; NaN for any other text. That includes a time in a zone
 * other than UTC, because the other file may give local times without their zone. */
double ids_instant(struct field text, enum date_order order);

/* The first part, from `part` on, in which the present rows differ; or NOT_FOUND. */
size_t ids_compare(const struct source *a, const struct source *b, size_t part);

/* The present row's id without quotes, and with commas between its parts. It may lie in `room`.
 * Under --id, an empty part is an error. */
struct field ids_text(const struct source *source, struct buffer *room);

/* The length of the first so many parts in the text of an id. */
size_t ids_prefix(const char *id, size_t parts);

/* Appends the text of an id of so many parts, with each number and date in its usual spelling.
 * Returns false if a date proves that the order of day and month is the other one. */
bool ids_respell(const char *id, size_t parts, enum date_order order, struct buffer *out);

#endif
