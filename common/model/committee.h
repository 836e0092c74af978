/* A committee: networks that have the same inputs and outputs, each with a weight. */
#ifndef MODEL_COMMITTEE_H
#define MODEL_COMMITTEE_H

#include "feature/encoder.h"
#include "model/head.h"
#include "net/bounds.h"

struct member {
    struct network network;
    double weight;
};

struct committee {
    struct encoder encoder;
    struct head *heads; /* one for each target */
    size_t head_count;
    struct member *members;
    size_t count;
    bool borrows_encoder; /* from another committee, as the noise of format 2 does */
};

/* These take over what they are given. */
void committee_add_head(struct committee *committee, struct head head);
void committee_add(struct committee *committee, struct member member);

/* The neurons of a network's last layer. */
static inline size_t committee_outputs(const struct committee *committee)
{
    return committee->head_count * committee->heads->width;
}

/* New bounds, within which one of its networks obeys the rules of its features: a number, or the
 * second of two classes, rises or falls as they say. Without rules they are zeroed. */
struct bounds committee_bounds(const struct committee *committee, const struct network *network);

/* Makes the weights of their members sum to 1. */
void committees_normalise(struct committee *committees, size_t count);

void committee_free(struct committee *committee);

#endif
