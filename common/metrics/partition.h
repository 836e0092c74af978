/* How well two partitions agree. Information is in nats. */
#ifndef METRICS_PARTITION_H
#define METRICS_PARTITION_H

#include "metrics/confusion.h"

struct partition {
    double n, classes, clusters, purity;
    double mi, nmi, homogeneity, completeness; /* nmi is also the V-measure */

    /* These count pairs or shuffles of rows, and are NaN unless every cell is a whole number. */
    bool whole;
    double rand, adjusted_rand, fowlkes_mallows, ami;
};

/* A new analysis. The matrix's truth is the classes, and its prediction the clusters; empty ones do
 * not count. The AMI is slow, so it is computed only `with_ami`. */
struct partition *partition_from(const struct confusion *confusion, bool with_ami);

#endif
