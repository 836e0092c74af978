/* Finds a model's columns in a table: by name if both have names, else by position. */
#ifndef MODEL_BINDING_H
#define MODEL_BINDING_H

#include "model/model.h"
#include "table/table.h"

struct binding {
    const struct model *model;
    size_t *slots, inputs; /* the slot of each of a table row's first values */
    size_t target;         /* its column in the table, or NOT_FOUND; its value follows those */
    bool *watched;         /* for each feature: it has had no warning of an unseen label */
    bool noted;
};

/* Before the table is opened. */
struct binding binding_new(const struct model *model, struct table *table);
void binding_free(struct binding *binding);

/* For the table's `bind`. False if the layout was rejected. */
bool binding_bind(struct binding *binding, struct table *table);

/* Fills in values[schema.slots] from the table's present row. A category is an id or VALUE_UNSEEN;
 * the first unseen one in each column gets a warning. */
void binding_inputs(struct binding *binding, struct table *table, const double *row,
                    double *values);

/* NaN if the table has none. */
static inline double binding_target(const struct binding *binding, const double *row)
{
    return binding->target == NOT_FOUND ? NAN : row[binding->inputs];
}

#endif
