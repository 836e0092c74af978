/* Finds inputs that give a target away: one or two, by their values or by their blanks. */
#ifndef TRAIN_LEAKS_H
#define TRAIN_LEAKS_H

#include "data/dataset.h"

void leaks_report(struct subset rows, size_t target);

#endif
