/* What a step of training needs to change a layer. In each update, the gradient is inputs' * deltas
 * over the rows, and it goes to the optimizer. */
#ifndef NET_UPDATE_H
#define NET_UPDATE_H

#include "net/bounds.h"
#include "simd/backward.h"

/* OPTIMIZER_NONE takes no step, and adds the gradients up in `means`. */
enum optimizer_id { OPTIMIZER_ADAM, OPTIMIZER_SGD, OPTIMIZER_NONE };

struct optimizer {
    enum optimizer_id id;
    const struct backward_kernels *kernels;
    float *parameters;
    float *means, *squares; /* the moments, laid out as the parameters; SGD has no squares */
    struct bounds bounds;   /* which no step may pass */
    struct update update;   /* of the present step */
};

/* Updates parameters[at..at + count] by gradients[count]. */
static inline void optimizer_step(const struct optimizer *optimizer, const float *gradients,
                                  size_t at, size_t count)
{
    float *weights = optimizer->parameters + at, *means = optimizer->means + at;
    static const struct update summing = {.decay = 1, .beta1 = 1};
    if (optimizer->id == OPTIMIZER_NONE)
        optimizer->kernels->sgd(&summing, gradients, weights, means, count);
    else if (optimizer->id == OPTIMIZER_ADAM)
        optimizer->kernels->adam(&optimizer->update, gradients, weights, means,
                                 optimizer->squares + at, count);
    else
        optimizer->kernels->sgd(&optimizer->update, gradients, weights, means, count);
    bounds_apply(&optimizer->bounds, optimizer->parameters, at, count);
}

/* What training keeps for a layer. */
struct layer_state {
    struct layer_input input;
    struct matrix_view deltas; /* [rows][width]: d loss / d net inputs */
    const float *slopes;       /* of a hidden layer's activation, laid out as the deltas are */
    struct packed transposed;  /* [width][fan_in]; not for the first layer */
    product_function *multiply_deltas; /* by the transposed weights */
    size_t block_rows;                 /* of the dense weights, in one task of an update */
    size_t tasks;
    float *lookup_gradients; /* laid out as the lookups are */
    struct sparse_state *sparse;
};

#endif
