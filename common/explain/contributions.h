/* The table of --per-row: each input's Shapley value in each row. */
#ifndef EXPLAIN_CONTRIBUTIONS_H
#define EXPLAIN_CONTRIBUTIONS_H

#include "data/row_text.h"
#include "explain/probe.h"

struct contributions_config {
    const struct dataset *background; /* or NULL for the table itself */
    size_t positive; /* the place of the class to explain, or NOT_FOUND for each row's own */
    size_t top;      /* a row's largest contributions, which get a line each */
    int sign;        /* unless 0, only contributions of this sign get a line */

    /* The names of the columns to append, and then each row's fields. */
    const struct row_text *kept;

    const struct row_text *fields; /* each row's inputs as they were written; or it is empty */
};

void contributions_write(const struct subject *subject, const struct dataset *table,
                         struct contributions_config config, struct writer *out);

#endif
