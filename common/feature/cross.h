/* A cross: a sparse input for each combination of values that several rows have in some columns. */
#ifndef FEATURE_CROSS_H
#define FEATURE_CROSS_H

#include "feature/feature.h"

/* Adds a column to a cross that is yet to be fitted or read. */
void cross_add_part(struct feature *feature, const struct column *columns, size_t column);

/* Cuts a part's numbers into about `bins` ranges, which hold equally many of these rows. */
void cross_cut(struct part *part, struct subset rows, size_t bins);

static inline double cross_value(const struct part *part, double value)
{
    size_t reached = 0;
    for (size_t span = part->cut_count + 1; span > 1; span -= span / 2)
        reached += part->cuts[reached + span / 2 - 1] <= value ? span / 2 : 0;
    return part->cut_count && !isnan(value) ? (double)reached : value + 0.0;
}

#endif
