/* What a column was like in training, so that a table that is unlike it can be told. */
#ifndef MODEL_PROFILE_H
#define MODEL_PROFILE_H

#include "data/column_stats.h"
#include "model/lexer.h"

/* A zeroed one knows nothing. */
struct profile {
    double rows;
    double missing;   /* the share of them */
    double low, high; /* of numbers and dates; NaN for other columns */
    double unseen;    /* the share of new rows that can be expected to have an unknown value */
};

struct profile profile_of(const struct column_stats *stats, size_t rows);

/* For a column that has no range. */
void profile_set_unseen(struct profile *profile, double share);

/* The words of a model's input line, if it has them. */
void profile_read(struct profile *profile, struct lexer *lexer);
void profile_write(const struct profile *profile, struct buffer *out);

#endif
