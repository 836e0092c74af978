/* Finds inputs that give a target away: one or two, by their values or by their blanks. */
#ifndef REPORT_LEAKS_H
#define REPORT_LEAKS_H

#include "data/dataset.h"

void leaks_report(struct subset rows, size_t target);

#endif
