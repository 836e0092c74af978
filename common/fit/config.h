/* How a network is trained, with nothing left open. */
#ifndef FIT_CONFIG_H
#define FIT_CONFIG_H

#include "net/update.h"

enum solver { SOLVER_DESCENT, SOLVER_RIDGE, SOLVER_PERCEPTRON };

/* A solver passes over the settings that it has no use for. */
struct train_config {
    enum solver solver;
    bool balance; /* each class has the same total weight */

    /* Unless NULL, [the dataset's rows][targets]: factors for the weights. */
    const float *precisions;

    double decay, dropout;
    bool reweighted; /* ridge spares the weights that are large, and so acts like a lasso */
    double lasso;    /* each input's weights shrink together, by the rate times this in a step */

    enum optimizer_id optimizer;
    double rate, momentum;
    double warm_up_steps, warm_up_share; /* the rate rises over so many steps, plus this share */
    size_t batch, epochs;
    double sparse_wait; /* the share of the epochs that sparse inputs wait, while the others gain */
    bool in_order;      /* the rows are not shuffled */
    bool averaged;      /* the result is a running mean of the weights */

    /* With validation rows, the best epoch is kept. */
    size_t patience;        /* the epochs to wait for a better one; 0 waits for all */
    double patience_growth; /* and further epochs, for each one up to the best */
    double min_gain;        /* a better one gains this share, over the root of the rows */
    double tolerance;       /* a later one is kept if it is worse by less, in the same unit */
    bool start_counts;      /* as an epoch that can be the best */
    bool judged_calibrated; /* an epoch's loss is the one that calibration would give */
    bool rounded;           /* to a few digits, for a smaller file */
    bool calibrated;        /* after training, on the same rows */
};

#endif
