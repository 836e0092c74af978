/* Trains a model that is built: holds rows out, fits, and says how it went. */
#ifndef TRAIN_TRAIN_H
#define TRAIN_TRAIN_H

#include "train/fit.h"

/* Without validation rows, the configuration may hold some out. Divergence is an error. */
void train_model(struct model *model, struct split given, const struct train_config *config,
                 struct train_log *log);

/* A note of the task, the target, the rows and the network. */
void train_announce(const struct model *model, size_t rows, const struct train_config *config);

#endif
