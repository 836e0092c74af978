/* Finds the separator of a table. */
#ifndef TEXT_SEPARATOR_H
#define TEXT_SEPARATOR_H

#include "text/sample.h"

/* Cuts the lines by the separator that suits them best. */
void separator_find(struct sample *best, const char *start, const char *end);

#endif
