/* Decides how an input of a training table is taken. */
#ifndef DATA_INPUT_TYPE_H
#define DATA_INPUT_TYPE_H

#include "data/dataset.h"

/* Gives an input, or a column that is only described, its type, and may leave it out. */
void input_type_infer(struct dataset *dataset, struct column *column, struct list date_formats);

/* Makes it numbers or labels, or dates if they are wanted, and refuses nothing else. */
void input_type_infer_loosely(struct dataset *dataset, struct column *column, bool dates);

#endif
