#include "metrics/clustering.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/sort.h"
#include "simd/distance.h"

#include <math.h>
#include <stdlib.h>

/* The points again, cluster by cluster. */
struct sorted {
    size_t count, dimensions, clusters;
    double *coordinates, *weights; /* [count][dimensions], and [count] */
    uint32_t *order;               /* where each point came from */
    struct cluster {
        size_t start, end;   /* of its points */
        double size, radius; /* their weight, and their mean distance from the centre */
    } *at;
    double *centres; /* [clusters][dimensions] */
    struct clustering *result;
};

static double *point(const struct sorted *sorted, size_t index)
{
    return sorted->coordinates + index * sorted->dimensions;
}

static double *centre(const struct sorted *sorted, size_t cluster)
{
    return sorted->centres + cluster * sorted->dimensions;
}

/* The first point becomes the origin, so that the centres of far-off data keep their digits. */
static void gather(struct sorted *sorted, const struct points *points)
{
    uint64_t *keys = allocate(points->count, sizeof *keys);
    for (size_t i = 0; i < points->count; i++)
        keys[i] = (uint64_t)points->values[i * points->width + POINT_CLUSTER];
    sorted->order = sort_order(keys, points->count);
    for (size_t i = 0; i < points->count; i++) {
        const double *from = points->values + sorted->order[i] * points->width;
        if (i == 0 || keys[i] != keys[i - 1]) {
            sorted->at = grow(sorted->at, sorted->clusters, sizeof *sorted->at);
            sorted->at[sorted->clusters++] = (struct cluster){.start = i};
        }
        sorted->at[sorted->clusters - 1].end = i + 1;
        sorted->weights[i] = from[POINT_WEIGHT];
        sorted->result->n += from[POINT_WEIGHT];
        for (size_t d = POINT_COORDINATES; d < points->width; d++)
            point(sorted, i)[d - POINT_COORDINATES] = from[d] - points->values[d];
    }
    free(keys);
}

static double squared_distance(const double *a, const double *b, size_t dimensions)
{
    double sum = 0;
    for (size_t d = 0; d < dimensions; d++)
        sum += (a[d] - b[d]) * (a[d] - b[d]);
    return sum;
}

/* Sets a cluster's size, centre and radius. Returns its sum of squares around the centre. */
static double measure_cluster(const struct sorted *sorted, size_t index)
{
    struct cluster *cluster = &sorted->at[index];
    double *mean = centre(sorted, index), squares = 0;
    for (size_t i = cluster->start; i < cluster->end; i++) {
        cluster->size += sorted->weights[i];
        for (size_t d = 0; d < sorted->dimensions; d++)
            mean[d] += (point(sorted, i)[d] - mean[d]) * sorted->weights[i] / cluster->size;
    }
    for (size_t i = cluster->start; i < cluster->end; i++) {
        double square = squared_distance(point(sorted, i), mean, sorted->dimensions);
        squares += sorted->weights[i] * square;
        cluster->radius += sorted->weights[i] * sqrt(square) / cluster->size;
    }
    return squares;
}

static double calinski_harabasz(const struct sorted *sorted, double within)
{
    double *mean = allocate(sorted->dimensions, sizeof *mean), between = 0;
    double n = sorted->result->n, clusters = sorted->result->clusters;
    for (size_t c = 0; c < sorted->clusters; c++)
        for (size_t d = 0; d < sorted->dimensions; d++)
            mean[d] += centre(sorted, c)[d] * sorted->at[c].size / n;
    for (size_t c = 0; c < sorted->clusters; c++)
        between +=
            sorted->at[c].size * squared_distance(centre(sorted, c), mean, sorted->dimensions);
    free(mean);
    return within == 0 ? 1 : between * (n - clusters) / (within * (clusters - 1));
}

static double davies_bouldin(const struct sorted *sorted)
{
    double sum = 0;
    for (size_t a = 0; a < sorted->clusters; a++) {
        double worst = 0;
        for (size_t b = 0; b < sorted->clusters; b++) {
            double gap =
                sqrt(squared_distance(centre(sorted, a), centre(sorted, b), sorted->dimensions));
            worst =
                gap > 0 ? fmax(worst, (sorted->at[a].radius + sorted->at[b].radius) / gap) : worst;
        }
        sum += worst;
    }
    return sum / (double)sorted->clusters;
}

/* Sets the silhouettes of DISTANCE_TILE points. */
static void measure_tile(void *context, size_t tile)
{
    const struct sorted *sorted = context;
    size_t first = tile * DISTANCE_TILE, count = MIN(DISTANCE_TILE, sorted->count - first);
    double *queries = allocate_aligned(sorted->dimensions, DISTANCE_TILE * sizeof *queries);
    double sums[DISTANCE_TILE], own[DISTANCE_TILE] = {0}, nearest[DISTANCE_TILE];
    const struct distance_kernels *kernels = distance_kernels();

    for (size_t i = 0; i < count; i++) {
        nearest[i] = INFINITY;
        for (size_t d = 0; d < sorted->dimensions; d++)
            queries[d * DISTANCE_TILE + i] = point(sorted, first + i)[d];
    }
    for (const struct cluster *c = sorted->at; c < sorted->at + sorted->clusters; c++) {
        kernels->sum(queries, point(sorted, c->start), sorted->weights + c->start,
                     c->end - c->start, sorted->dimensions, sums);
        for (size_t i = 0; i < count; i++) {
            if (first + i >= c->start && first + i < c->end)
                own[i] = c->size > 1 ? sums[i] / (c->size - 1) : NAN;
            else
                nearest[i] = MIN(nearest[i], sums[i] / c->size);
        }
    }
    for (size_t i = 0; i < count; i++) {
        bool level = isnan(own[i]) || own[i] == nearest[i];
        sorted->result->silhouettes[sorted->order[first + i]] =
            level ? 0 : (nearest[i] - own[i]) / MAX(own[i], nearest[i]);
    }
    free(queries);
}

static void measure(struct sorted *sorted, unsigned wanted)
{
    struct clustering *result = sorted->result;
    double within = 0, sum = 0;
    sorted->centres = allocate(sorted->clusters, sorted->dimensions * sizeof(double));
    for (size_t c = 0; c < sorted->clusters; c++)
        within += measure_cluster(sorted, c);
    result->calinski_harabasz = calinski_harabasz(sorted, within);
    if (wanted & CLUSTERING_DAVIES_BOULDIN)
        result->davies_bouldin = davies_bouldin(sorted);
    if (wanted & CLUSTERING_SILHOUETTE)
        pool_run(measure_tile, sorted, divide_up(sorted->count, DISTANCE_TILE));
    for (size_t i = 0; i < sorted->count; i++)
        sum += sorted->weights[i] * result->silhouettes[sorted->order[i]];
    result->silhouette = sum / result->n;
    free(sorted->centres);
}

struct clustering *clustering_from(const struct points *points, unsigned wanted)
{
    size_t count = points->count, dimensions = points->width - POINT_COORDINATES;
    struct clustering *result = allocate(1, sizeof *result + count * sizeof *result->silhouettes);
    struct sorted sorted = {.count = count,
                            .dimensions = dimensions,
                            .coordinates = allocate(count, dimensions * sizeof(double)),
                            .weights = allocate(count, sizeof(double)),
                            .result = result};
    gather(&sorted, points);
    result->clusters = (double)sorted.clusters;
    result->defined = result->clusters > 1 && result->n > result->clusters;
    result->silhouette = result->calinski_harabasz = result->davies_bouldin = NAN;
    for (size_t i = 0; i < count; i++)
        result->silhouettes[i] = NAN;
    if (result->defined)
        measure(&sorted, wanted);
    free(sorted.coordinates);
    free(sorted.weights);
    free(sorted.order);
    free(sorted.at);
    return result;
}
