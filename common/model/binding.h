/* Reads a table's rows for a model. Its columns are found by name if both have names, else by
 * position. */
#ifndef MODEL_BINDING_H
#define MODEL_BINDING_H

#include "model/drift.h"

struct binding {
    const struct model *model;
    struct column_reader *readers; /* of each input */
    size_t count;
    size_t target, target_place; /* its column in the table, or NOT_FOUND; and its place in a row */
    const struct forward_kernels *kernels;
    struct drift drift;
    bool at_once; /* the input may never end, so what can be said early is */
    bool direct;  /* a row of the table starts with the model's slots */
    bool noted;
};

/* Before the table is opened. `date_order` replaces the model's, unless it is unknown. */
struct binding binding_new(const struct model *model, struct table *table,
                           enum date_order date_order);
void binding_free(struct binding *binding);

/* For the table's `bind`. False if the layout was rejected. */
bool binding_bind(struct binding *binding, struct table *table);

/* Fills in values[schema.slots] from the table's present row, which it may reject. A category is an
 * id or VALUE_UNSEEN, and bags are added to their column's. */
void binding_inputs(struct binding *binding, struct table *table, const double *row,
                    double *values);

/* NaN if the table has none. */
static inline double binding_target(const struct binding *binding, const double *row)
{
    return binding->target == NOT_FOUND ? NAN : row[binding->target_place];
}

/* For a stream, once no row that was read is in use. */
void binding_forget_bags(const struct binding *binding);

#endif
