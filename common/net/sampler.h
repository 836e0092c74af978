/* Importance sampling of the rows that go through the backward pass. A row that the network already
 * fits has small deltas, and adds little to the gradient. If their norm is below a threshold, the
 * row is kept only with the chance norm / threshold, and its deltas are divided by that chance. So
 * the expected gradient stays the same.
 *
 * The threshold is half the root mean square of the norms in the step before. Sampling then adds at
 * most threshold^2 / 4 to a row's mean square, which is a sixteenth of the usual one. */
#ifndef NET_SAMPLER_H
#define NET_SAMPLER_H

#include "net/network.h"

struct sampler {
    struct matrix_view deltas; /* of the last layer, for all rows; the caller fills them in */
    size_t width;
    double threshold; /* at first 0, which keeps all rows */
    struct row_draw {
        double squares; /* of the row's deltas */
        float factor;   /* for them; 0 if the row is left out */
    } *draws;
    size_t *kept, count; /* the rows, in rising order; there is at least one */
};

/* For batches of up to `rows` rows, and a last layer of so many neurons. */
struct sampler *sampler_new(size_t rows, size_t width);
void sampler_free(struct sampler *sampler);

/* Decides about these rows. The same key gives a row the same draw on any thread. */
void sampler_draw(const struct sampler *sampler, uint64_t key, size_t first, size_t rows);

/* After the draws of all rows: lists the kept ones, and sets the threshold for the next step. */
void sampler_list(struct sampler *sampler, size_t rows);

/* Fills a block of the values and slopes at a level of `to`. Its row i becomes row kept[i] of
 * `from`. The two may be the same pass, if one thread copies all rows. */
void sampler_copy(const struct sampler *sampler, const struct pass *from, const struct pass *to,
                  size_t level, struct block block);

/* The same for the deltas, which it also divides by their chances. */
void sampler_copy_deltas(const struct sampler *sampler, struct matrix_view to, size_t first,
                         size_t rows);

#endif
