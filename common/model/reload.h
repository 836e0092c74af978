/* Reads a dataset for a model that exists, with its columns and types. */
#ifndef MODEL_RELOAD_H
#define MODEL_RELOAD_H

#include "data/load.h"
#include "model/binding.h"

enum reload_use {
    RELOAD_TRAINING, /* the columns in the configuration must be the model's, and so must the
                        classes */
    RELOAD_TEST,     /* a row of another class loses its target, with a warning */
    RELOAD_INPUTS,   /* the target is not needed */
};

/* `on_row`, unless it is NULL, is called with each row of the table. */
struct dataset reload_dataset(const struct model *model, struct operands files,
                              const struct load_config *config, enum reload_use use,
                              void on_row(const struct binding *binding, struct table *table));

#endif
