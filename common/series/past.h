/* The new columns: what a row may know of its series' past. */
#ifndef SERIES_PAST_H
#define SERIES_PAST_H

#include "series/series.h"

struct past {
    /* Set by the caller. */
    const struct text_table *table;
    const struct series_set *set;
    struct spans lags, means;
    long horizon; /* the means end so many steps back */

    double *positions; /* of each stamp, in steps */
    char *targets;     /* [points][table->target_size]: their fields, in the order of the points */
    struct total *totals; /* [points], for the means */
};

/* Fills in the rest. */
void past_prepare(struct past *past);

static inline double past_position(const struct past *past, size_t point)
{
    return past->positions[past->set->points[point].stamp];
}

static inline struct field past_target(const struct past *past, size_t point)
{
    return text_table_field_at(past->targets + point * past->table->target_size);
}

/* Starts to fetch what the next function will probably need for this point and its neighbours. */
void past_prefetch(const struct past *past, size_t point);

/* Writes the new fields of a point, or of a row that would come `ahead` steps after it. */
void past_write_fields(const struct past *past, size_t point, long ahead, struct writer *out);

#endif
