/* Weighs the groups of an ensemble by what their held-out rows show. */
#include "train/held_out.h"

#include "base/memory.h"
#include "base/random.h"

#include <math.h>
#include <stdlib.h>

/* A held-out row meets one network of a group, but a new row meets them all, whose mean is less
 * sure and more often right. Their logits are multiplied by this as well. */
#define MEAN_CORRECTION 1.07f

/* And one more for every two groups. With few votes, a group that adds little gets none, and so
 * costs no time in prediction. */
enum { GREEDY_ROUNDS = 8 };

#define FEW_ROWS 400 /* held out, of which each round sees only half */

/* The networks of a large table are much alike, so even its heaviest group keeps only some. Its
 * lightest groups add too little to be worth their time in prediction. */
#define THINNED_ROWS 20000
#define LEAST_KEPT 0.4
#define LIGHT 0.4 /* times the share that is not kept, against the heaviest group */

/* The targets are smoothed by one row's worth: without a wrong row, the best factor would be
 * infinite. */
static float find_factor(const struct plan *plan, const struct group *group)
{
    struct subset rows = plan_held_out(plan);
    struct examples all = examples_new(&group->encoder, &group->head, rows, plan->request->balance);
    size_t width = group->head.width;
    all.answers.logits = (struct matrix_view){allocate(rows.count, width * sizeof(float)), width};
    for (size_t fold = 0, at = 0; at < rows.count; fold++) {
        struct split split = plan_split(plan, fold);
        struct examples part = all;
        part.rows = split.validation;
        part.answers.rows = part.rows.count;
        part.answers.logits = matrix_from(all.answers.logits, at);
        examples_answer(&part, &group->members[fold].network);
        at += part.rows.count;
        split_free(split);
    }
    struct objective objective = {LOSS_CROSS_ENTROPY, 1 / (float)(2 + rows.count)};
    float factor = group->head.kind->calibrate(&group->head, objective, &all.answers).factor;
    examples_free(&all);
    free(rows.rows);
    return factor;
}

void blend_calibrate(struct plan *plan)
{
    for (size_t g = 0; g < plan->model.group_count && (plan->folds || plan->validation.count);
         g++) {
        struct group *group = &plan->model.groups[g];
        if (!plan->configs[g].calibrated || group->members->weight == 0)
            continue;
        float factor = find_factor(plan, group);
        factor *= plan->held_folds > 1 && group->members->network.depth > 1 ? MEAN_CORRECTION : 1;
        for (size_t i = 0; i < group->count; i++)
            network_correct_output(&group->members[i].network, factor, 0);
    }
}

/* The loss of the mean of the groups, each counted so many times. `mean` is room for that. */
static double blend_loss(const struct held_out *groups, const size_t *votes, size_t count,
                         struct held_out *mean)
{
    size_t values = mean->rows.count * mean->width;
    double total = 0;
    for (size_t g = 0; g < count; g++)
        total += (double)votes[g];
    memset(mean->results, 0, values * sizeof *mean->results);
    for (size_t g = 0; g < count; g++)
        for (size_t i = 0; i < values && votes[g]; i++)
            mean->results[i] += (double)votes[g] / total * groups[g].results[i];
    return held_out_loss(mean, mean->plan->blending);
}

/* Greedy selection with replacement (Caruana and others, 2004): each round gives a vote to the
 * group that lowers the loss most. A few rows favour one group by chance, so each round sees a
 * random part of them. */
static void vote(const struct held_out *groups, size_t *votes, size_t count, struct held_out *mean)
{
    size_t rows = mean->rows.count;
    double *weights = duplicate(mean->weights, rows, sizeof *weights);
    double seen = (double)rows / ((double)rows + FEW_ROWS);
    struct random random = random_start(plan_seed(mean->plan, 0), 1);
    for (size_t round = 0; round < GREEDY_ROUNDS + count / 2; round++) {
        for (size_t i = 0; i < rows; i++)
            mean->weights[i] = random_uniform(&random) < seen ? weights[i] : 0;
        size_t best = 0;
        double best_loss = INFINITY;
        for (size_t g = 0; g < count; g++) {
            if (!groups[g].results)
                continue;
            votes[g]++;
            double loss = blend_loss(groups, votes, count, mean);
            votes[g]--;
            best = loss < best_loss ? g : best;
            best_loss = MIN(loss, best_loss);
        }
        votes[best]++;
    }
    free(weights);
}

void blend_weigh(struct plan *plan)
{
    size_t count = plan->model.group_count;
    struct held_out *groups = allocate(count, sizeof *groups), mean = held_out_baseline(plan);
    size_t *votes = allocate(count, sizeof *votes);
    for (size_t g = 0; g < count; g++) {
        if (plan->model.groups[g].members->weight > 0)
            groups[g] = held_out_predict(plan, g);
        votes[g] = plan->request->ensemble != UNSET; /* all that were asked for are kept */
    }
    vote(groups, votes, count, &mean);
    for (size_t g = 0; g < count; g++) {
        struct group *group = &plan->model.groups[g];
        for (size_t i = 0; i < group->count; i++)
            group->members[i].weight = (double)votes[g] / (double)group->count;
        held_out_free(&groups[g]);
    }
    held_out_free(&mean);
    free(groups);
    free(votes);
}

/* Keeps so many of a group's networks, from number `first` on and round to the start. */
static void keep_networks(struct group *group, size_t first, size_t kept)
{
    size_t count = group->count;
    group->count = 0;
    for (size_t i = 0; i < count; i++) {
        group->members[i].weight *= (double)count / (double)kept;
        if ((i + count - first % count) % count < kept)
            group->members[group->count++] = group->members[i];
        else
            network_free(&group->members[i].network);
    }
}

/* The noise of a network enters the mean by the square of its weight. So a light group can lose
 * most of its networks and hardly move the mean. Each group goes on with the fold after the last
 * one that was kept, so that all rows count about equally. */
void blend_thin(struct plan *plan)
{
    struct group *groups = plan->model.groups, *end = groups + plan->model.group_count;
    double heaviest = 0, share = MAX(1 - (double)plan->rows.count / THINNED_ROWS, LEAST_KEPT);
    size_t fold = 0;
    for (const struct group *group = groups; group < end; group++)
        heaviest = MAX(heaviest, group->members->weight);
    for (struct group *group = groups; group < end; group++) {
        double relative = group->members->weight / heaviest;
        size_t kept = (size_t)ceil(share * (double)group->count * relative - 1e-9);
        if (relative <= (1 - share) * LIGHT) {
            group->members->weight = 0; /* so that the model drops the group */
            continue;
        }
        keep_networks(group, fold, kept);
        fold += kept;
    }
}

/* The networks must stay like those that are still to be trained, so the calibration goes into
 * copies of the heads. The copied groups share their members with the plan's, and so the weights
 * are the plan's own. */
void blend_try(struct plan *plan, size_t folds)
{
    struct plan trial = *plan;
    struct group *groups = duplicate(plan->model.groups, plan->model.group_count, sizeof *groups);
    trial.model.groups = groups;
    trial.held_folds = folds;
    for (size_t g = 0; g < plan->model.group_count; g++) {
        groups[g].count = folds;
        if (plan->configs[g].calibrated)
            groups[g].head.steepness = find_factor(&trial, &groups[g]);
    }
    blend_weigh(&trial);
    free(groups);
}
