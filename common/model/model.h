/* A trained model: how a row becomes a network's inputs, and its outputs a prediction. */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "model/encoder.h"
#include "model/head.h"
#include "net/network.h"

enum { MODEL_FORMAT = 1 };

/* One network, with what goes before and after it. */
struct member {
    struct encoder *encoder;
    struct network network;
    struct head head;
};

/* The names and labels in its schema last as long as the process. */
struct model {
    struct schema schema;
    struct member member;
};

void model_free(struct model *model);

/* The file format is that of nn-model(5). Reading dies on anything but a whole, sound model. */
struct model model_read(const char *path);
void model_write(const struct model *model, struct buffer *out);

#endif
