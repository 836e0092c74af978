/* The columns that nn-predict prints: its own and the input's, in any order. */
#ifndef PREDICT_SELECTION_H
#define PREDICT_SELECTION_H

#include "predict/prediction_table.h"
#include "table/table.h"

struct selected {
    enum { SELECTED_TRUTH, SELECTED_RESULT, SELECTED_TARGET, SELECTED_INPUT } source;
    size_t column; /* of a result, or of the table */
    char *name;    /* that the user gave it, or NULL */
};

/* A zeroed one is empty. */
struct selection {
    struct selected *at;
    size_t count;
};

void selection_add(struct selection *selection, struct selected selected);

/* Adds the table's columns that an option names. */
void selection_add_inputs(struct selection *selection, const struct table *table,
                          const char *option, const char *specs);

/* Adds those of --select, where "NAME=COL" renames one. Our own names come before the input's. */
void selection_add_named(struct selection *selection, const struct table *table,
                         const struct prediction_table *results, const char *specs);

/* Before the table is opened: the input's names among them mark its header. */
void selection_ask(struct table *table, const struct prediction_table *results, const char *specs);

void selection_write_names(const struct selection *selection, const struct table *table,
                           const struct prediction_table *results, struct writer *out);

void selection_free(struct selection *selection);

#endif
