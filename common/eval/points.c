#include "eval/points.h"

#include "base/memory.h"
#include "eval/settings.h"
#include "table/columns.h"

#include <stdlib.h>

void points_bind(struct side *side)
{
    struct table *table = &side->table;
    const char *spec = eval_settings.prediction;
    size_t cluster = spec ? columns_one(table, "--prediction", spec)
                          : columns_follow(table, table->first_width - 1);
    bool *taken = columns_flags(table, "--ignore", eval_settings.ignore);
    if (eval_settings.weight)
        taken[columns_one(table, "--weight", eval_settings.weight)] = true;
    if (eval_settings.by)
        taken[columns_one(table, "--by", eval_settings.by)] = true;
    if (taken[cluster])
        die_usage("column %zu holds the clusters, but another option names it; give --prediction",
                  cluster + 1);
    if (table_width(table) != table->first_width)
        table_die(table, NOT_FOUND, "%zu columns, but the points so far had %zu",
                  table_width(table), table->first_width);
    table_use(table, cluster, VALUE_LABEL, side->labels);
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

void points_add(struct side *side, void *state, const struct outcome *outcome)
{
    struct points *points = state;
    size_t at = points->count++;
    points->dimensions = side->count - 1;
    points->coordinates = grow(points->coordinates, at, points->dimensions * sizeof(double));
    points->weights = grow(points->weights, at, sizeof *points->weights);
    points->clusters = grow(points->clusters, at, sizeof *points->clusters);
    move_point(points, at, outcome->prediction + 1, outcome->weight,
               (uint32_t)outcome->prediction[0]);
}

void points_sample(struct side *side, size_t most)
{
    for (size_t group = 0; group < side->groups; group++) {
        struct points *points = side->states[group];
        struct random random = random_start((uint64_t)eval_settings.seed, 0);
        size_t kept = 0;
        if (!points)
            continue;
        for (size_t i = 0; i < points->count; i++)
            if (random_below(&random, points->count - i) < most - kept)
                move_point(points, kept++, points->coordinates + i * points->dimensions,
                           points->weights[i], points->clusters[i]);
        points->count = kept;
    }
}

void *points_analyse(const struct side *side, const void *state, const double *weights)
{
    (void)side;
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
