/* Reads a table's rows as the values of a schema's columns. A model's columns are found by name if
 * both sides have names, and else by position. */
#ifndef DATA_BINDER_H
#define DATA_BINDER_H

#include "data/schema.h"
#include "table/table.h"

/* One of the schema's columns, in the table that is being read. */
struct bound_column {
    const struct column *column;
    size_t at;    /* its column in the table, or NOT_FOUND */
    size_t place; /* in the table's rows, or NOT_FOUND if its type parses the field */
    enum date_order date_order;
};

struct binder {
    const struct schema *schema;
    struct table *table;
    struct bound_column *inputs, *targets; /* the targets follow the inputs in one array */
    size_t input_count;
    size_t warnings; /* so far, about values that are not written as the schema's were */

    /* Private. */
    double *values; /* [schema.slots] */
    bool direct;    /* a row of the table starts with the schema's slots */
    bool noted_position, noted_name;
    struct buffer text;
};

/* A model's schema must be given before the table is opened. `date_order` replaces the schema's,
 * unless it is unknown. */
struct binder binder_new(const struct schema *schema, struct table *table,
                         enum date_order date_order);
void binder_free(struct binder *binder);

/* For the table's `bind`. False if the layout was rejected. */
bool binder_bind(struct binder *binder);

/* The values[schema.slots] of the table's present row, until the next row. A bad value rejects the
 * row. A category is an id or VALUE_UNSEEN, and a bag is added to its column's. */
const double *binder_inputs(struct binder *binder, const double *row);

/* One of the same row's targets; NaN if the table does not have it. */
double binder_target(struct binder *binder, const double *row, size_t target);

/* Gives the inputs' bags of the rows so far to *copy, which is a copy of the schema's columns. The
 * binder empties the old bags of that copy, and uses them for the next rows. A copy that is NULL is
 * made here, if any input has bags. */
void binder_hand_over_bags(const struct binder *binder, struct column **copy);

#endif
