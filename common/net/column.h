/* What a model knows of one column of its training table. */
#ifndef NET_COLUMN_H
#define NET_COLUMN_H

#include "data/examples.h"

struct column {
    const char *name; /* or NULL */
    enum role role;
    bool flagged; /* an input of the network says when the value is missing */

    /* Quantities. The network sees (x - centre) / scale. */
    double centre, scale;
    double fill;   /* for a missing x */
    double squash; /* the bound that scaled values are bent to; 0 for none */
    float *edges;  /* [bins + 1], of the scaled and squashed value */
    size_t bins;

    /* Categories or classes, if `labels` is not NULL. It may hold labels that the model has not. */
    struct labels *labels;
    size_t *members;     /* ids: those with a place of their own, and then the rare ones */
    size_t places, rare; /* how many of each */
    size_t *place_of;    /* for each id: its place, `places` if it is rare, or NOT_FOUND */
    size_t ids;
};

/* Fills in place_of, once the members are listed. */
void column_index(struct column *column);

/* The place of a label's id, which may be VALUE_UNSEEN; or NOT_FOUND. */
static inline size_t column_place(const struct column *column, double id)
{
    return id >= 0 && id < (double)column->ids ? column->place_of[(size_t)id] : NOT_FOUND;
}

static inline const char *column_member(const struct column *column, size_t place)
{
    return labels_text(column->labels, column->members[place]);
}

/* The inputs of the network that a column makes, besides a quantity's own value. */
static inline size_t column_extras(const struct column *column)
{
    return column->flagged + column->bins + column->places + (column->rare > 0);
}

#endif
