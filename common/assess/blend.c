#include "assess/blend.h"

#include "assess/calibrate.h"
#include "base/memory.h"
#include "base/random.h"
#include "search/usage.h"

#include <stdlib.h>

/* The blend has this many votes, and one more for every two committees. With few votes, a committee
 * that adds little gets none, and so costs no time in prediction. */
enum { GREEDY_ROUNDS = 8 };

#define FEW_ROWS 400 /* held out, of which each round sees only half */

/* The networks of a large table are much alike, so even its heaviest committee keeps only some. Its
 * lightest committees add too little to be worth their time in prediction. With more effort, a
 * table counts as smaller here. */
#define THINNED_ROWS 20000
#define LEAST_KEPT 0.4
#define LIGHT 0.5 /* times the share that is not kept, against the heaviest committee */

/* How a target's loss counts in the blend. */
struct measure {
    const struct scoring *scoring;
    double unit; /* the least loss of any committee, so that all targets count alike */
};

/* The squared error of a long tail is that of its few largest rows, which say little. */
static struct measure choose_measure(const struct plan *plan, const struct held_out *committees,
                                     size_t count, size_t target)
{
    const struct scoring *scoring =
        plan->long_tails[target] ? &tweedie_deviance : plan_scoring(plan, target);
    double least = INFINITY;
    for (size_t c = 0; c < count; c++)
        if (committees[c].results)
            least = fmin(least, held_out_loss(&committees[c], target, scoring));
    return (struct measure){scoring, least > 0 ? least : 1};
}

static double total_loss(const struct held_out *held_out, const struct measure *measures)
{
    double sum = 0;
    for (size_t t = 0; t < held_out->targets; t++)
        sum += held_out_loss(held_out, t, measures[t].scoring) / measures[t].unit;
    return sum;
}

/* Greedy selection with replacement (Caruana and others, 2004): each round gives a vote to the
 * committee that lowers the loss most. A few rows favour one committee by chance, so each round
 * sees a random part of them. */
static void vote(const struct held_out *committees, double *votes, size_t count,
                 struct held_out *mean)
{
    size_t rows = mean->rows.count;
    size_t targets = mean->targets;
    float *weights = duplicate(mean->weights, rows * targets, sizeof *weights);
    struct measure *measures = allocate(targets, sizeof *measures);
    for (size_t t = 0; t < targets; t++)
        measures[t] = choose_measure(mean->plan, committees, count, t);
    double seen = (double)rows / ((double)rows + FEW_ROWS);
    struct random random = random_start(plan_seed(mean->plan, 0), 1);
    for (size_t round = 0; round < GREEDY_ROUNDS + count / 2; round++) {
        for (size_t i = 0; i < rows; i++) {
            bool is_seen = random_uniform(&random) < seen;
            for (size_t cell = i * targets; cell < (i + 1) * targets; cell++)
                mean->weights[cell] = is_seen ? weights[cell] : 0;
        }
        size_t best = 0;
        double best_loss = INFINITY;
        for (size_t g = 0; g < count; g++) {
            if (!committees[g].results)
                continue;
            votes[g]++;
            held_out_average(mean, committees, votes, count);
            double loss = total_loss(mean, measures);
            votes[g]--;
            best = loss < best_loss ? g : best;
            best_loss = MIN(loss, best_loss);
        }
        votes[best]++;
    }
    free(weights);
    free(measures);
}

void blend_weigh_by(struct plan *plan, const struct held_out *committees)
{
    size_t count = plan->model.committee_count, first = 0;
    if (plan->blend == BLEND_NONE)
        return;
    while (!committees[first].results)
        first++;
    struct held_out mean = held_out_new(plan, subset_copy(committees[first].rows));
    double *votes = allocate(count, sizeof *votes);
    for (size_t c = 0; c < count; c++)
        votes[c] = (plan->blend == BLEND_ALL) +
                   (c == LINEAR_KIND && committees[c].results ? plan->linear_votes : 0);
    vote(committees, votes, count, &mean);
    for (size_t c = 0; c < count; c++) {
        struct committee *committee = &plan->model.committees[c];
        for (size_t i = 0; i < committee->count; i++)
            committee->members[i].weight = votes[c] / (double)committee->count;
    }
    held_out_free(&mean);
    free(votes);
}

void blend_weigh(struct plan *plan)
{
    size_t count = plan->blend == BLEND_NONE ? 0 : plan->model.committee_count;
    struct held_out *committees = allocate(count, sizeof *committees);
    for (size_t c = 0; c < count; c++)
        if (plan->model.committees[c].members->weight > 0)
            committees[c] = held_out_predict(plan, c);
    blend_weigh_by(plan, committees);
    for (size_t c = 0; c < count; c++)
        held_out_free(&committees[c]);
    free(committees);
}

/* Keeps so many of a committee's networks, from number `first` on and round to the start. */
static void keep_networks(struct committee *committee, size_t first, size_t kept)
{
    size_t count = committee->count;
    committee->count = 0;
    for (size_t i = 0; i < count; i++) {
        committee->members[i].weight *= (double)count / (double)kept;
        if ((i + count - first % count) % count < kept)
            committee->members[committee->count++] = committee->members[i];
        else
            network_free(&committee->members[i].network);
    }
}

/* The noise of a network enters the mean by the square of its weight. So a light committee can lose
 * most of its networks and hardly move the mean. Each committee goes on with the fold after the
 * last one that was kept, so that all rows count about equally. */
static void thin(struct plan *plan)
{
    struct committee *committees = plan->model.committees,
                     *end = committees + plan->model.committee_count;
    double rows = (double)plan->holdout.rows.count / MAX(request_effort(plan->request), 1);
    double heaviest = 0, share = MAX(1 - rows / THINNED_ROWS, LEAST_KEPT);
    size_t fold = 0;
    for (const struct committee *committee = committees; committee < end; committee++)
        heaviest = MAX(heaviest, committee->members->weight);
    for (struct committee *committee = committees; committee < end; committee++) {
        double relative = committee->members->weight / heaviest;
        size_t kept = (size_t)ceil(share * (double)committee->count * relative - 1e-9);
        if (relative <= (1 - share) * LIGHT) {
            committee->members->weight = 0; /* so that the model drops the committee */
            continue;
        }
        keep_networks(committee, fold, kept);
        fold += kept;
    }
}

void blend_trim(struct plan *plan)
{
    if (plan->blend == BLEND_BEST)
        thin(plan);
    model_complete(&plan->model);
    for (size_t c = 0; c < plan->model.committee_count && plan->blend != BLEND_NONE; c++)
        usage_prune(&plan->model.committees[c]);
}

/* The networks must stay like those that are still to be trained, so the calibration goes into
 * copies of the heads. The copied committees share their members with the plan's, and so the
 * weights are the plan's own. */
void blend_try(struct plan *plan)
{
    struct plan trial = *plan;
    size_t count = plan->model.committee_count;
    struct committee *copies = duplicate(plan->model.committees, count, sizeof *copies);
    trial.model.committees = copies;
    trial.holdout.count = plan->trial_folds;
    for (struct committee *copy = copies; copy < copies + count; copy++) {
        struct correction *corrections =
            plan->configs[copy - copies].calibrated ? calibrate_committee(&trial, copy) : NULL;
        copy->count = plan->trial_folds;
        copy->heads = duplicate(copy->heads, copy->head_count, sizeof *copy->heads);
        for (size_t t = 0; t < copy->head_count && corrections; t++)
            copy->heads[t] = head_on_trial(copy->heads[t], corrections[t]);
        free(corrections);
    }
    blend_weigh(&trial);
    for (size_t c = 0; c < count; c++)
        free(copies[c].heads);
    free(copies);
}
