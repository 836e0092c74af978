/* A neuron's transfer functions on rows of doubles, as nn-act shows them. */
#ifndef NET_TRANSFER_H
#define NET_TRANSFER_H

#include "net/activation.h"

struct transfer {
    struct activation *functions; /* [function_count] */
    size_t function_count, inputs;
    double *weights; /* [inputs], or NULL to take each input by itself */
    double threshold, steepness;
    bool derivative;
};

/* values[rows][function_count][inputs] holds a row's inputs x in its first [inputs], and gets
 * f(steepness * (x - threshold)) for each function f. With weights, x is the one value
 * weights . inputs, and each function's result stands in the first of its places. */
void transfer_apply(const struct transfer *transfer, double *values, size_t rows);

#endif
