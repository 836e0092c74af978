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
