/* A model in training: its networks, what each of them learns from, and how. A planner fills this
 * in. The steps of train() follow it, and add their findings and scores. */
#ifndef PLAN_PLAN_H
#define PLAN_PLAN_H

#include "fit/architecture.h"
#include "fit/config.h"
#include "model/model.h"
#include "plan/kinds.h"
#include "plan/outliers.h"
#include "plan/request.h"
#include "split/holdout.h"
#include "split/repeats.h"

/* How held-out rows weigh the committees. */
enum blend {
    BLEND_NONE, /* the weights stay as they are */
    BLEND_ALL,  /* every network keeps some weight */
    BLEND_BEST, /* networks that add little are dropped */
};

/* What the errors of the first kind have shown. It is zeroed until then. */
struct findings {
    bool *useful; /* whether each column's sparse inputs are */
    struct combination *combinations;
    size_t combination_count;
    size_t proven; /* the first so many combinations passed their test; the others are guesses */
    struct jump *jumps;
    size_t jump_count;
    float *precisions; /* of long tails, as in struct train_config; or NULL */
    bool *needless;    /* whether each column is, where a few of many matter; or NULL */
};

struct plan {
    const struct train_request *request;
    struct model model;
    struct train_config *configs; /* of each committee */
    const struct dataset *table;
    struct observations observations; /* the rows after plan_clean_rows(); else zeroed */
    struct outlier outlier;           /* the rows that it left out for a wild value */
    struct holdout holdout;

    /* Committee i is of kind i, where there are kinds. */
    struct kind *kinds;
    size_t kind_count, networks_of_a_kind;
    struct findings findings;
    bool *long_tails; /* whether each target is best learned and judged on a log scale; or NULL */

    /* Unless NULL, this changes the heads to suit the rows, as the first step of fitting. */
    void (*adapt_heads)(struct plan *plan);

    /* Unless NULL, the first committee is fitted alone, and this then adds the others. */
    void (*add_other_committees)(struct plan *plan);
    size_t trial_folds; /* unless 0, a committee must earn a weight on these to get the others */
    enum blend blend;
    double linear_votes; /* that a linear kind has in the blend from the start */

    size_t backtests; /* blocks of the latest rows, that networks of earlier rows are tested on */
    bool backtests_decide; /* they choose the blend, and all new rows are taken to be later */

    /* In the plan of a backtest, the plan of the whole table. Both scale the targets alike. */
    const struct plan *whole;

    bool may_know_rows; /* the networks may have seen the held-out rows, so no score is fair */
    bool must_gain;     /* they get their first weights back, unless held-out rows show a gain */
    bool unchanged;     /* they did get them back */

    /* For messages. */
    bool settings_are_asked; /* so the user can change them when training fails */
    char remark[160];        /* a note on the choice of networks, or empty */
    const char *caution;     /* a warning about it, or NULL */
    struct list scores;      /* once it is trained, a line for each target that has one */
};

/* The default model, a described network and further training each have one. */
struct planner {
    /* Checks the request, may leave rows out, and says which of the others to hold out. */
    struct holdout_config (*prepare)(struct plan *plan);

    /* Gives the model its committees, and each of them a config. */
    void (*add_committees)(struct plan *plan);
};

/* It gets a copy of the rows. */
struct plan plan_start(const struct train_request *request, struct subset rows);

/* Merges copies, expands counts, and leaves out the rows that have a wild value. */
void plan_clean_rows(struct plan *plan);

/* Cuts the rows into folds, with the request's seed and order. */
void plan_hold_out(struct plan *plan, struct holdout_config config);

/* All but the model. */
void plan_free(struct plan *plan);

/* The loss that was asked for, or else the usual one. */
enum loss plan_loss(const struct plan *plan);

/* On a log scale, the gamma and the Poisson loss both still give the mean. The first weighs small
 * targets as much as large ones, but it cannot take 0. */
static inline enum loss plan_log_scale_loss(double least_target)
{
    return least_target > 0 ? LOSS_GAMMA : LOSS_POISSON;
}

/* By which a target's score is reported. */
static inline const struct scoring *plan_scoring(const struct plan *plan, size_t target)
{
    return scoring_for(&plan->model.outputs[target], plan_loss(plan));
}

/* The seed of a model's network. */
static inline uint64_t plan_seed(const struct plan *plan, size_t network)
{
    return (uint64_t)plan->request->seed + ((uint64_t)network << 32);
}

/* The usual head for a loss, yet to be fitted. */
struct head plan_head(const struct plan *plan, enum loss loss);

/* The bins that a number gets under robust scaling: at most so many, and fewer in a short or a wide
 * table. */
size_t plan_bins(size_t rows, size_t columns, size_t most);

/* Fits the committee's heads, gives it so many networks, and adds it to the model. Returns room for
 * its config. */
struct train_config *plan_add(struct plan *plan, struct committee committee,
                              struct architecture architecture, size_t count);

#endif
