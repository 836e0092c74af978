/* Formats 1 and 2, in which a column's line also holds its one feature. */
#ifndef MODEL_MODEL_READ_OLD_H
#define MODEL_MODEL_READ_OLD_H

#include "model/model_reader.h"

/* Each of their committees has a list of columns. */
void model_read_old_committees(struct model_reader *reader);

#endif
