/* Weighs the groups of an ensemble by what their held-out rows show. */
#include "train/held_out.h"

#include "base/memory.h"

#include <stdlib.h>

/* A held-out row meets one network of a group, but a new row meets them all, whose mean is less
 * sure and more often right. Their logits are multiplied by this as well. */
#define MEAN_CORRECTION 1.07f

enum { GREEDY_ROUNDS = 20 };

/* The mean loss of a group's held-out rows, with its logits times a factor. The targets are
 * smoothed by one row's worth: without a wrong row the best factor would be infinite. */
static double loss_at(const struct plan *plan, const struct group *group,
                      const struct fit_result *results, float factor)
{
    double sum = 0;
    for (size_t i = 0; i < group->count; i++) {
        struct split split = plan_split(plan, i % plan->held_folds);
        struct objective objective = {LOSS_CROSS_ENTROPY,
                                      1 / (float)(2 + split.validation.count * plan->held_folds)};
        struct examples examples = examples_new(&group->encoder, &group->head, split.validation,
                                                objective, plan->request->balance);
        sum += validation_rescore(&(struct validation){&examples, NULL, results[i].logits}, factor)
                   .loss;
        examples_free(&examples);
        split_free(split);
    }
    return sum;
}

/* The factor is 1 / temperature, and the loss is convex in it. */
void blend_calibrate(struct plan *plan, size_t index, const struct fit_result *results)
{
    struct group *group = &plan->model.groups[index];
    float best = 1, stride = 1.7f;
    double best_loss = loss_at(plan, group, results, best);
    for (int round = 0; round < 5; round++) {
        const float factors[] = {best * stride, best / stride};
        for (size_t i = 0; i < COUNT(factors); i++) {
            double loss = loss_at(plan, group, results, factors[i]);
            best = loss < best_loss ? factors[i] : best;
            best_loss = MIN(loss, best_loss);
        }
        stride = sqrtf(stride);
    }
    for (size_t i = 0; i < group->count; i++) {
        struct network *network = &group->members[i].network;
        network_scale_output(
            network, plan->held_folds > 1 && network->depth > 1 ? best * MEAN_CORRECTION : best);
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
    return held_out_loss(mean, mean->model->scoring);
}

/* Greedy selection with replacement (Caruana and others, 2004): each round gives a vote to the
 * group that lowers the loss most. */
static void vote(const struct held_out *groups, size_t *votes, size_t count, struct held_out *mean)
{
    for (int round = 0; round < GREEDY_ROUNDS; round++) {
        size_t best = 0;
        double best_loss = INFINITY;
        for (size_t g = 0; g < count; g++) {
            votes[g]++;
            double loss = blend_loss(groups, votes, count, mean);
            votes[g]--;
            best = loss < best_loss ? g : best;
            best_loss = MIN(loss, best_loss);
        }
        votes[best]++;
    }
}

void blend_weigh(struct plan *plan)
{
    size_t count = plan->model.group_count;
    struct held_out *groups = allocate(count, sizeof *groups), mean = held_out_baseline(plan);
    size_t *votes = allocate(count, sizeof *votes);
    for (size_t g = 0; g < count; g++) {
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
