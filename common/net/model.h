/* A trained model: how a row becomes the network's inputs, and its outputs an answer. */
#ifndef NET_MODEL_H
#define NET_MODEL_H

#include "net/column.h"
#include "net/network.h"

enum { MODEL_FORMAT = 1 };

struct model {
    struct column *columns; /* all of the training table's */
    size_t width, target;
    const char *missing; /* the list that was given to --missing, or NULL */
    bool *words;         /* [classes][output neurons] for a global code; NULL for a local one */
    bool logistic;       /* the one output neuron, scaled to 0..1, is the chance of its bit */
    struct network network;
    bool owns_text; /* the names and the labels; else they are the examples' */
};

/* The network's inputs that the columns make. */
size_t model_inputs(const struct model *model);

static inline const struct column *model_target(const struct model *model)
{
    return &model->columns[model->target];
}

/* 0 for regression. */
static inline size_t model_classes(const struct model *model)
{
    return model_target(model)->places;
}

static inline bool model_gives_probabilities(const struct model *model)
{
    return model->logistic || network_output(&model->network)->activation->shape == SHAPE_ROW;
}

void model_free(struct model *model);

/* The file format is that of nn-model(5). Reading dies on anything but a whole, sound model. */
struct model model_read(const char *path);
void model_write(const struct model *model, struct buffer *out);

#endif
