/* Decides how each column of a training table is taken, and says what it leaves out. */
#ifndef MODEL_RECOGNISE_H
#define MODEL_RECOGNISE_H

#include "data/dataset.h"

/* For a dataset as load_dataset gave it. Labels that are dates or free text get that type and its
 * values, and ids and empty columns become unused. */
void recognise_columns(struct dataset *dataset);

#endif
