/* Numbers such as -9999 and 999.9, which stand for a missing value. */
#ifndef DATA_FILLERS_H
#define DATA_FILLERS_H

#include "data/dataset.h"

/* Makes the fillers of a training column missing, says so unless `quiet`, and keeps them in its
 * spelling. There are none if the user listed the missing values. Its
 * values are numbers or boxed labels. */
void fillers_drop(struct dataset *dataset, struct column *column, bool quiet);

#endif
