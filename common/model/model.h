/* A trained model: one network or an ensemble, whose prediction is the members' weighted mean. */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "model/conformal.h"
#include "model/encoder.h"
#include "model/head.h"
#include "net/network.h"

enum { MODEL_FORMAT = 2 };

/* One network, with what goes before and after it. */
struct member {
    struct encoder *encoder; /* neighbours in a model may share one */
    struct network network;
    struct head head;
    double weight;
};

struct intervals {
    struct member noise; /* guesses the size of a row's error; it shares a member's encoder */
    struct conformal conformal;
};

/* The names and labels in its schema last as long as the process. */
struct model {
    struct schema schema;
    struct member *members;
    size_t count;

    /* None; or those of each model that was read into this one, whose widths are averaged. */
    struct intervals *intervals;
    size_t interval_count;

    bool profiled; /* its file keeps the columns' profiles, even if format 1 could hold the rest */

    /* From model_complete. */
    struct vocabulary classes; /* that any member has */
    bool probabilities;        /* every member's scores are */
};

/* It takes the member over. */
void model_add(struct model *model, struct member member);

void model_add_intervals(struct model *model, struct intervals intervals);
void model_drop_intervals(struct model *model);

/* Once all members are there: drops those of no weight, and makes the weights sum to 1. */
void model_complete(struct model *model);

void model_free(struct model *model);

/* Whether the member has an encoder that the one before it has not. */
static inline bool model_starts_encoder(const struct model *model, size_t member)
{
    return member == 0 || model->members[member].encoder != model->members[member - 1].encoder;
}

/* The file format is that of nn-model(5), and several models in a row are read as one. Reading dies
 * on anything but whole, sound models that agree on their target. */
struct model model_read(const char *path);
void model_write(const struct model *model, struct buffer *out);

#endif
