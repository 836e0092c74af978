/* Gathers the columns of several models into one schema. They are matched by name where both have
 * names, else by position. */
#ifndef MODEL_MERGE_H
#define MODEL_MERGE_H

#include "data/schema.h"
#include "store/lexer.h"

/* With a zeroed schema, a zeroed one is ready for use. */
struct merge {
    struct schema *schema;
    struct dict positions; /* from a name to the first position that has it */
    struct dict columns;   /* from a position, a role and a type to the column that has them */
    char **names;          /* of each position */
    size_t lists;          /* of columns, that have ended */
    size_t listed;         /* the columns of the present list so far */
    size_t targets;        /* among those */
    size_t *last_list;     /* for each position, the number of the last list that had it */
    bool named;            /* the present list is */
};

/* Returns the schema's index of a list's next column, whose name it takes over. A column that
 * networks take in different ways is there once for each. */
size_t merge_column(struct merge *merge, struct column column, const struct lexer *lexer);
void merge_end_list(struct merge *merge, const struct lexer *lexer);

/* Adds a model's words for a missing value. */
void merge_missing(struct merge *merge, const char *list);

void merge_free(struct merge *merge);

#endif
