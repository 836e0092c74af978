#include "fit/architecture.h"

#include "base/memory.h"
#include "base/random.h"
#include "net/lookup.h"

/* The weights are uniform. The last layer has no bias at first, and perceptrons and sparse inputs
 * have no weights. */
static void draw_weights(struct layer *layer, bool last, double gain, struct random random)
{
    enum activation_shape shape = layer->activation->shape;
    size_t lookups = layer->embeddings[LOOKUPS].inputs;
    double bound =
        sqrt(gain / (double)(layer->fan_in + lookups + MIN(layer->embeddings[SPARSE].inputs, 16)));
    for (size_t n = 0; n < layer->width && shape != SHAPE_DISCRETE; n++)
        for (size_t i = 0; i < layer->fan_in + !last; i++)
            *packed_at(&layer->weights, i, n) = (float)(bound * (2 * random_uniform(&random) - 1));
    for (size_t i = 0; i < lookups; i++)
        for (size_t n = 0; n < layer->width; n++)
            layer_embedding_row(layer, LOOKUPS, i)[n] =
                (float)(bound * (2 * random_uniform(&random) - 1));
    for (const struct knot_run *run = layer->runs; run < layer->runs + layer->run_count; run++)
        memset(layer_embedding_row(layer, LOOKUPS, run->first + run->pivot), 0,
               layer->width * sizeof(float));
    lookup_add_differences(layer);
}

/* A row has few of the tags, so each starts with a probability of about 1 in their number. */
static float rare_bias(size_t tags)
{
    return -0.7f * (float)ilogb((double)tags);
}

struct network architecture_build(struct architecture architecture,
                                  const struct committee *committee, uint64_t seed)
{
    const struct head *head = committee->heads;
    struct network network = {0};
    struct layer layer = committee->encoder.inputs;
    for (size_t i = 0; i <= architecture.depth; i++) {
        bool last = i == architecture.depth;
        layer.width = last ? committee_outputs(committee) : architecture.hidden[i];
        layer.embeddings[LOOKUPS].width = layer.embeddings[SPARSE].width = layer.width;
        if (architecture.sparse_width && !last)
            layer.embeddings[SPARSE].width = MIN(layer.width, architecture.sparse_width);
        layer.activation = last ? head->activation : architecture.act;
        layer.steepness = last ? head->steepness : architecture.steepness;
        double gain = last ? 1 : i ? architecture.later_gain : architecture.first_gain;
        draw_weights(network_add(&network, layer), last, gain, random_start(seed, i + 1));
        layer = (struct layer){.fan_in = layer.width};
    }
    for (size_t n = 0; n < head->width && head->tags; n++)
        *packed_at(&network_output(&network)->weights, network_output(&network)->fan_in, n) =
            rare_bias(head->width);
    struct bounds bounds = committee_bounds(committee, &network);
    bounds_mirror(&bounds, &network);
    bounds_free(&bounds);
    return network;
}
