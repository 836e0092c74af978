/* Rows as one network learns from them, or is validated on them. */
#ifndef TRAIN_EXAMPLES_H
#define TRAIN_EXAMPLES_H

#include "model/model.h"

/* An example is known by its place among the rows. */
struct examples {
    const struct encoder *encoder;
    const struct head *head;
    struct subset rows; /* each has a target that the head knows */

    /* The rows' targets; their weights, which are 1 on average; and from examples_answer the
     * logits. */
    struct answers answers;

    /* From examples_cache: each one's dense inputs, and then its entries of each embedding. */
    struct buffer cache;
    size_t *starts; /* [rows][1 + EMBEDDINGS], and the end; or NULL */
};

/* With `balance`, each class gets the same total weight. */
struct examples examples_new(const struct encoder *encoder, const struct head *head,
                             struct subset rows, bool balance);
void examples_free(struct examples *examples);

/* Keeps them encoded for this network, where that saves time and takes little memory. */
void examples_cache(struct examples *examples, const struct network *network);

/* Encodes the examples places[count] as the pass's inputs, from its row `first` on. */
void examples_encode(const struct examples *examples, const size_t *places, size_t count,
                     const struct pass *pass, size_t first);

/* Keeps the network's logits for all of them. */
void examples_answer(struct examples *examples, const struct network *network);

/* The mean loss of those answers. */
double examples_loss(const struct examples *examples, struct objective objective);

/* Their share of wrong classes, or their RMSE in the target's units. */
double examples_error(const struct examples *examples);

#endif
