/* How a network is built and trained. The options fill in some of it, and the rest follows from
 * the table's size and shape. What is not yet decided is UNSET, NaN or NULL. */
#ifndef TRAIN_RECIPE_H
#define TRAIN_RECIPE_H

#include "net/model.h"
#include "simd/backward.h"

enum { SCALE_ROBUST, SCALE_STANDARD, SCALE_NONE };
enum { CODE_LOCAL, CODE_GLOBAL };
enum { OPTIMIZER_ADAM, OPTIMIZER_SGD };

struct recipe {
    int scale;
    size_t bins; /* at most, for a quantity */

    const size_t *hidden; /* the sizes */
    size_t depth;         /* of the hidden layers */
    const struct activation *act, *output;
    double steepness;
    int code, loss;
    long bits;

    int optimizer;
    double rate, momentum, decay, dropout, holdout;
    long batch, epochs, patience, seed;
    bool balance, validated; /* by rows from a file */

    double smoothing;    /* the share of a softmax target that is spread over all classes */
    long further_epochs; /* after the best one, on the holdout too */
};

static inline bool recipe_is_perceptron(const struct recipe *recipe)
{
    return recipe->output && recipe->output->shape == SHAPE_DISCRETE;
}

/* Decides the network and its encoding. Bad usage if the options do not suit the task. */
void recipe_plan_network(struct recipe *recipe, const struct examples *examples, size_t rows);

/* Takes them from a model that is to be trained further. Bad usage if an option differs. */
void recipe_follow_model(struct recipe *recipe, const struct model *model);

/* Decides the rest. */
void recipe_plan_training(struct recipe *recipe, const struct model *model, size_t rows);

#endif
