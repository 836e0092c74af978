#include "simd/distance.h"
#include "simd/vector.h"

enum { VECTORS = 4, SPAN = VECTORS * DOUBLE_LANES };

/* Differences are squared, not expanded into products: close points keep their digits. */
static ALWAYS_INLINE void add_distance(doubles sums[VECTORS], const double *queries,
                                       const double *point, double weight, size_t dimensions)
{
    doubles squares[VECTORS] = {{0}};
    for (size_t d = 0; d < dimensions; d++, queries += DISTANCE_TILE) {
        UNROLLED
        for (size_t v = 0; v < VECTORS; v++) {
            doubles gap;
            memcpy(&gap, queries + v * DOUBLE_LANES, sizeof gap);
            gap -= point[d];
            squares[v] = fused_doubles(gap, gap, squares[v]);
        }
    }
    UNROLLED
    for (size_t v = 0; v < VECTORS; v++)
        sums[v] = fused_doubles(root_doubles(squares[v]), weight - (doubles){0}, sums[v]);
}

static void sum(const double *queries, const double *points, const double *weights, size_t count,
                size_t dimensions, double sums[DISTANCE_TILE])
{
    for (size_t first = 0; first < DISTANCE_TILE; first += SPAN) {
        doubles totals[VECTORS] = {{0}};
        for (size_t p = 0; p < count; p++)
            add_distance(totals, queries + first, points + p * dimensions, weights[p], dimensions);
        memcpy(sums + first, totals, sizeof totals);
    }
}

const struct distance_kernels ISA_TABLE(distance_kernels) = {sum};
