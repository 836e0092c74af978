/* The labels of a column that a network knows, each with its place among the inputs or outputs. */
#ifndef MODEL_VOCABULARY_H
#define MODEL_VOCABULARY_H

#include "data/dataset.h"
#include "model/lexer.h"

/* The column's labels may hold others too. */
struct vocabulary {
    struct labels *labels;
    size_t *ids;        /* those with a place of their own, and then the rare ones */
    size_t count, rare; /* how many of each */
    size_t *places;     /* for each id below `indexed`: its place, `count` if rare, or NOT_FOUND */
    size_t indexed;
};

/* Lists the labels that occur in a column, in label order, and returns a new array of how often
 * each id does. The column is an input or the target. */
size_t *vocabulary_count(struct vocabulary *vocabulary, struct subset rows,
                         const struct column *column);

/* Fills in `places`, once the ids are listed. */
void vocabulary_index(struct vocabulary *vocabulary);

/* The place of an id, which may be VALUE_UNSEEN or NaN; or NOT_FOUND. */
static inline size_t vocabulary_place(const struct vocabulary *vocabulary, double id)
{
    return id >= 0 && id < (double)vocabulary->indexed ? vocabulary->places[(size_t)id] : NOT_FOUND;
}

/* Lists the labels on the rest of the line, and then the rare ones of a line "rare". */
void vocabulary_read(struct vocabulary *vocabulary, struct lexer *lexer, bool may_have_rare);
void vocabulary_write(const struct vocabulary *vocabulary, struct buffer *out);

void vocabulary_free(struct vocabulary *vocabulary);

#endif
