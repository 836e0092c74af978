/* Finds the separator of a table, or that it has only one column. */
#ifndef TABLE_SEPARATOR_H
#define TABLE_SEPARATOR_H

#include "table/sample.h"

/* Cuts the sample by the separator that suits it best. One column is cut by tabs, so that blanks
 * and commas stay within its fields. A doubt is left in `rival`. */
void separator_detect(struct sample *sample, struct dialect dialect,
                      const struct table_hints *hints);

/* Whether the rows from `first` on, which were cut in several fields, could each be one: a label of
 * several words, or a number with a comma. */
bool separator_may_be_text(const struct sample *sample, size_t first,
                           const struct table_hints *hints);

#endif
