/* Writes a model in the latest format of nn-model(5). */
#ifndef MODEL_MODEL_WRITE_H
#define MODEL_MODEL_WRITE_H

#include "model/model.h"

void model_write(const struct model *model, struct buffer *out);

#endif
