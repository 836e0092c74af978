/* From a column's text to seconds since 1970: the operations of the date feature that settle
 * whether the day or the month comes first. */
#ifndef MODEL_DATE_COLUMN_H
#define MODEL_DATE_COLUMN_H

#include "model/feature.h"

bool date_column_recognise(const struct labelled_column *labelled);
void date_column_convert(const struct labelled_column *labelled);
void date_column_start(struct column_reader *reader, const struct table *table);
double date_column_parse(struct column_reader *reader, struct table *table);

#endif
