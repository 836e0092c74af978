#include "train/snapshot.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void snapshot_take(struct snapshot *snapshot, const struct network *network)
{
    size_t size = 0;
    for (size_t l = 0; l < network->depth; l++)
        size += packed_size(&network->layers[l].weights);
    float *to = snapshot->weights = resize(snapshot->weights, size, sizeof *to);
    for (size_t l = 0; l < network->depth; l++) {
        const struct packed *weights = &network->layers[l].weights;
        memcpy(to, weights->values, packed_size(weights) * sizeof *to);
        to += packed_size(weights);
    }
}

void snapshot_restore(struct snapshot *snapshot, struct network *network)
{
    const float *from = snapshot->weights;
    for (size_t l = 0; l < network->depth && from; l++) {
        const struct packed *weights = &network->layers[l].weights;
        memcpy(weights->values, from, packed_size(weights) * sizeof *from);
        from += packed_size(weights);
    }
    free(snapshot->weights);
    snapshot->weights = NULL;
}
