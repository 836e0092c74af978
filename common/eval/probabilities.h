/* Whether scores are probabilities. */
#ifndef EVAL_PROBABILITIES_H
#define EVAL_PROBABILITIES_H

#include "eval/ranks.h"

/* NULL if they are, else the reason. The classes must be set, and the rows not yet sorted. */
const char *probabilities_doubt(const struct predictions *predictions);

#endif
