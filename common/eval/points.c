#include "eval/points.h"

#include "base/memory.h"
#include "eval/config.h"
#include "table/columns.h"

#include <stdlib.h>

void points_bind(struct predictions *predictions)
{
    struct table *table = &predictions->table;
    const char *spec = predictions->config->prediction;
    size_t cluster = spec ? columns_one(table, "--prediction", spec)
                          : columns_follow(table, table->first_width - 1);
    bool *taken = columns_flags(table, "--ignore", predictions->config->ignore);
    if (predictions->config->weight)
        taken[columns_one(table, "--weight", predictions->config->weight)] = true;
    if (predictions->config->by)
        taken[columns_one(table, "--by", predictions->config->by)] = true;
    if (taken[cluster])
        die_usage("column %zu holds the clusters, but another option names it; give --prediction",
                  cluster + 1);
    if (table_width(table) != table->first_width)
        table_die(table, NOT_FOUND, "%zu columns, but the points so far had %zu",
                  table_width(table), table->first_width);
    table_use(table, cluster, VALUE_LABEL, predictions->labels);
    for (size_t i = 0; i < table->first_width; i++) {
        size_t column = columns_follow(table, i);
        if (column != cluster && !taken[column])
            table_use(table, column, VALUE_NUMBER, NULL);
    }
    if (table->plan.count < 2)
        table_die(table, NOT_FOUND, "there is a cluster, but no coordinate");
    free(taken);
}

static void move_point(struct points *points, size_t to, const double *coordinates, double weight,
                       uint32_t cluster)
{
    memmove(points->coordinates + to * points->dimensions, coordinates,
            points->dimensions * sizeof *coordinates);
    points->weights[to] = weight;
    points->clusters[to] = cluster;
}

static void append(struct points *points, const double *coordinates, double weight,
                   uint32_t cluster)
{
    size_t at = points->count++;
    if (at == points->capacity) {
        points->capacity = MAX(2 * at, 2);
        points->coordinates =
            resize(points->coordinates, points->capacity, points->dimensions * sizeof(double));
        points->weights = resize(points->weights, points->capacity, sizeof *points->weights);
        points->clusters = resize(points->clusters, points->capacity, sizeof *points->clusters);
    }
    move_point(points, at, coordinates, weight, cluster);
}

void points_add(const struct predictions *predictions, void *state, const struct block *block)
{
    struct points *points = state;
    points->dimensions = predictions->count - 1;
    for (size_t row = 0; row < block->rows; row++) {
        const double *values = block->prediction + row * block->stride;
        append(points, values + 1, block_weight(block, row), (uint32_t)values[0]);
    }
}

void points_merge(void *into, void *from)
{
    struct points *points = into, *more = from;
    points->dimensions = more->dimensions;
    for (size_t i = 0; i < more->count; i++)
        append(points, more->coordinates + i * more->dimensions, more->weights[i],
               more->clusters[i]);
    more->count = 0;
}

void points_sample(struct predictions *predictions, size_t max_points)
{
    for (size_t group = 0; group < predictions->groups; group++) {
        struct points *points = predictions->states[group];
        struct random random = random_start((uint64_t)predictions->config->seed, 0);
        size_t kept = 0;
        if (!points)
            continue;
        for (size_t i = 0; i < points->count; i++)
            if (random_below(&random, points->count - i) < max_points - kept)
                move_point(points, kept++, points->coordinates + i * points->dimensions,
                           points->weights[i], points->clusters[i]);
        points->count = kept;
    }
}

void *points_analyse(const struct predictions *predictions, const void *state,
                     const double *weights)
{
    (void)predictions;
    (void)weights;
    return clustering_from(state);
}

void points_discard(void *analysis)
{
    clustering_free(analysis);
}

double points_apply(union formula formula, void *analysis)
{
    return formula.clustering(analysis);
}
