/* A model that is ready to be trained, with what each of its networks learns from, and how. */
#ifndef TRAIN_PLAN_H
#define TRAIN_PLAN_H

#include "fit/fit.h"
#include "model/model.h"
#include "train/kinds.h"
#include "train/request.h"

enum { PLAN_MIN_ROWS = 20 }; /* a smaller table, such as a truth table, has no row to spare */

/* Rows that have a wild value, and the first such value. */
struct outlier {
    size_t rows;
    const struct column *column;
    double value;
};

/* A new subset, without those rows. */
struct subset outliers_leave_out(struct subset rows, struct outlier *outlier);

struct plan {
    const struct train_request *request;
    struct model model;
    struct train_config *configs;  /* of each group */
    const struct scoring *scoring; /* of the problem */

    /* Of the default model. Its groups are the first of its kinds, and the others are yet to come.
     */
    struct kind *kinds;
    size_t kind_count;
    size_t trial_folds; /* on which a kind must earn its place before it gets the rest */
    const struct scoring *blending; /* by which held-out rows weigh the groups */

    /* Network i of each group is validated on fold i % held_folds, and learns from the rest. */
    struct subset rows;
    size_t *folds; /* of each row; NULL if none are held out */
    size_t held_folds;
    struct subset validation; /* from a file, in place of folds */
    struct outlier outlier;   /* of the rows that were given, but are not in `rows` */

    char score[160]; /* for people, once it is trained; or empty */
};

/* Its features and classes are learned from these rows alone, and its weights are drawn. The plan
 * has a new subset of them. Bad usage if the request does not suit the table. */
struct plan plan_new(const struct train_request *request, struct subset rows);

/* To train a model further. Bad usage if the request describes another network. */
struct plan plan_further(const struct train_request *request, struct subset rows,
                         struct model model);

/* New subsets: the rows that a fold's networks learn from, and are validated on. */
struct split plan_split(const struct plan *plan, size_t fold);

/* A new subset: the rows that are validated on, one fold after another. */
struct subset plan_held_out(const struct plan *plan);

/* The loss that was asked for, or else the usual one. */
static inline enum loss plan_loss(const struct plan *plan)
{
    int asked = plan->request->loss;
    return asked == UNSET ? head_usual_loss(&plan->model.schema) : (enum loss)asked;
}

/* Whether the target is a number that is never below 0. */
static inline bool plan_is_nonnegative(const struct plan *plan)
{
    return schema_task(&plan->model.schema) == TASK_REGRESS && stats_of_target(plan->rows).low >= 0;
}

/* The seed of a model's network. */
static inline uint64_t plan_seed(const struct plan *plan, size_t network)
{
    return (uint64_t)plan->request->seed + ((uint64_t)network << 32);
}

/* All but the model and the rows. */
void plan_free(struct plan *plan);

/* The rest is for the two planners: single.c for the networks that options describe, and
 * ensemble.c for the default model. */

void single_plan(struct plan *plan);
void single_plan_further(struct plan *plan);

/* False if no rows can be held out. */
bool ensemble_plan(struct plan *plan);
void ensemble_plan_further(struct plan *plan);

/* Adds the groups that waited to know which columns are useful as sparse inputs. */
void ensemble_plan_rest(struct plan *plan, const bool *useful);

/* A new encoder that has every sparse input that the rows can give. */
struct encoder ensemble_full_encoder(struct subset rows);

/* Networks that guess the size of a row's error, with every row held out by one of them. False if
 * the rows do not allow that. */
bool ensemble_plan_noise(struct plan *plan);

/* Bad usage if the request does not suit the task. */
void plan_check_task(const struct train_request *request, const struct schema *schema);

/* Of a plan whose model is complete. */
const struct scoring *plan_scoring(const struct plan *plan);

/* The bins that a number gets under robust scaling: at most so many, and fewer in a short or a wide
 * table. */
size_t plan_bins(struct subset rows, size_t most);

/* A group with no networks yet. It takes the encoder over. The head has its kind and its
 * activation. */
struct group plan_start_group(struct subset rows, struct encoder encoder, struct head head);

/* A network for a group, with weights drawn from the seed. */
struct network plan_network(const struct encoder *encoder, const struct head *head,
                            struct architecture architecture, uint64_t seed);

/* Gives the group so many networks, and adds it to the model, with room for its config. */
struct train_config *plan_add_group(struct plan *plan, struct group group,
                                    struct architecture architecture, size_t count);

/* The fewest folds that so many rows are cut into. */
size_t plan_min_folds(size_t rows);

/* These hold out a share of the rows; or a fold for each of `count` networks, as far as the rows
 * and their groups allow. Where they allow nothing, the plan gets no folds. */
void plan_hold_out_share(struct plan *plan, double share);
void plan_hold_out_folds(struct plan *plan, size_t min_folds, size_t count);

#endif
