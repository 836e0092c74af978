/* Builds a network, and draws its first weights. */
#ifndef FIT_ARCHITECTURE_H
#define FIT_ARCHITECTURE_H

#include "model/committee.h"

struct architecture {
    const size_t *hidden; /* the sizes */
    size_t depth;         /* of the hidden layers */
    const struct activation *act;
    float steepness;

    /* A hidden layer starts with weights within sqrt(gain / inputs). */
    double first_gain, later_gain;

    size_t sparse_width; /* unless 0, the most neurons that the sparse inputs feed */
};

/* A new network for the committee's inputs and outputs. */
struct network architecture_build(struct architecture architecture,
                                  const struct committee *committee, uint64_t seed);

#endif
