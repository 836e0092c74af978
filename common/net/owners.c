#include "net/owners.h"

#include "net/dense.h"

#include <stdlib.h>
#include <string.h>

bool owners_pay(const struct network *network, size_t rows, size_t threads)
{
    const struct layer *first = network->layers;
    return threads > 1 && network->depth > 1 && layer_inputs(first) == first->fan_in &&
           first->fan_in > 2 * rows && first->width >= rows &&
           packed_panels(&first->weights) % threads == 0;
}

struct owner owner_new(const struct pass *shared, const struct layer_state *states, size_t number,
                       size_t count)
{
    const struct packed *weights = &shared->network->layers->weights;
    size_t share = packed_panels(weights) / count * weights->panel, left = number * share;
    struct owner owner = {.number = number,
                          .count = count,
                          .left = left,
                          .columns = MIN(share, weights->columns - left),
                          .pass = pass_new(shared->network, shared->rows, true),
                          .first = states[0],
                          .second = states[1]};
    if (number == 0)
        pass_borrow(&owner.pass, shared, 0);
    owner.first.input.dense = owner.pass.levels[0].dense;
    owner.second.input.dense = owner.pass.levels[1].dense;
    owner.first.slopes = owner.pass.slopes[1];
    owner.first.deltas.values =
        allocate_aligned(shared->rows, states->deltas.stride * sizeof(float));
    return owner;
}

void owner_free(struct owner *owner)
{
    pass_free(&owner->pass);
    free(owner->first.deltas.values);
}

void owner_forward(struct owner *owner, const struct pass *shared, size_t rows)
{
    const struct layer *layer = shared->network->layers;
    struct pass *pass = &owner->pass;
    for (size_t row = 0; row < rows; row++)
        pass_row(pass, 0, row)[layer->fan_in] = 1;
    struct packed weights = packed_slice(&layer->weights, owner->left, owner->columns);
    struct matrix_view out = pass->levels[1].dense;
    out.values += owner->left;
    shared->levels->multiply(&weights, pass->levels->dense, out, rows);

    size_t neurons = MIN(owner->columns, layer->width - owner->left);
    pass->dropout = shared->dropout;
    pass->key = shared->key;
    pass_activate(pass, 1, (struct block){0, rows, owner->left, neurons});
    for (size_t row = 0; row < rows; row++) {
        memcpy(pass_row(shared, 1, row) + owner->left, matrix_row(out, row),
               neurons * sizeof(float));
        pass_row(pass, 1, row)[layer->width] = 1;
    }
}

void owner_keep_sample(const struct owner *owner, const struct sampler *sampler)
{
    const struct pass *pass = &owner->pass;
    struct block inputs = {0, sampler->count, 0, pass->network->layers->fan_in};
    struct block neurons = {0, sampler->count, owner->left, owner->columns};
    sampler_copy(sampler, pass, pass, 0, inputs);
    sampler_copy(sampler, pass, pass, 1, neurons);
}

/* The last owner also takes the second layer's biases. The tasks of the further layers are dealt
 * out in turn. */
void owner_update(const struct owner *owner, const struct layer_state *states, size_t rows,
                  const struct optimizer *optimizer)
{
    const struct network *network = owner->pass.network;
    const struct layer *first = network->layers, *second = first + 1;
    struct block into = {0, first->weights.rows, owner->left, owner->columns};
    struct block out_of = {owner->left, owner->columns, 0, second->weights.columns};
    if (owner->number + 1 == owner->count)
        out_of.rows = second->weights.rows - out_of.top;
    dense_propagate(&owner->first, &owner->second,
                    (struct block){0, rows, owner->left, owner->columns}, optimizer);
    dense_update(second, &owner->second, out_of, rows, optimizer);
    dense_update(first, &owner->first, into, rows, optimizer);
    for (size_t l = 2, turn = 0; l < network->depth; l++) {
        const struct layer *layer = &network->layers[l];
        for (size_t task = 0; task < states[l].tasks; task++)
            if (turn++ % owner->count == owner->number)
                dense_update(layer, &states[l], dense_task(layer, &states[l], task), rows,
                             optimizer);
    }
}
