/* Finds the names among several lines above the rows: settings may stand above them, and units or
 * questions below. */
#ifndef TABLE_PREAMBLE_H
#define TABLE_PREAMBLE_H

#include "table/sample.h"

/* Places among the sample's records. */
struct preamble {
    size_t names; /* or NOT_FOUND */
    size_t first_row;
};

/* It finds names only above questions, or above columns of numbers or dates, and only from the
 * record `first` on. */
struct preamble preamble_find(const struct sample *sample, size_t first,
                              const struct table_hints *hints);

#endif
