/* How well clusters of points stand apart, by Euclidean distance. The measures are NaN unless
 * there are at least two clusters, and more points than clusters. */
#ifndef METRICS_CLUSTERING_H
#define METRICS_CLUSTERING_H

#include <stddef.h>
#include <stdint.h>

struct points {
    double *coordinates; /* [count][dimensions] */
    double *weights;
    uint32_t *clusters; /* any numbers */
    size_t count, dimensions, capacity;
};

/* The points again, cluster by cluster. */
struct clustering {
    struct points points;
    uint32_t *order; /* where each came from */
    size_t clusters;
    size_t *ends;    /* of each cluster's points */
    double *sizes;   /* of each cluster: its weight */
    double *centres; /* [clusters][dimensions] */
    double n;
};

struct clustering *clustering_from(const struct points *points);
void clustering_free(struct clustering *clustering);

/* A new array of each point's silhouette, in the points' first order. */
double *clustering_silhouettes(const struct clustering *clustering);

double clustering_n(const struct clustering *clustering);
double clustering_clusters(const struct clustering *clustering);
double clustering_silhouette(const struct clustering *clustering);
double clustering_calinski_harabasz(const struct clustering *clustering);
double clustering_davies_bouldin(const struct clustering *clustering);

#endif
