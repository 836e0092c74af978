#include "metrics/clustering.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/sort.h"
#include "simd/distance.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

static double *point(const struct points *points, size_t index)
{
    return points->coordinates + index * points->dimensions;
}

static double *centre(const struct clustering *clustering, size_t cluster)
{
    return clustering->centres + cluster * clustering->points.dimensions;
}

/* The first point becomes the origin, so that the centres of far-off data keep their digits. */
static void gather(struct clustering *clustering, const struct points *from)
{
    struct points *to = &clustering->points;
    uint64_t *keys = allocate(from->count, sizeof *keys);
    for (size_t i = 0; i < from->count; i++)
        keys[i] = from->clusters[i];
    clustering->order = sort_order(keys, from->count);
    clustering->ends = allocate(from->count, sizeof *clustering->ends);
    for (size_t i = 0; i < from->count; i++) {
        clustering->clusters += i == 0 || keys[i] != keys[i - 1];
        clustering->ends[clustering->clusters - 1] = i + 1;
        to->clusters[i] = (uint32_t)clustering->clusters - 1;
        to->weights[i] = from->weights[clustering->order[i]];
        for (size_t d = 0; d < from->dimensions; d++)
            point(to, i)[d] = point(from, clustering->order[i])[d] - from->coordinates[d];
    }
    free(keys);
}

struct clustering *clustering_from(const struct points *points)
{
    size_t count = points->count, dimensions = points->dimensions;
    struct clustering *clustering = allocate(1, sizeof *clustering);
    struct points *sorted = &clustering->points;
    *sorted = (struct points){.coordinates = allocate(count, dimensions * sizeof(double)),
                              .weights = allocate(count, sizeof(double)),
                              .clusters = allocate(count, sizeof(uint32_t)),
                              .count = count,
                              .dimensions = dimensions};
    gather(clustering, points);
    clustering->sizes = allocate(clustering->clusters, sizeof(double));
    clustering->centres = allocate(clustering->clusters, dimensions * sizeof(double));
    for (size_t i = 0; i < count; i++) {
        double *mean = centre(clustering, sorted->clusters[i]), weight = sorted->weights[i];
        double size = clustering->sizes[sorted->clusters[i]] += weight;
        clustering->n += weight;
        for (size_t d = 0; d < dimensions; d++)
            mean[d] += (point(sorted, i)[d] - mean[d]) * weight / size;
    }
    return clustering;
}

void clustering_free(struct clustering *clustering)
{
    free(clustering->points.coordinates);
    free(clustering->points.weights);
    free(clustering->points.clusters);
    free(clustering->order);
    free(clustering->ends);
    free(clustering->sizes);
    free(clustering->centres);
    free(clustering);
}

static bool is_defined(const struct clustering *clustering)
{
    return clustering->clusters > 1 && clustering->n > (double)clustering->clusters;
}

struct job {
    const struct clustering *clustering;
    const struct distance_kernels *kernels;
    double *silhouettes;
};

static void measure_tile(void *context, size_t tile)
{
    const struct job *job = context;
    const struct clustering *clustering = job->clustering;
    const struct points *points = &clustering->points;
    size_t first = tile * DISTANCE_TILE, count = MIN(DISTANCE_TILE, points->count - first);
    double *queries = allocate_aligned(points->dimensions, DISTANCE_TILE * sizeof *queries);
    double sums[DISTANCE_TILE], own[DISTANCE_TILE] = {0}, nearest[DISTANCE_TILE];

    for (size_t i = 0; i < count; i++) {
        nearest[i] = INFINITY;
        for (size_t d = 0; d < points->dimensions; d++)
            queries[d * DISTANCE_TILE + i] = point(points, first + i)[d];
    }
    for (size_t c = 0, start = 0; c < clustering->clusters; start = clustering->ends[c++]) {
        job->kernels->sum(queries, point(points, start), points->weights + start,
                          clustering->ends[c] - start, points->dimensions, sums);
        for (size_t i = 0; i < count; i++) {
            if (points->clusters[first + i] == c)
                own[i] = clustering->sizes[c] > 1 ? sums[i] / (clustering->sizes[c] - 1) : NAN;
            else
                nearest[i] = MIN(nearest[i], sums[i] / clustering->sizes[c]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        bool level = isnan(own[i]) || own[i] == nearest[i];
        job->silhouettes[clustering->order[first + i]] =
            level ? 0 : (nearest[i] - own[i]) / MAX(own[i], nearest[i]);
    }
    free(queries);
}

double *clustering_silhouettes(const struct clustering *clustering)
{
    size_t count = clustering->points.count;
    struct job job = {clustering, distance_kernels(), allocate(count, sizeof(double))};
    if (is_defined(clustering))
        pool_run(measure_tile, &job, divide_up(count, DISTANCE_TILE));
    for (size_t i = 0; i < count && !is_defined(clustering); i++)
        job.silhouettes[i] = NAN;
    return job.silhouettes;
}

double clustering_n(const struct clustering *clustering)
{
    return clustering->n;
}

double clustering_clusters(const struct clustering *clustering)
{
    return (double)clustering->clusters;
}

double clustering_silhouette(const struct clustering *clustering)
{
    double *silhouettes = clustering_silhouettes(clustering), sum = 0;
    for (size_t i = 0; i < clustering->points.count; i++)
        sum += clustering->points.weights[i] * silhouettes[clustering->order[i]];
    free(silhouettes);
    return sum / clustering->n;
}

static double squared_distance(const double *a, const double *b, size_t dimensions)
{
    double sum = 0;
    for (size_t d = 0; d < dimensions; d++)
        sum += (a[d] - b[d]) * (a[d] - b[d]);
    return sum;
}

static double squared_radius(const struct clustering *clustering, size_t index)
{
    const struct points *points = &clustering->points;
    return squared_distance(point(points, index), centre(clustering, points->clusters[index]),
                            points->dimensions);
}

double clustering_calinski_harabasz(const struct clustering *clustering)
{
    size_t dimensions = clustering->points.dimensions;
    double *mean = allocate(dimensions, sizeof *mean), between = 0, within = 0;
    double clusters = (double)clustering->clusters;
    for (size_t c = 0; c < clustering->clusters; c++)
        for (size_t d = 0; d < dimensions; d++)
            mean[d] += centre(clustering, c)[d] * clustering->sizes[c] / clustering->n;
    for (size_t c = 0; c < clustering->clusters; c++)
        between += clustering->sizes[c] * squared_distance(centre(clustering, c), mean, dimensions);
    for (size_t i = 0; i < clustering->points.count; i++)
        within += clustering->points.weights[i] * squared_radius(clustering, i);
    free(mean);
    if (!is_defined(clustering))
        return NAN;
    return within == 0 ? 1 : between * (clustering->n - clusters) / (within * (clusters - 1));
}

double clustering_davies_bouldin(const struct clustering *clustering)
{
    const struct points *points = &clustering->points;
    double *radii = allocate(clustering->clusters, sizeof *radii), sum = 0;
    for (size_t i = 0; i < points->count; i++)
        radii[points->clusters[i]] += points->weights[i] * sqrt(squared_radius(clustering, i)) /
                                      clustering->sizes[points->clusters[i]];
    for (size_t a = 0; a < clustering->clusters; a++) {
        double worst = 0;
        for (size_t b = 0; b < clustering->clusters; b++) {
            double gap = sqrt(
                squared_distance(centre(clustering, a), centre(clustering, b), points->dimensions));
            worst = gap > 0 ? fmax(worst, (radii[a] + radii[b]) / gap) : worst;
        }
        sum += worst;
    }
    free(radii);
    return is_defined(clustering) ? sum / (double)clustering->clusters : NAN;
}
