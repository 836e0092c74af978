/* How a network is built and trained. The options fill in some of it, and the rest follows from
 * the table's size and shape. What is not yet decided is UNSET, NaN or NULL. */
#ifndef TRAIN_CONFIG_H
#define TRAIN_CONFIG_H

#include "model/model.h"

enum { CODE_LOCAL, CODE_GLOBAL };
enum solver { SOLVER_DESCENT, SOLVER_RIDGE, SOLVER_PERCEPTRON };

struct train_config {
    long ensemble;  /* the networks */
    bool described; /* some option describes a network or its training */

    int scale;
    size_t bins;   /* at most, for a number */
    float centred; /* as in struct scaler_config */

    const size_t *hidden; /* the sizes */
    size_t depth;         /* of the hidden layers */
    const struct activation *act, *output;
    double steepness;
    int code, loss;
    long bits;

    enum solver solver;
    int optimizer;
    double rate, momentum, decay, dropout, holdout;
    long batch, epochs, patience, seed;
    bool balance, validated; /* by rows from a file */

    bool ordered; /* rows are held out in stretches */
    bool no_shuffle;
    size_t threads;

    double smoothing; /* the share of a softmax target that is spread over all classes */
    bool averaged;    /* the network is a running mean of the weights that descent passes */
    double lasso; /* then, each input's weights shrink together, by the rate times this in a step */
};

/* Whether training makes the head's one output a probability. */
bool config_is_logistic(const struct train_config *config, const struct head *head);

/* Decides the network and its encoding. Bad usage if the options do not suit the task. */
void config_plan_network(struct train_config *config, struct subset rows);

/* Takes them from a model that is to be trained further. Bad usage if an option differs. */
void config_follow_member(struct train_config *config, const struct member *member);

/* Decides the rest. */
void config_plan_training(struct train_config *config, const struct member *member, size_t rows);

#endif
