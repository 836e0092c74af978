/* Watches for signs that a file which is read beside the main table has other rows. Each is told
 * once. */
#ifndef EVAL_PAIRING_H
#define EVAL_PAIRING_H

#include "eval/inputs.h"

/* A zeroed one is ready for use. */
struct pairing {
    uint64_t rows;
    uint64_t lead; /* of the main table's last line over this file's */
    bool slipped, ids_differ;
    size_t layouts; /* of both tables, when has_ids was found */
    bool has_ids;
};

/* For the present rows of the main source, `own`, and another. */
void pairing_check(struct pairing *pairing, const struct source *own, const struct source *source);

/* Enough for rows that directly follow those, in both files; and only if `has_ids`. */
void pairing_check_ids(struct pairing *pairing, const struct source *own,
                       const struct source *source);

#endif
