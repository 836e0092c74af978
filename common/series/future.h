/* The rows to forecast. */
#ifndef SERIES_FUTURE_H
#define SERIES_FUTURE_H

#include "series/past.h"

/* First the table's rows that lie after their series' last known target. Then, for each series
 * that has no such row, new rows for the steps up to the horizon. */
void future_write(const struct past *past, struct writer *out);

#endif
