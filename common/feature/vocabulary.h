/* The labels of a column that a network knows, each with its place among the inputs or outputs. */
#ifndef FEATURE_VOCABULARY_H
#define FEATURE_VOCABULARY_H

#include "data/dataset.h"
#include "store/lexer.h"

/* The column's labels may hold others too. */
struct vocabulary {
    struct labels *labels; /* NULL for the indices of LIBSVM pairs */
    size_t *ids;           /* those with a place of their own, and then the rare ones */
    size_t count, rare;    /* how many of each */

    /* For each id below `indexed`: 1 plus its place, which is `count` if rare; or 0. */
    uint32_t *places;

    float *scales; /* of each place, if the inputs are sparse */
    size_t indexed;
    bool hashed; /* the labels are tokens, and their values are their hashes */
};

/* Lists and indexes those of ids[count] that at least `min` rows have; a few in label order. */
struct vocabulary vocabulary_of(struct labels *labels, const uint32_t *counts, size_t count,
                                size_t min);

/* Fills in `places`, once the ids are listed. */
void vocabulary_index(struct vocabulary *vocabulary);

/* The place of an id, which may be VALUE_UNSEEN or NaN; or NOT_FOUND. */
static inline size_t vocabulary_place(const struct vocabulary *vocabulary, double id)
{
    return id >= 0 && id < (double)vocabulary->indexed ? (size_t)vocabulary->places[(size_t)id] - 1
                                                       : NOT_FOUND;
}

/* Lists the labels on the rest of the line, and for an input the rare ones of a line "rare". They
 * are added to the column's labels. */
void vocabulary_read(struct vocabulary *vocabulary, struct column *column, struct lexer *lexer);
void vocabulary_write(const struct vocabulary *vocabulary, struct buffer *out);

/* The same for sparse inputs: their number, and then a line for each, with its scale. */
void vocabulary_read_sparse(struct vocabulary *vocabulary, struct column *column,
                            struct lexer *lexer);
void vocabulary_write_sparse(const struct vocabulary *vocabulary, struct buffer *out);

void vocabulary_free(struct vocabulary *vocabulary);

#endif
