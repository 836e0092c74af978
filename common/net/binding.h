/* Finds a model's columns in a table: by name if both have names, else by position. */
#ifndef NET_BINDING_H
#define NET_BINDING_H

#include "net/model.h"
#include "table/table.h"

/* A row then holds the model's inputs in order, and after them the target if the table has it.
 * Categories and classes are ids, or VALUE_UNSEEN. */
struct binding {
    const struct model *model;
    size_t inputs;
    size_t target; /* its column in the table, or NOT_FOUND */
    struct watch {
        size_t input;
        const struct column *column;
    } *watches; /* the categorical inputs that have had no warning yet */
    size_t watch_count;
    bool noted;
};

/* Before the table is opened. */
struct binding binding_new(const struct model *model, struct table *table);

/* For the table's `bind`. False if the layout was rejected. */
bool binding_bind(struct binding *binding, struct table *table);

/* Warns of the first unseen category in each column. */
void binding_watch(struct binding *binding, struct table *table, const double *row);

#endif
