/* Bounds on a network's weights, under which its outputs never fall as certain inputs rise.
 *
 * Each value in the network has a direction: it rises with those inputs (1), falls with them (-1),
 * or does not depend on them (0). A weight from a value that has a direction must have the sign
 * that carries it to its neuron's direction, and is 0 if the neuron has none. All other weights are
 * free.
 *
 * A rising ReLU neuron can only bend the result upward. A falling one, with its negative weight,
 * bends it downward, and layers of both can take any rising shape. */
#ifndef NET_BOUNDS_H
#define NET_BOUNDS_H

#include "net/network.h"

/* A zeroed one bounds nothing. */
struct bounds {
    float *low, *high; /* laid out as the parameters are */
};

/* From the directions of the dense inputs and of the outputs. The hidden activations must be
 * monotone. */
struct bounds bounds_new(const struct network *network, const signed char *inputs,
                         const signed char *outputs);
void bounds_free(struct bounds *bounds);

/* Brings parameters[at..at + count] within their bounds. */
void bounds_apply(const struct bounds *bounds, float *parameters, size_t at, size_t count);

/* The same for new random weights, which keep their size where only their sign is wrong. */
void bounds_mirror(const struct bounds *bounds, struct network *network);

#endif
