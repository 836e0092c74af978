/* A training column's fillers: numbers such as -9999, which stand for a missing value. */
#ifndef DATA_FILLERS_H
#define DATA_FILLERS_H

#include "data/dataset.h"
#include "text/nines.h"

/* Keeps the fillers in the column's spelling, and says so unless `quiet`. */
void fillers_decide(const struct nines *survey, struct column *column, bool quiet);

/* Does all that for a training column, and makes its fillers missing. There are none if the user
 * listed the missing values. Its values are numbers or boxed labels. */
void fillers_drop(struct dataset *dataset, struct column *column, bool quiet);

#endif
