/* Decides how the dates of a training column are read where one date does not show it: the order
 * of day, month and year, the century, and the zone. */
#ifndef DATA_DATE_READING_H
#define DATA_DATE_READING_H

#include "data/labelled.h"

/* Sets the column's order and its spelling, and says what it decided. */
void date_reading_decide(const struct labelled_column *labelled);

/* The date's value in that column, or NaN if it does not exist. */
double date_reading_value(const struct column *column, struct date date, enum date_order order);

#endif
