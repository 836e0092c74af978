/* The columns of a training table, as a dataset and a model both know them. */
#ifndef DATA_SCHEMA_H
#define DATA_SCHEMA_H

#include "text/labels.h"

enum task { TASK_CLASSIFY, TASK_REGRESS };
enum role { ROLE_UNUSED, ROLE_INPUT, ROLE_TARGET };
enum column_type { TYPE_NUMBER, TYPE_CATEGORY, TYPE_COUNT };

struct column {
    char *name; /* NULL without a header */
    enum role role;
    enum column_type type;
    bool declared;         /* the user chose its type */
    size_t slot;           /* of an input's value in a row */
    struct labels *labels; /* for categories and classes, whose values are its ids */
};

struct schema {
    struct column *columns;
    size_t width, target;
    size_t slots;        /* the values in a row; a column that was left out may keep its own */
    const char *missing; /* the list of words for a missing value, or NULL for the default */
};

static inline struct column *schema_target(const struct schema *schema)
{
    return &schema->columns[schema->target];
}

static inline enum task schema_task(const struct schema *schema)
{
    return schema_target(schema)->type == TYPE_CATEGORY ? TASK_CLASSIFY : TASK_REGRESS;
}

/* For messages: `column 3` or `column 3 "age"`, until the next call on this thread. */
const char *schema_describe(const struct schema *schema, size_t column);

#endif
