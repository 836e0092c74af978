/* How well two partitions agree. The tally's truth is the classes, and its prediction the
 * clusters; empty ones do not count. Information is in nats. */
#ifndef METRICS_PARTITION_H
#define METRICS_PARTITION_H

#include "metrics/tally.h"

double partition_classes(struct tally *tally);
double partition_clusters(struct tally *tally);
double partition_purity(struct tally *tally);

double partition_mi(struct tally *tally);
double partition_nmi(struct tally *tally); /* which is also the V-measure */
double partition_homogeneity(struct tally *tally);
double partition_completeness(struct tally *tally);

/* These count pairs or shuffles of rows, and are NaN unless every cell is a whole number. */
bool partition_is_whole(const struct tally *tally);
double partition_rand(struct tally *tally);
double partition_adjusted_rand(struct tally *tally);
double partition_fowlkes_mallows(struct tally *tally);
double partition_ami(struct tally *tally);

#endif
