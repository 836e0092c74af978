#include "search/usage.h"

#include "base/memory.h"

#include <stdlib.h>

/* The weights from one input to the neurons of a first layer. */
struct fan {
    int place;
    size_t input;
};

static float *weight_at(const struct layer *layer, struct fan fan, size_t neuron)
{
    if (fan.place == DENSE)
        return packed_at(&layer->weights, fan.input, neuron);
    return layer_embedding_row(layer, fan.place, fan.input) + neuron;
}

static size_t neurons_of(const struct layer *layer, struct fan fan)
{
    return fan.place == DENSE ? layer->width : layer->embeddings[fan.place].width;
}

static size_t count_inputs(const struct feature *feature)
{
    return feature->ops->scaled + feature->flagged + feature->width + feature->also_dense;
}

/* A feature's input number i. */
static struct fan fan_of(const struct feature *feature, size_t i)
{
    if (feature->ops->scaled && i-- == 0)
        return (struct fan){DENSE, feature->scaled_at};
    if (feature->place != DENSE && i < feature->width)
        return (struct fan){feature->place, feature->first + i};
    return (struct fan){DENSE,
                        feature->dense_at + i - (feature->place == DENSE ? 0 : feature->width)};
}

/* A row has only one or two of a feature's many inputs, so those count by their mean. */
static double use_of(const struct committee *committee, const struct feature *feature)
{
    double use = 0;
    for (size_t m = 0; m < committee->count; m++) {
        const struct layer *layer = committee->members[m].network.layers;
        for (size_t i = 0; i < count_inputs(feature); i++) {
            struct fan fan = fan_of(feature, i);
            double share = i < feature->ops->scaled
                               ? 1
                               : 1 / (double)(count_inputs(feature) - feature->ops->scaled);
            for (size_t n = 0; n < neurons_of(layer, fan); n++)
                use += share * *weight_at(layer, fan, n) * *weight_at(layer, fan, n);
        }
    }
    return use;
}

double *usage_of_columns(const struct committee *committee, size_t columns)
{
    double *uses = allocate(columns, sizeof *uses);
    for (size_t f = 0; f < committee->encoder.count; f++)
        uses[committee->encoder.features[f].column] +=
            use_of(committee, &committee->encoder.features[f]);
    return uses;
}

/* A new network whose first layer takes the kept features. from[] are those before the pruning. */
static struct network copy_weights(const struct network *network, const struct encoder *kept,
                                   const struct feature *const *from)
{
    const struct layer *old = network->layers;
    struct layer shape = *old;
    struct network copy = {0};
    shape.fan_in = kept->inputs.fan_in;
    shape.runs = kept->inputs.runs;
    shape.run_count = kept->inputs.run_count;
    for (int which = 0; which < EMBEDDINGS; which++) {
        shape.embeddings[which] = kept->inputs.embeddings[which];
        shape.embeddings[which].width = old->embeddings[which].width;
    }
    network_add(&copy, shape);
    for (const struct layer *layer = old + 1; layer <= network_output(network); layer++)
        memcpy(network_add(&copy, *layer)->weights.values, layer->weights.values,
               layer->size * sizeof(float));

    for (size_t f = 0; f < kept->count; f++)
        for (size_t i = 0; i < count_inputs(from[f]); i++)
            for (size_t n = 0; n < neurons_of(old, fan_of(from[f], i)); n++)
                *weight_at(copy.layers, fan_of(&kept->features[f], i), n) =
                    *weight_at(old, fan_of(from[f], i), n);
    for (size_t n = 0; n < old->width; n++)
        *packed_at(&copy.layers->weights, shape.fan_in, n) =
            *packed_at(&old->weights, old->fan_in, n);
    return copy;
}

void usage_clear(struct committee *committee, const struct feature *feature)
{
    for (size_t m = 0; m < committee->count; m++) {
        struct layer *first = committee->members[m].network.layers;
        for (size_t i = 0; i < count_inputs(feature); i++)
            for (size_t n = 0; n < neurons_of(first, fan_of(feature, i)); n++)
                *weight_at(first, fan_of(feature, i), n) = 0;
    }
}

/* A feature with a rule stays, so that further training keeps the rule. The last free one stays
 * too, since the directions of the hidden neurons depend on whether there is one. */
void usage_prune(struct committee *committee)
{
    struct encoder *all = &committee->encoder, kept = {0};
    const struct feature **from = allocate(all->count, sizeof *from);
    size_t count = 0, ruled = 0;
    for (size_t f = 0; f < all->count; f++) {
        ruled += all->features[f].rule != 0;
        if (all->features[f].rule || use_of(committee, &all->features[f]) > 0)
            from[count++] = &all->features[f];
    }
    if (count > ruled && count < all->count) {
        for (size_t f = 0; f < count; f++)
            encoder_add(&kept, *from[f]);
        encoder_prepare(&kept);
        for (size_t m = 0; m < committee->count; m++) {
            struct network pruned = copy_weights(&committee->members[m].network, &kept, from);
            network_free(&committee->members[m].network);
            committee->members[m].network = pruned;
        }
        for (size_t f = 0; f < count; f++)
            all->features[from[f] - all->features] = (struct feature){0};
        encoder_free(all);
        *all = kept;
    }
    free(from);
}
