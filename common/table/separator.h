/* Finds the separator of a table. */
#ifndef TABLE_SEPARATOR_H
#define TABLE_SEPARATOR_H

#include "table/sample.h"

/* Cuts the lines by the separator that suits them best. */
void separator_find(struct sample *best, const char *start, const char *end);

#endif
