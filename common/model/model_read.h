/* Reads the files of nn-model(5). Several models in a row are read as one. */
#ifndef MODEL_MODEL_READ_H
#define MODEL_MODEL_READ_H

#include "cli/options.h"
#include "model/model.h"

/* It dies on anything but whole, sound models that agree on their targets. */
struct model model_read(const char *path);

/* For a command whose model is the file of -m, or else stdin, and whose operands are tables. */
struct model model_read_option(const char *path, struct operands tables);

#endif
