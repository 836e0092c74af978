/* What a column holds, and what follows from that: its type, and the task. */
#ifndef DATA_CENSUS_H
#define DATA_CENSUS_H

#include "data/examples.h"
#include "table/table.h"

/* A zeroed one has seen nothing. */
struct census {
    uint64_t texts, missing;
    char *first_text; /* where it stands and what it is, for a message */
};

/* Counts a field of the table's present row that is no number: its value is a boxed label or a
 * plain NaN. */
void census_count(struct census *census, struct table *table, size_t column, double value);

/* Whether a column holds categories. Dies if it is nearly all numbers, and warns of another mix.
 * `remedy` is the option that says that they are categories. */
bool census_is_text(const struct census *census, const struct examples *examples, size_t column,
                    const char *remedy);

/* Whether text is names or ids, whose values hardly repeat. */
bool census_hardly_repeats(size_t distinct, size_t rows);

/* Decides the task unless it is given, and turns the targets, as VALUE_TARGET read them, into ids
 * of labels or into quantities. */
void census_settle_target(const struct census *census, struct examples *examples, int task);

#endif
