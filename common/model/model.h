/* A trained model: committees of networks, whose prediction is their weighted mean. */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "feature/encoder.h"
#include "model/intervals.h"
#include "model/scoring.h"
#include "model/summary.h"

/* How a model was trained. A zeroed one says nothing. */
struct origin {
    struct buffer comments; /* whole lines for people */

    /* What further training goes on with, unless joined models differ in it. */
    char *loss, *weight, *group, *time; /* the arguments of these options, or NULL */
    bool ordered, balance;
    bool differs;

    bool breaks_rules; /* some joined models have a rule that others do not obey */
};

/* The names and labels in its schema last as long as the process. */
struct model {
    struct schema schema;
    struct committee *committees;
    size_t committee_count;

    /* None; or those of each model that was read into this one, whose quantiles are averaged. */
    struct intervals *intervals;
    size_t interval_count;

    struct summary summary;
    struct origin origin;

    /* From model_complete. */
    size_t networks;
    struct output *outputs; /* one for each target; all have equally many classes */
};

/* These take over what they are given. */
void model_add(struct model *model, struct committee committee);
void model_add_intervals(struct model *model, struct intervals intervals);

void model_drop_intervals(struct model *model);

/* Once all committees are there: drops those of no weight, makes the weights sum to 1, and
 * describes the outputs. */
void model_complete(struct model *model);

static inline const struct network *model_first_network(const struct model *model)
{
    return &model->committees->members->network;
}

/* The values in one target's result: the prediction, and a score for each class. */
static inline size_t model_result_width(const struct model *model)
{
    return 1 + model->outputs->classes.count;
}
void model_free(struct model *model);

#endif
