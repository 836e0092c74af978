/* A trained model: groups of networks, whose prediction is their weighted mean. */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "feature/encoder.h"
#include "model/conformal.h"
#include "model/head.h"
#include "model/summary.h"
#include "net/network.h"

enum { MODEL_FORMAT = 3 };

struct member {
    struct network network;
    double weight;
};

/* Networks that have the same inputs and outputs. */
struct group {
    struct encoder encoder;
    struct head head;
    struct member *members;
    size_t count;
    bool borrows_encoder; /* from another group, as the noise of format 2 does */
};

struct intervals {
    /* A row's error is measured in a unit of its own: (prediction + offset)^power, times the square
     * of what the noise group predicts, if that has networks. */
    double power, offset; /* the power is 0, 1/2 or 1 */
    struct group noise;
    struct conformal conformal;
};

static inline double intervals_growth(const struct intervals *intervals, double prediction)
{
    double size = fmax(prediction, 0) + intervals->offset;
    return intervals->power == 0 ? 1 : intervals->power < 1 ? sqrt(size) : size;
}

/* How a model was trained. A zeroed one says nothing. */
struct origin {
    struct buffer comments; /* whole lines for people */

    /* What further training goes on with, unless joined models differ in it. */
    char *loss, *weight, *group; /* the arguments of these options, or NULL */
    bool ordered, balance;
    bool differs;
};

/* The names and labels in its schema last as long as the process. */
struct model {
    struct schema schema;
    struct group *groups;
    size_t group_count;

    /* None; or those of each model that was read into this one, whose quantiles are averaged. */
    struct intervals *intervals;
    size_t interval_count;

    struct summary summary;
    struct origin origin;

    /* From model_complete. */
    size_t networks;
    struct vocabulary classes; /* that any group has */
    bool probabilities;        /* every group's scores are */
    const struct scoring *scoring;
};

/* These take over what they are given. */
void group_add(struct group *group, struct member member);
void model_add(struct model *model, struct group group);
void model_add_intervals(struct model *model, struct intervals intervals);

void model_drop_intervals(struct model *model);

/* Makes the weights of their members sum to 1. */
void groups_normalise(struct group *groups, size_t count);

/* Once all groups are there: drops those of no weight, and makes the weights sum to 1. */
void model_complete(struct model *model);

static inline const struct network *model_first_network(const struct model *model)
{
    return &model->groups->members->network;
}

/* The prediction that follows from the mean of several results. */
static inline double model_decide(const struct model *model, const double *mean)
{
    return model->groups->head.kind->decide(mean, &model->classes);
}

static inline double model_loss(const struct model *model, const struct scoring *scoring,
                                const double *result, double truth)
{
    return scoring->loss(result, truth, &model->classes, model->groups->head.scaler.scale);
}

void group_free(struct group *group);
void model_free(struct model *model);

/* The file format is that of nn-model(5), and several models in a row are read as one. Reading dies
 * on anything but whole, sound models that agree on their target. */
struct model model_read(const char *path);
void model_write(const struct model *model, struct buffer *out);

/* For a command whose model is the file of -m, or else stdin, and whose operands are tables. */
struct model model_read_option(const char *path, struct operands tables);

#endif
