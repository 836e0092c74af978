/* Whole numbers that only stand for something: ids, counters of rows, and classes. */
#ifndef DATA_NUMBERING_H
#define DATA_NUMBERING_H

#include "data/dataset.h"

/* Whether the column's name says so, and its values are whole numbers or labels that nearly all
 * differ. */
bool numbering_is_id(const struct dataset *dataset, const struct column *column);

/* Whether a column of numbers only counts the rows: its name says so, or the classes are sorted.
 * The targets must have their types. */
bool numbering_counts_rows(const struct dataset *dataset, const struct column *column);

/* Whether the name is one such as label, class_id or "Category No". It may be NULL. */
bool numbering_names_classes(const char *name);

#endif
