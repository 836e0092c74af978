/* Rows as one network learns from them, or is validated on them. */
#ifndef FIT_EXAMPLES_H
#define FIT_EXAMPLES_H

#include "model/committee.h"
#include "net/backprop.h"

/* An example is known by its place among the rows. */
struct examples {
    const struct committee *committee;
    struct subset rows;           /* their classes are known to the heads */
    struct loss_input loss_input; /* it has logits after examples_forward */

    /* From examples_cache: each one's dense inputs, and then its entries of each embedding. The
     * knots are left out. */
    struct buffer cache;
    size_t *starts; /* [rows][1 + EMBEDDINGS], and the end; or NULL */
};

/* A new array [rows][targets] of weights. A target's known cells weigh 1 on average, and its blank
 * ones 0. With `balance`, each class gets the same total weight. */
float *examples_weigh(struct subset rows, bool balance);

struct examples examples_new(const struct committee *committee, struct subset rows, bool balance);
void examples_free(struct examples *examples);

/* Keeps them encoded for this network, where that saves time and takes little memory. */
void examples_cache(struct examples *examples, const struct network *network);

/* Encodes the examples places[count] as a first layer's inputs, from their row `first` on. */
void examples_encode(const struct examples *examples, const size_t *places, size_t count,
                     const struct layer_input *inputs, size_t first);

/* The examples places[count], as a batch for backpropagation. Its gradient is that of the sum of
 * their losses, times `scale`. */
struct batch examples_batch(const struct examples *examples, const size_t *places, size_t count,
                            float scale);

/* Keeps the network's logits for all of them. */
void examples_forward(struct examples *examples, const struct network *network);

/* The mean loss of those logits, summed over the targets. If `calibrated`, it is the loss that they
 * would have after calibration. */
double examples_loss(const struct examples *examples, bool calibrated);

/* Their share of wrong classes, or their RMSE in the targets' units. */
double examples_error(const struct examples *examples);

#endif
