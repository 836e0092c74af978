#include "model/committee.h"

#include "base/memory.h"

#include <stdlib.h>

void committee_add_head(struct committee *committee, struct head head)
{
    head.target = committee->head_count;
    committee->heads = grow(committee->heads, committee->head_count, sizeof head);
    committee->heads[committee->head_count++] = head;
}

void committee_add(struct committee *committee, struct member member)
{
    committee->members = grow(committee->members, committee->count, sizeof member);
    committee->members[committee->count++] = member;
}

/* The direction in which a neuron of the head moves its target. */
static signed char output_direction(const struct head *head, size_t neuron)
{
    if (head->codebook)
        return (signed char)(head->codebook[head->width + neuron] - head->codebook[neuron]);
    return head->classes.count && neuron == 0 ? -1 : 1;
}

struct bounds committee_bounds(const struct committee *committee, const struct network *network)
{
    signed char *inputs = encoder_directions(&committee->encoder);
    if (!inputs)
        return (struct bounds){0};
    size_t width = committee->heads->width;
    signed char *outputs = allocate(committee_outputs(committee), sizeof *outputs);
    for (size_t n = 0; n < committee_outputs(committee); n++)
        outputs[n] = output_direction(&committee->heads[n / width], n % width);
    struct bounds bounds = bounds_new(network, inputs, outputs);
    free(inputs);
    free(outputs);
    return bounds;
}

void committees_normalise(struct committee *committees, size_t count)
{
    double total = 0;
    for (size_t c = 0; c < count; c++)
        for (size_t i = 0; i < committees[c].count; i++)
            total += committees[c].members[i].weight;
    /* A sum that is 1 but for rounding stays, so that a model reads back as it was written. */
    for (size_t c = 0; c < count && fabs(total - 1) > 1e-12; c++)
        for (size_t i = 0; i < committees[c].count; i++)
            committees[c].members[i].weight /= total;
}

void committee_free(struct committee *committee)
{
    for (size_t i = 0; i < committee->count; i++)
        network_free(&committee->members[i].network);
    for (size_t t = 0; t < committee->head_count; t++)
        head_free(&committee->heads[t]);
    if (!committee->borrows_encoder)
        encoder_free(&committee->encoder);
    free(committee->members);
    free(committee->heads);
}
