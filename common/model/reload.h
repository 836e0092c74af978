/* Reads a dataset for a model that exists, with its columns and types. */
#ifndef MODEL_RELOAD_H
#define MODEL_RELOAD_H

#include "data/load.h"
#include "model/model.h"

/* For `training`, the columns in `config` must agree with the model, and a class that it lacks is
 * an error. Otherwise such a row loses its target, with a warning. */
struct dataset reload_dataset(const struct model *model, struct operands files,
                              const struct load_config *config, bool training);

#endif
