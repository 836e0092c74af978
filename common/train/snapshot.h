/* A copy of a network's weights, to go back to. A zeroed one is empty. */
#ifndef TRAIN_SNAPSHOT_H
#define TRAIN_SNAPSHOT_H

#include "net/network.h"

struct snapshot {
    float *weights;
};

void snapshot_take(struct snapshot *snapshot, const struct network *network);

/* Puts the weights back, if there are any, and empties it. */
void snapshot_restore(struct snapshot *snapshot, struct network *network);

#endif
