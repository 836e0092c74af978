/* Reads examples for a model that exists, as nn-predict would read them. */
#ifndef TRAIN_GIVEN_H
#define TRAIN_GIVEN_H

#include "cli/options.h"
#include "net/model.h"

/* For `training`, the column options must agree with the model, and a class that it lacks is an
 * error. Otherwise such a row loses its target, with a warning. */
struct examples given_examples(const struct model *model, struct operands files, bool training);

#endif
