/* One record at a time: the reader's slow path, which accounts for every line. */
#ifndef TABLE_RECORD_H
#define TABLE_RECORD_H

#include "table/view.h"

enum record_kind { RECORD_ROW, RECORD_SKIPPED, RECORD_HEADER };

/* Reads the record at the front of the input, whatever it holds. A new header is not consumed. */
enum record_kind record_read(struct table *table);

/* Warns of what the skipped lines come to, once. */
void record_report_skipped(struct table *table);

#endif
