/* Faults of a training table that give a good score and a useless model. */
#ifndef REPORT_PITFALLS_H
#define REPORT_PITFALLS_H

#include "data/dataset.h"

/* Warns of inputs that give a target away, of subjects that have several rows each, and of a value
 * that is far from all other targets. */
void pitfalls_report(struct subset rows);

#endif
