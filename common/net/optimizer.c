#include "net/optimizer.h"

#include "base/memory.h"

#include <stdlib.h>

struct optimizer optimizer_new(enum optimizer_id id, float *parameters, size_t count)
{
    return (struct optimizer){
        .id = id,
        .kernels = backward_kernels(),
        .parameters = parameters,
        .means = allocate_aligned(count, sizeof(float)),
        .squares = id == OPTIMIZER_ADAM ? allocate_aligned(count, sizeof(float)) : NULL,
    };
}

void optimizer_free(struct optimizer *optimizer)
{
    free(optimizer->means);
    free(optimizer->squares);
}

void optimizer_step(const struct optimizer *optimizer, const float *gradients, size_t at,
                    size_t count)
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
