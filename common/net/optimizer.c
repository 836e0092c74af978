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
