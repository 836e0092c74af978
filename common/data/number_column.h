/* Columns of numbers that the table reader left as labels: "74 bhp", "$5M" or "25:10". */
#ifndef DATA_NUMBER_COLUMN_H
#define DATA_NUMBER_COLUMN_H

#include "data/labelled.h"

/* Whether the labels use K, M and B as factors. `has_bare` says that the column holds plain numbers
 * too. */
bool number_column_has_factors(const struct labels *labels, bool has_bare);

/* Whether the labels are really numbers; and turning them into those. */
bool number_column_recognise(const struct labelled_column *labelled);
void number_column_convert(const struct labelled_column *labelled);

#endif
