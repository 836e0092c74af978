/* The three tables of nn-explain. */
#ifndef EXPLAIN_TABLES_H
#define EXPLAIN_TABLES_H

#include "data/row_text.h"
#include "explain/effect.h"
#include "explain/importance.h"
#include "explain/shapley.h"

void tables_write_importance(const struct subject *subject, const struct importance *importances,
                             struct writer *out);

/* The lines of these rows, from their Shapley values: the `top` largest, and the rest together.
 * `fields` has each row's inputs as they were written, an entry each; or it is empty. */
void tables_write_contributions(const struct subject *subject, struct subset rows,
                                const double *values, size_t top, const struct row_text *fields,
                                struct writer *out);

void tables_write_effect(const struct subject *subject, const struct axis *axes, size_t count,
                         const double *results, struct writer *out);

#endif
