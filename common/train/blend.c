#include "train/blend.h"

#include "base/memory.h"
#include "train/held_out.h"

#include <stdlib.h>

/* A held-out row meets one network of a kind, but a new row meets them all, whose mean is less sure
 * and more often right. */
#define SHARPEN 1.07f

enum { GREEDY_ROUNDS = 20 };

/* The mean loss of a kind's held-out rows, with its logits times a factor. The targets are
 * smoothed by one row's worth: without a wrong row the best factor would be infinite. */
static double loss_at(const struct plan *plan, size_t kind, const struct fit_result *results,
                      float factor)
{
    double sum = 0;
    for (size_t i = 0; i < plan->model.count; i++) {
        if (plan->members[i].kind != kind)
            continue;
        struct split split = plan_split(plan, plan->members[i].fold);
        struct objective objective = {LOSS_CROSS_ENTROPY,
                                      1 / (float)(2 + split.validation.count * plan->shared_folds)};
        struct examples examples = examples_new(&plan->model.members[i], split.validation,
                                                objective, plan->members[i].config.balance);
        sum += validation_rescore(&(struct validation){&examples, results[i].logits}, factor).loss;
        examples_free(&examples);
        split_free(split);
    }
    return sum;
}

/* The factor is 1 / temperature, and the loss is convex in it. */
void blend_calibrate(struct plan *plan, size_t kind, const struct fit_result *results)
{
    float best = 1, stride = 1.7f;
    double best_loss = loss_at(plan, kind, results, best);
    for (int round = 0; round < 5; round++) {
        const float factors[] = {best * stride, best / stride};
        for (size_t i = 0; i < COUNT(factors); i++) {
            double loss = loss_at(plan, kind, results, factors[i]);
            best = loss < best_loss ? factors[i] : best;
            best_loss = MIN(loss, best_loss);
        }
        stride = sqrtf(stride);
    }
    for (size_t i = 0; i < plan->model.count; i++) {
        struct network *network = &plan->model.members[i].network;
        if (plan->members[i].kind == kind)
            network_scale_output(
                network, plan->shared_folds > 1 && network->depth > 1 ? best * SHARPEN : best);
    }
}

/* The loss of the mean of the kinds, each counted so many times. */
static double blend_loss(const struct held_out *kinds, const size_t *votes, size_t count)
{
    double total = 0, sum = 0;
    for (size_t kind = 0; kind < count; kind++)
        total += (double)votes[kind];
    for (size_t i = 0; i < kinds->rows.count; i++) {
        double value = 0;
        for (size_t kind = 0; kind < count; kind++)
            value += (double)votes[kind] / total * kinds[kind].values[i];
        sum += kinds->weights[i] * held_out_row_loss(kinds, i, value);
    }
    return sum;
}

/* Greedy selection with replacement (Caruana and others, 2004): each round gives a vote to the kind
 * that lowers the loss most. */
static void vote(const struct held_out *kinds, size_t *votes, size_t count)
{
    for (int round = 0; round < GREEDY_ROUNDS; round++) {
        size_t best = 0;
        double best_loss = INFINITY;
        for (size_t kind = 0; kind < count; kind++) {
            votes[kind]++;
            double loss = blend_loss(kinds, votes, count);
            votes[kind]--;
            best = loss < best_loss ? kind : best;
            best_loss = MIN(loss, best_loss);
        }
        votes[best]++;
    }
}

void blend_weigh(struct plan *plan)
{
    struct held_out *kinds = allocate(plan->kinds, sizeof *kinds);
    size_t *votes = allocate(plan->kinds, sizeof *votes),
           *sizes = allocate(plan->kinds, sizeof *sizes);
    for (size_t kind = 0; kind < plan->kinds; kind++) {
        kinds[kind] = held_out_predict(plan, kind);
        votes[kind] = !plan->may_drop;
    }
    vote(kinds, votes, plan->kinds);
    for (size_t i = 0; i < plan->model.count; i++)
        sizes[plan->members[i].kind]++;
    for (size_t i = 0; i < plan->model.count; i++) {
        size_t kind = plan->members[i].kind;
        plan->model.members[i].weight = (double)votes[kind] / (double)sizes[kind];
    }
    for (size_t kind = 0; kind < plan->kinds; kind++)
        held_out_free(&kinds[kind]);
    free(kinds);
    free(votes);
    free(sizes);
}
