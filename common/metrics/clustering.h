/* How well clusters of points stand apart, by Euclidean distance. */
#ifndef METRICS_CLUSTERING_H
#define METRICS_CLUSTERING_H

#include <stdbool.h>
#include <stddef.h>

/* The values of a point. Its cluster is any whole number from 0 on. */
enum { POINT_WEIGHT, POINT_CLUSTER, POINT_COORDINATES };

struct points {
    double *values; /* [count][width] */
    size_t count, width;
};

struct clustering {
    double n, clusters;

    /* The measures are NaN unless there are two clusters or more, and more points than that. */
    bool defined;
    double silhouette, calinski_harabasz, davies_bouldin;
    double silhouettes[]; /* of each point */
};

/* The slow measures, as bits. They are computed only if they are `wanted`. */
enum { CLUSTERING_SILHOUETTE = 1, CLUSTERING_DAVIES_BOULDIN = 2 };

/* A new analysis. */
struct clustering *clustering_from(const struct points *points, unsigned wanted);

#endif
