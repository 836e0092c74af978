/* Each solver takes the steps that a calculation on paper gives, and stops where it should. */
#include "fit/fit.h"
#include "made.h"

struct run {
    struct plan plan;
    struct committee *committee;
    struct network *network;
    struct subset validation;
    struct train_log log;
};

static struct run start(struct subset rows, int loss)
{
    struct train_request *request = new_request();
    request->loss = loss;
    struct run run = {folded_plan(request, rows, 0), .validation = {rows.dataset}};
    run.committee = add_lines(&run.plan);
    run.network = &run.committee->members->network;
    return run;
}

static void solve(struct run *run, struct train_config config)
{
    struct subset rows = run->plan.holdout.rows;
    struct problem problem = {run->network, &config, 1, &run->log};
    EXPECT(fit(problem, run->committee, (struct split){rows, run->validation}, rows).status ==
           FIT_OK);
    EXPECT_EQUAL(run->log.done, 1);
}

/* The input is 0. The first 100 rows have the target 1000, and the other 100 have this one. */
static struct run start_far(double validated)
{
    FILE *file = start_table("x y");
    for (int i = 0; i < 200; i++)
        fprintf(file, "%d %g\n", i == 199, i < 100 ? 1000 : validated);
    loading.task = TASK_REGRESS;
    struct subset rows = end_table(file);
    struct run run = start(rows, LOSS_ABSOLUTE);
    run.plan.holdout.rows.count = 100;
    if (validated != 1000)
        run.validation = (struct subset){rows.dataset, rows.rows + 100, 100};
    return run;
}

/* Far from the target, the absolute loss has a slope of 1. So each step moves the bias by
 * its rate. */
static double bias_after(struct train_config config)
{
    struct run run = start_far(1000);
    solve(&run, config);
    return *bias_of(run.network, 0);
}

static void check_schedule(void)
{
    struct train_config config = {.optimizer = OPTIMIZER_SGD, .rate = 1, .batch = 100, .epochs = 4};
    const double rates[] = {1, 3 / 3.8, 2 / 3.8, 1 / 3.8}, later = 6 / 3.8;
    EXPECT_EQUAL(bias_after(config), 1 + later);
    config.warm_up_steps = 1;
    EXPECT_EQUAL(bias_after(config), 0.5 + later);
    config.warm_up_share = 0.5;
    EXPECT_EQUAL(bias_after(config), 0.25 + 0.5 + 3 / 3.8);

    config = (struct train_config){.rate = 1, .momentum = 0.9, .batch = 30, .epochs = 1};
    EXPECT_NEAR(bias_after(config), 1 + later, 1e-4); /* Adam, and four batches */

    /* After step n, the running mean moves 6 / (n + 6) of the way to the weights. */
    config = (struct train_config){.rate = 1, .batch = 100, .epochs = 4, .averaged = true};
    double bias = 0, mean = 0;
    for (size_t step = 1; step <= 4; step++) {
        bias += rates[step - 1];
        mean += (bias - mean) * 6 / ((double)step + 6);
    }
    EXPECT_NEAR(bias_after(config), mean, 1e-4);

    /* In a longer epoch it moves after every fourth step, and after the last. */
    config.batch = 20;
    config.epochs = 1;
    mean = (1 + 9 / 4.75) * 24 / 28;
    EXPECT_NEAR(bias_after(config), mean + (1 + 10 / 4.75 - mean) * 6 / 11, 1e-4);
}

/* The bias rises by 1 in each epoch, and so passes the validation rows' target. */
static void check_stop(double target, struct train_config config, long epochs, double bias)
{
    struct run run = start_far(target);
    config.optimizer = OPTIMIZER_SGD;
    config.rate = 1;
    config.batch = 100;
    config.epochs = 3000;
    solve(&run, config);
    EXPECT_EQUAL((double)run.log.epoch, (double)epochs);
    EXPECT_EQUAL(*bias_of(run.network, 0), bias);
}

static void check_stops(void)
{
    check_stop(10.1, (struct train_config){.patience = 3}, 13, 10);
    check_stop(10.1, (struct train_config){.patience = 3, .patience_growth = 0.5}, 18, 10);
    check_stop(10.1, (struct train_config){0}, 3000, 10);
    check_stop(-5, (struct train_config){.patience = 3}, 4, 1);
    check_stop(-5, (struct train_config){.patience = 3, .start_counts = true}, 3, 0);

    /* With 100 rows, a tolerance of 4 lets the loss rise by 40% of its least value, 6. */
    check_stop(-5, (struct train_config){.patience = 5, .tolerance = 4}, 6, 3);

    /* The loss falls by about 1% in each epoch. That is too slow if 4.5% are asked for in three. */
    check_stop(101, (struct train_config){.patience = 3, .min_gain = 0.45}, 4, 4);
    check_stop(101, (struct train_config){.patience = 3, .min_gain = 0.25}, 104, 101);
}

/* Sparse inputs that wait for half of the epochs still learn in the other half. */
static double sparse_weight_after(double wait, size_t epochs)
{
    FILE *file = start_table("x id y");
    for (int i = 0; i < 600; i++)
        fprintf(file, "%d i%d %d.5\n", i % 2, i % 150, 1000 + i);
    struct run run = start(end_table(file), LOSS_ABSOLUTE);
    solve(&run,
          (struct train_config){.rate = 1, .batch = 600, .epochs = epochs, .sparse_wait = wait});
    return *layer_embedding_row(run.network->layers, SPARSE, 0);
}

/* y = 2 x + 1, where x is -1 or 1. The input z is noise, or says a little about y. */
static struct subset line_table(int count, double z_weight)
{
    FILE *file = start_table("x z y");
    for (int i = 0; i < count; i++) {
        int x = i % 2 * 2 - 1, z = i / 2 % 2 * 2 - 1;
        fprintf(file, "%d %d %g\n", x, z, 2 * x + z_weight * z + 1);
    }
    loading.task = TASK_REGRESS;
    return end_table(file);
}

/* The penalty is 4,000 over the rows, and then a quarter of the one before. A weight keeps
 * 1 / (1 + penalty) of its size, and the bias keeps all. */
static void check_ridge(void)
{
    struct subset rows = line_table(2000, 0.2);
    struct train_config config = {.solver = SOLVER_RIDGE, .patience = 2};
    for (config.epochs = 1; config.epochs <= 3; config.epochs++) {
        struct run run = start(rows, UNSET);
        run.validation = rows;
        solve(&run, config);
        double kept = 1 / (1 + 8 / pow(4, (double)config.epochs));
        EXPECT_NEAR(*weight_of(run.network, 0, 0), 2 * kept, 0.01);
        EXPECT_NEAR(*weight_of(run.network, 1, 0), 0.2 * kept, 0.01);
        EXPECT_NEAR(*bias_of(run.network, 0), 1, 0.01);
    }

    /* Reweighted, the second penalty is divided by 0.01 + the weight's size against a typical
     * size. */
    struct run run = start(rows, UNSET);
    run.validation = rows;
    solve(&run, (struct train_config){
                    .solver = SOLVER_RIDGE, .patience = 2, .epochs = 2, .reweighted = true});
    double typical = (2 * 2 + 0.2 * 0.2) / 2.2;
    EXPECT_NEAR(*weight_of(run.network, 0, 0), 2 / (1 + 0.5 / (0.01 + 2 / typical)), 0.01);
    EXPECT_NEAR(*weight_of(run.network, 1, 0), 0.2 / (1 + 0.5 / (0.01 + 0.2 / typical)), 0.004);
    EXPECT_NEAR(*bias_of(run.network, 0), 1, 0.01);
}

static void check_ridge_stops(void)
{
    struct train_config config = {.solver = SOLVER_RIDGE, .patience = 2, .epochs = 16};
    struct subset rows = line_table(4000, 0);
    for (size_t i = 2000; i < rows.count; i++)
        rows.dataset->targets[i] = 1;
    struct run run = start(rows, UNSET);
    run.plan.holdout.rows.count = 2000;
    run.validation = (struct subset){rows.dataset, rows.rows + 2000, 2000};
    solve(&run, config);
    EXPECT(run.log.epoch == 3); /* the first penalty was the best */
    EXPECT_NEAR(*weight_of(run.network, 0, 0), 2 / 3.0, 0.01);

    run = start(rows, UNSET);
    run.validation = rows;
    config.patience = 100;
    solve(&run, config);
    EXPECT(run.log.epoch == 5); /* a lighter penalty no longer matters */
}

/* The weighted mean of 0 and 10. */
static void check_precisions(void)
{
    loading.task = TASK_REGRESS;
    struct subset rows = table_of("x y\n1 0\n1 10\n-1 0\n-1 10");
    struct run run = start(rows, UNSET);
    run.validation = rows;
    solve(&run, (struct train_config){
                    .solver = SOLVER_RIDGE, .epochs = 1, .precisions = (float[]){1, 3, 1, 3}});
    EXPECT_NEAR(*bias_of(run.network, 0), 7.5, 0.05);

    loading = (struct load_config){.target = "y,z", .task = TASK_REGRESS, .date_order = UNSET};
    rows = table_of("x y z\n1 0 0\n1 10 20\n-1 0 0\n-1 10 20");
    run = start(rows, UNSET);
    run.validation = rows;
    solve(&run, (struct train_config){.solver = SOLVER_RIDGE,
                                      .epochs = 1,
                                      .precisions = (float[]){1, 4, 3, 1, 1, 4, 3, 1}});
    EXPECT_NEAR(*bias_of(run.network, 0), 7.5, 0.1);
    EXPECT_NEAR(*bias_of(run.network, 1), 4, 0.1);
}

/* What an input that never helps loses of its small weight. */
static double lost_to_lasso(double lasso, double rate, size_t epochs)
{
    struct run run = start_far(1000);
    *weight_of(run.network, 0, 0) = 0.01f;
    solve(&run, (struct train_config){
                    .rate = rate, .batch = 10, .epochs = epochs, .averaged = true, .lasso = lasso});
    return 0.01f - *weight_of(run.network, 0, 0);
}

/* The lasso follows the rate, and its strength grows during the first 200 steps. */
static void check_lasso(void)
{
    double lost = lost_to_lasso(0.001, 0.001, 100);
    EXPECT(lost > 0 && lost_to_lasso(0, 0.001, 100) == 0);
    EXPECT_NEAR(lost_to_lasso(0.002, 0.0005, 100) / lost, 1, 0.01);
    EXPECT_NEAR(lost_to_lasso(0.01, 0.001, 20) / lost_to_lasso(0.01, 0.001, 10), 4, 0.4);
}

static void check_examples(void)
{
    loading.weight = "w";
    struct subset rows = table_of("x w y\n1 1 a\n2 3 a\n3 4 b\n4 9 NA");
    const float *plain = examples_weigh(rows, false);
    const double shares[] = {1 / 8.0, 3 / 8.0, 4 / 8.0, 0};
    for (size_t i = 0; i < 4; i++)
        EXPECT_EQUAL(plain[i], 3 * shares[i]);
    rows.dataset->weights[2] = 100;
    const float *balanced = examples_weigh(rows, true);
    for (size_t i = 0; i < 4; i++)
        EXPECT_EQUAL(balanced[i], 3 * shares[i]);

    struct run run = start(rows, UNSET);
    struct examples examples = examples_new(run.committee, rows, true);
    set_lines(run.committee, 1, 1, -1.5f);
    examples_forward(&examples, run.network);
    EXPECT_EQUAL(examples_error(&examples), 3 / 8.0);
}

/* A network with knots, lookups and sparse inputs, for rows that have all of them. */
static struct run start_mixed(size_t depth)
{
    FILE *file = start_table("x c id y");
    for (int i = 0; i < 600; i++) {
        double x = uniform();
        fprintf(file, "%g c%d i%d %g\n", x, i % 15, i % 150, fabs(x - 0.5));
    }
    struct run run = {folded_plan(new_request(), end_table(file), 0)};
    struct encoder_config config = {.method = SCALE_ROBUST, .bins = 8, .lookups = true};
    struct committee committee = {.encoder = encoder_fit(run.plan.holdout.rows, &config)};
    committee_add_head(&committee, plan_head(&run.plan, LOSS_SQUARED));
    plan_add(&run.plan, committee, (struct architecture){(size_t[]){16}, depth, activations, 1, 1},
             1);
    run.committee = run.plan.model.committees;
    run.network = &run.committee->members->network;
    run.validation = run.plan.holdout.rows;
    return run;
}

static double loss_of(const struct run *run, bool cached)
{
    struct examples examples = examples_new(run->committee, run->validation, false);
    if (cached)
        examples_cache(&examples, run->network);
    EXPECT(!examples.starts == !cached);
    examples_forward(&examples, run->network);
    return examples_loss(&examples, false);
}

static double size_of_lookups(const struct layer *layer)
{
    double sum = 0;
    for (size_t i = 0; i < layer->embeddings[LOOKUPS].inputs; i++)
        sum += fabsf(*layer_embedding_row(layer, LOOKUPS, i));
    return sum;
}

/* The scaled target has a variance of 1, so its mean has a loss of 1/2. Knots can draw its V. */
static void check_knots(void)
{
    struct run run = start_mixed(0);
    const struct layer *first = run.network->layers;
    EXPECT(*layer_embedding_row(first, LOOKUPS, first->runs->first + first->runs->pivot) == 0);
    memset(run.network->parameters, 0, run.network->size * sizeof(float));
    EXPECT_NEAR(loss_of(&run, false), 0.5, 0.01);
    solve(&run, (struct train_config){.solver = SOLVER_RIDGE, .epochs = 8, .patience = 8});
    EXPECT(loss_of(&run, false) < 0.02 && loss_of(&run, true) == loss_of(&run, false));

    run = start_mixed(1);
    run.validation.count = 0;
    double before = size_of_lookups(run.network->layers);
    solve(&run, (struct train_config){
                    .rate = 1e-4, .batch = 10, .epochs = 10, .averaged = true, .lasso = 100});
    EXPECT(size_of_lookups(run.network->layers) < before / 4 && run.network->layers->unit == 0);
    solve(&run, (struct train_config){.rate = 1e-4, .batch = 10, .epochs = 1, .rounded = true});
    EXPECT(run.network->layers->unit > 0);
    solve(&run, (struct train_config){.rate = 1e-4, .batch = 10, .epochs = 1});
    EXPECT(run.network->layers->unit == 0);
}

/* Which neurons drop out must change from step to step, or some would never learn. */
static void check_dropout(void)
{
    struct run run = start_mixed(1);
    run.plan.holdout.rows.count = 1;
    run.validation.count = 0;
    struct network before = network_copy(run.network);
    solve(&run, (struct train_config){.rate = 1e-3, .batch = 1, .epochs = 40, .dropout = 0.5});
    for (size_t n = 0; n < 16; n++)
        EXPECT(*bias_of(run.network, n) != *bias_of(&before, n));
}

static double largest(const struct layer *layer, size_t inputs)
{
    double size = 0;
    for (size_t n = 0; n < layer->width; n++)
        for (size_t i = 0; i < inputs; i++)
            size = MAX(size, fabsf(*packed_at(&layer->weights, i, n)));
    return size;
}

/* The first layer has 1 dense input and 15 lookups, and 16 of its sparse inputs count. */
static void check_first_weights(void)
{
    FILE *file = start_table("x c id y");
    for (int i = 0; i < 600; i++)
        fprintf(file, "%d c%d i%d y%d\n", i % 7, i % 15, i % 150, i % 5);
    struct plan plan = folded_plan(new_request(), end_table(file), 0);
    struct encoder_config config = {.method = SCALE_STANDARD, .lookups = true};
    struct committee committee = {.encoder = encoder_fit(plan.holdout.rows, &config)};
    committee_add_head(&committee, plan_head(&plan, LOSS_CROSS_ENTROPY));
    plan_add(&plan, committee,
             (struct architecture){(size_t[]){400, 100}, 2, activations, 1, 8, 4, 8}, 1);
    const struct layer *layers = model_first_network(&plan.model)->layers;
    EXPECT_NEAR(largest(layers, 2), sqrt(8 / 32.0), 0.01);
    EXPECT_NEAR(largest(layers + 1, 400), sqrt(4 / 400.0), 0.001);
    EXPECT_NEAR(largest(layers + 2, 100), sqrt(1 / 100.0), 0.003);
    EXPECT(*packed_at(&layers[2].weights, 100, 0) == 0 && *packed_at(&layers[1].weights, 400, 0));
    EXPECT(layers->embeddings[SPARSE].width == 8 && *layer_embedding_row(layers, SPARSE, 0) == 0);
    double low = 0, high = 0;
    for (size_t n = 0; n < 400; n++) {
        low = MIN(low, layer_embedding_row(layers, LOOKUPS, 2)[n]);
        high = MAX(high, layer_embedding_row(layers, LOOKUPS, 2)[n]);
    }
    EXPECT_NEAR(low, -0.5, 0.03);
    EXPECT_NEAR(high, 0.5, 0.03);
}

int main(int argc, char **argv)
{
    seed_dice(argc, argv);
    check_schedule();
    check_stops();
    EXPECT(sparse_weight_after(0.5, 1) == 0 && sparse_weight_after(0.5, 2) > 0);
    EXPECT(sparse_weight_after(0.9, 4) == 0 && sparse_weight_after(0, 1) > 0);
    check_ridge();
    check_ridge_stops();
    check_precisions();
    check_lasso();
    check_examples();
    check_knots();
    check_dropout();
    check_first_weights();
}
