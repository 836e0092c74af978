/* Made-up tables and small plans, for the tests of the parts of training. Such a test takes a seed
 * as its argument, and writes files into the present folder. */
#ifndef UNIT_MADE_H
#define UNIT_MADE_H

#include "check.h"
#include "data/load.h"
#include "feature/encoder_fit.h"
#include "plan/plan.h"

#include <stdio.h>

#define EXPECT(condition) CHECK(condition, "line %d: this is not true: %s", __LINE__, #condition)
#define EXPECT_NEAR(got, expected, distance) expect_near(got, expected, distance, __LINE__)
#define EXPECT_EQUAL(got, expected) expect_equal(got, expected, __LINE__)

static struct random dice;
static struct load_config loading = DEFAULT_LOAD_CONFIG;

static inline void expect_near(double got, double expected, double distance, int line)
{
    CHECK(fabs(got - expected) <= distance, "line %d: got %.9g, not %.9g", line, got, expected);
}

/* As far as floats can be. */
static inline void expect_equal(double got, double expected, int line)
{
    expect_near(got, expected, 1e-5 * fmax(fabs(expected), 1), line);
}

static inline void seed_dice(int argc, char **argv)
{
    CHECK(argc == 2, "give a seed");
    dice = random_start(strtoull(argv[1], NULL, 10), 0);
    message_quiet = true;
}

static inline double uniform(void)
{
    return random_uniform(&dice);
}

static inline double normal(void)
{
    double radius = sqrt(-2 * log(1 - uniform()));
    return radius * cos(2 * M_PI * uniform());
}

/* A whole number below the limit. */
static inline int roll(int limit)
{
    return (int)random_below(&dice, (uint64_t)limit);
}

/* The caller prints the rows into it. */
static inline FILE *start_table(const char *header)
{
    FILE *file = fopen("made.txt", "w");
    CHECK(file, "cannot write a table");
    fprintf(file, "%s\n", header);
    return file;
}

/* All rows, read with the settings in `loading`, which then go back to their defaults. */
static inline struct subset end_table(FILE *file)
{
    struct dataset *dataset = allocate(1, sizeof *dataset);
    fclose(file);
    *dataset = load_dataset((struct operands){(char *[]){"made.txt"}, 1}, &loading);
    loading = (struct load_config)DEFAULT_LOAD_CONFIG;
    return dataset_all(dataset);
}

static inline struct subset table_of(const char *text)
{
    return end_table(start_table(text));
}

static inline double input_of(struct subset rows, size_t i, size_t column)
{
    return dataset_value(rows.dataset, rows.rows[i], &rows.dataset->schema.columns[column]);
}

static inline struct train_request *new_request(void)
{
    struct train_request request = request_empty();
    return duplicate(&request, 1, sizeof request);
}

/* Row i is in fold i % folds. With 0 folds, no rows are held out. */
static inline struct plan folded_plan(const struct train_request *request, struct subset rows,
                                      size_t folds)
{
    struct plan plan = plan_start(request, rows);
    plan.long_tails = allocate(rows.dataset->schema.target_count, sizeof *plan.long_tails);
    plan.holdout.count = MAX(folds, 1);
    plan.holdout.folds = folds ? allocate(rows.count, sizeof *plan.holdout.folds) : NULL;
    for (size_t i = 0; i < rows.count && folds; i++)
        plan.holdout.folds[i] = i % folds;
    return plan;
}

/* The weight from a dense input to a neuron of the first layer. The bias follows the inputs. */
static inline float *weight_of(const struct network *network, size_t input, size_t neuron)
{
    return packed_at(&network->layers->weights, input, neuron);
}

static inline float *bias_of(const struct network *network, size_t neuron)
{
    return weight_of(network, network->layers->fan_in, neuron);
}

/* Adds a committee with a network for each fold. They have one layer, whose weights are 0, and they
 * scale neither inputs nor targets. */
static inline struct committee *add_lines(struct plan *plan)
{
    struct committee committee = {
        .encoder = encoder_fit(plan->holdout.rows, &(struct encoder_config){SCALE_NONE})};
    for (size_t t = 0; t < plan->model.schema.target_count; t++)
        committee_add_head(&committee, plan_head(plan, plan_loss(plan)));
    *plan_add(plan, committee, (struct architecture){0}, plan->holdout.count) =
        (struct train_config){0};
    struct committee *added = &plan->model.committees[plan->model.committee_count - 1];
    for (size_t t = 0; t < added->head_count && added->heads[t].link == LINK_IDENTITY; t++)
        added->heads[t].scaler = (struct scaler){.scale = 1};
    for (size_t i = 0; i < added->count; i++)
        memset(added->members[i].network.parameters, 0,
               added->members[i].network.size * sizeof(float));
    for (struct committee *each = plan->model.committees; each <= added; each++)
        for (size_t i = 0; i < each->count; i++)
            each->members[i].weight = 1;
    model_complete(&plan->model);
    return added;
}

/* In each network, this neuron gives slope * the first input + bias. */
static inline void set_lines(const struct committee *committee, size_t neuron, float slope,
                             float bias)
{
    for (size_t i = 0; i < committee->count; i++) {
        *weight_of(&committee->members[i].network, 0, neuron) = slope;
        *bias_of(&committee->members[i].network, neuron) = bias;
    }
}

#endif
