/* Turns gradients into steps of a network's parameters. */
#ifndef NET_OPTIMIZER_H
#define NET_OPTIMIZER_H

#include "simd/backward.h"

/* OPTIMIZER_NONE takes no step, and adds the gradients up in `means`. */
enum optimizer_id { OPTIMIZER_ADAM, OPTIMIZER_SGD, OPTIMIZER_NONE };

struct optimizer {
    enum optimizer_id id;
    const struct backward_kernels *kernels;
    float *parameters;
    float *means, *squares; /* the moments, laid out as the parameters; SGD has no squares */
    struct update update;   /* of the present step */
};

/* Updates parameters[at..at + count] by gradients[count]. Being inline, it lets a command that only
 * predicts link the layers without the training kernels. */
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
}

#endif
