/* Plans the default model: which kinds of network a table gets, and on how many folds. */
#include "train/plan.h"

#include "base/memory.h"

#include <stdlib.h>

/* Work is counted in multiply-adds. At an effort of 1, a table gets the first DEFAULT_KINDS on
 * DEFAULT_FOLDS folds, or as much of that as these limits allow. */
#define MAX_WORK 9e11
#define MAX_WEIGHTS_IN_ALL 4e6

/* A number needs finer weights than a class. It gets this share of the lasso, and no dropout. */
#define NUMBER_LASSO 0.1

/* Averaging removes some of the noise that long training adds, so the best epoch for a mean of
 * networks is later than the best one for each. */
#define LATE_STOP 0.15

#define LONG_TAIL 1.0 /* the skewness from which a target has one */

enum {
    DEFAULT_FOLDS = 5,
    MAX_OF_A_KIND = 10, /* networks */
    MAX_KINDS = 200,
    TRIAL_ROWS = 1000, /* that are enough to tell which kinds help */
    MIN_BATCH = 24,
    MIN_EPOCHS = 8,
    MAX_EPOCHS = 700,
    PATIENCE_STEPS = 300,
    SPARSE_WEIGHTS = 1 << 17, /* in one network, if the sparse inputs can feed so few neurons */
};

/* Descent with a running mean of the weights, until the held-out rows stop gaining. */
static struct train_config averaged_config(const struct kind *kind, size_t rows)
{
    size_t batch = MAX(MIN(rows / 24, kind->batch), MIN_BATCH);
    size_t batches = divide_up(rows - rows / plan_min_folds(rows), batch);
    return (struct train_config){
        .decay = kind->decay,
        .dropout = kind->dropout,
        .lasso = kind->lasso * sqrt(1000 / (double)rows),
        .rate = kind->rate,
        .momentum = 0.9,
        .warm_up_steps = 30,
        .batch = batch,
        .epochs = MAX(MIN(divide_up(kind->steps, batches), MAX_EPOCHS), MIN_EPOCHS),
        .sparse_wait = kind->sparse_wait,
        .averaged = true,
        .patience = MAX(divide_up(PATIENCE_STEPS, batches), 2),
        .patience_growth = 0.3,
        .min_gain = 0.05,
        .start_counts = true,
    };
}

static struct train_config config_of(const struct kind *kind, const struct plan *plan,
                                     enum loss loss)
{
    struct train_config config = {
        .solver = SOLVER_RIDGE, .optimizer = OPTIMIZER_NONE, .epochs = 16, .patience = 2};
    if (kind_depth(kind)) {
        config = averaged_config(kind, plan->rows.count);
        config.judged_calibrated = loss == LOSS_CROSS_ENTROPY;
        config.objective.smoothing = loss == LOSS_CROSS_ENTROPY ? 0.01f : 0;
        config.tolerance = plan->held_folds > 2 ? LATE_STOP : 0;
        config.rounded = true;
        if (schema_task(&plan->model.schema) == TASK_REGRESS) {
            config.lasso *= NUMBER_LASSO;
            config.dropout = 0;
        }
    }
    config.objective.loss = loss;
    config.balance = plan->request->balance;
    config.calibrated = loss == LOSS_CROSS_ENTROPY;
    return config;
}

static struct architecture architecture_of(const struct kind *kind, const struct encoder *encoder)
{
    size_t width = kind->sparse_width;
    while (width > 4 && width * encoder->inputs.embeddings[SPARSE].inputs > SPARSE_WEIGHTS)
        width /= 2;
    return (struct architecture){.hidden = kind->hidden,
                                 .depth = kind_depth(kind),
                                 .act = kind->act ? activation_find(kind->act) : NULL,
                                 .steepness = 1,
                                 .first_gain = kind->gain,
                                 .later_gain = 6,
                                 .sparse_width = width};
}

/* Whether the target is never negative, and a few rows have much more than most. */
static bool has_long_tail(const struct plan *plan)
{
    struct column_stats stats = stats_of_target(plan->rows);
    double mean = stats_mean(&stats), deviation = stats_deviation(&stats), skewness = 0;
    for (size_t i = 0; i < plan->rows.count; i++) {
        double z = (plan->rows.dataset->targets[plan->rows.rows[i]] - mean) / deviation;
        skewness += z * z * z / (double)plan->rows.count;
    }
    return plan_is_nonnegative(plan) && skewness > LONG_TAIL;
}

static struct encoder fit_encoder(const struct kind *kind, struct subset rows, const bool *useful)
{
    size_t columns = rows.dataset->schema.count;
    bool *sparse = allocate(columns, sizeof *sparse);
    for (size_t i = 0; i < columns; i++) {
        bool is_number = rows.dataset->schema.columns[i].type == TYPE_NUMBER;
        sparse[i] =
            (kind->sparse == ALL && !is_number) || (kind->sparse != NONE && useful && useful[i]);
    }
    struct encoder_config config = {.method = kind->scale,
                                    .bins = plan_bins(rows, kind->bins),
                                    .lookups = true,
                                    .label_scale = kind->label_scale,
                                    .sparse = sparse};
    struct encoder encoder = encoder_fit(rows, &config);
    if (encoder_is_empty(&encoder)) {
        encoder_free(&encoder);
        config.sparse = NULL;
        encoder = encoder_fit(rows, &config);
    }
    free(sparse);
    return encoder;
}

struct encoder ensemble_full_encoder(struct subset rows)
{
    bool *all = allocate(rows.dataset->schema.count, sizeof *all);
    for (size_t i = 0; i < rows.dataset->schema.count; i++)
        all[i] = true;
    struct encoder encoder =
        fit_encoder(&(struct kind){.bins = 2, .sparse = ALL, .label_scale = 1}, rows, all);
    free(all);
    return encoder;
}

/* On a log scale, both losses still give the mean. The gamma loss weighs small targets as much as
 * large ones, but it cannot take 0. */
static void add_group(struct plan *plan, const struct kind *kind, const bool *useful, size_t count)
{
    double least = stats_of_target(plan->rows).low;
    enum loss loss = plan_loss(plan);
    if (kind->log_scale)
        loss = least > 0 ? LOSS_GAMMA : LOSS_POISSON;
    struct head head = head_for(&plan->model.schema, loss);
    head.floored = plan_is_nonnegative(plan);
    struct group group = plan_start_group(plan->rows, fit_encoder(kind, plan->rows, useful), head);
    *plan_add_group(plan, group, architecture_of(kind, &group.encoder), count) =
        config_of(kind, plan, loss);
}

/* What one network costs, as a share of the limits: the larger of its work and its weights. */
static double cost_of(const struct kind *kind, const struct plan *plan, const struct group *sample)
{
    enum {
        LOOKUP_COST = 3,
        ROW_COST = 2000,
        UPDATE_ROWS = 12,
        RIDGE_PASSES = 60,
        USUAL_EPOCHS = 100
    };
    const struct layer *inputs = &sample->encoder.inputs;
    const struct embedding *lookups = &inputs->embeddings[LOOKUPS],
                           *sparse = &inputs->embeddings[SPARSE];
    size_t depth = kind_depth(kind), outputs = round_up(sample->head.width, GEMM_PAD), later = 0;
    size_t width = depth ? *kind->hidden : outputs;
    size_t sparse_width =
        depth ? architecture_of(kind, &sample->encoder).sparse_width : sample->head.width;
    for (size_t i = 0; i < depth; i++)
        later += kind->hidden[i] * (i + 1 < depth ? kind->hidden[i + 1] : outputs);
    double updated = (double)(inputs->fan_in * width + later);
    double knots = (double)((lookups->inputs +
                             sample->encoder.scaled_count * plan_bins(plan->rows, kind->bins)) *
                            width);
    double row =
        2 * updated + (double)(later + ROW_COST +
                               LOOKUP_COST * (2 * lookups->per_row * width +
                                              4 * sparse->per_row * MAX(sparse_width, GEMM_PAD)));
    struct train_config config = averaged_config(kind, plan->rows.count);
    double passes = depth ? (double)MIN(config.epochs, USUAL_EPOCHS) : RIDGE_PASSES;
    double work = passes * (double)plan->rows.count *
                  (row + UPDATE_ROWS * (updated + knots) / (double)config.batch);
    return MAX(work / MAX_WORK,
               (updated + knots + (double)(sparse->inputs * sparse_width)) / MAX_WEIGHTS_IN_ALL);
}

/* A smaller budget first means fewer folds, and only then fewer kinds. Returns the folds. */
static size_t spend(struct plan *plan, const struct group *sample, double effort)
{
    double usual = 0, spent = 0;
    for (size_t i = 0; i < DEFAULT_KINDS; i++) {
        struct kind kind = kind_at(i, plan->rows.count, sample->head.width, 1);
        usual += cost_of(&kind, plan, sample);
    }
    double budget = effort * MIN(DEFAULT_FOLDS * usual, 1), afforded = budget / usual;
    double folds =
        afforded < DEFAULT_FOLDS ? afforded : DEFAULT_FOLDS * sqrt(sqrt(afforded / DEFAULT_FOLDS));
    size_t count = (size_t)MAX(MIN(folds + 0.25, MAX_OF_A_KIND), 1);
    size_t rows_in_fold = plan->rows.count / MAX(count, plan_min_folds(plan->rows.count));
    plan->trial_folds = MIN(divide_up(TRIAL_ROWS, rows_in_fold), count);
    /* Beyond the default's kinds, about half fail their trial. */
    double share = effort > 1 ? 0.5 : 1;
    double paid = (double)plan->trial_folds + share * (double)(count - plan->trial_folds);
    size_t least = sample->encoder.inputs.embeddings[SPARSE].inputs ? 2 : 1;
    size_t kinds = 0;
    /* A kind is added while the rest of the budget would pay for an average one. */
    while (kinds < least || (kinds < MAX_KINDS && spent + spent / (double)kinds <= budget))
        spent += paid * cost_of(&plan->kinds[kinds++], plan, sample);
    plan->kind_count = kinds;
    return count;
}

/* As many kinds as can have DEFAULT_FOLDS networks each. Returns the folds. */
static size_t share_out(struct plan *plan, size_t networks)
{
    plan->kind_count = MAX(MIN(networks / DEFAULT_FOLDS, DEFAULT_KINDS), 1);
    plan->kinds->sparse = plan->kind_count == 1 ? ALL : plan->kinds->sparse;
    return plan->trial_folds = networks / plan->kind_count;
}

static size_t networks_of(const struct plan *plan, size_t kind)
{
    size_t asked = (size_t)plan->request->ensemble;
    if (plan->request->ensemble == UNSET)
        return plan->held_folds;
    return asked / plan->kind_count + (kind < asked % plan->kind_count);
}

bool ensemble_plan(struct plan *plan)
{
    const struct train_request *request = plan->request;
    double effort = isnan(request->effort) ? 1 : request->effort;
    bool long_tail = request->loss == UNSET && has_long_tail(plan);
    struct group sample = plan_start_group(plan->rows, ensemble_full_encoder(plan->rows),
                                           head_for(&plan->model.schema, plan_loss(plan)));
    bool screens = sample.encoder.inputs.embeddings[SPARSE].inputs;
    plan->kinds = allocate(MAX_KINDS, sizeof *plan->kinds);
    for (size_t i = 0; i < MAX_KINDS; i++) {
        plan->kinds[i] = kind_at(i, plan->rows.count, sample.head.width, effort);
        plan->kinds[i].log_scale &= long_tail;
    }
    size_t folds = request->ensemble == UNSET ? spend(plan, &sample, effort)
                                              : share_out(plan, (size_t)request->ensemble);
    group_free(&sample);
    plan_hold_out_folds(plan, plan_min_folds(plan->rows.count), folds);
    plan->kind_count = plan->folds ? plan->kind_count : 0;
    if (!plan->folds)
        return false;

    /* The squared error of a long tail is that of its few largest rows, which say little. */
    plan->blending = long_tail ? &tweedie_deviance : &scorings[plan_loss(plan)];
    add_group(plan, plan->kinds, NULL, networks_of(plan, 0));
    if (!screens)
        ensemble_plan_rest(plan, NULL);
    return true;
}

void ensemble_plan_rest(struct plan *plan, const bool *useful)
{
    for (size_t i = plan->model.group_count; i < plan->kind_count; i++)
        add_group(plan, &plan->kinds[i], useful, networks_of(plan, i));
}

/* Perceptrons keep their own rule. */
void ensemble_plan_further(struct plan *plan)
{
    static const struct kind gentle = {.dropout = 0.1, .rate = 0.002, .batch = 256, .steps = 4000};
    size_t rows = plan->rows.count;
    for (struct train_config *config = plan->configs;
         config < plan->configs + plan->model.group_count; config++) {
        enum loss loss = config->objective.loss;
        if (config->solver != SOLVER_DESCENT)
            continue;
        *config = averaged_config(&gentle, rows);
        config->objective.loss = loss;
        config->balance = plan->request->balance;
    }
    if (rows >= PLAN_MIN_ROWS && plan->configs->solver == SOLVER_DESCENT)
        plan_hold_out_share(plan, 1 / (double)plan_min_folds(rows));
}

bool ensemble_plan_noise(struct plan *plan)
{
    static const struct kind noise = {.bins = 8,
                                      .sparse = ALL,
                                      .hidden = {16},
                                      .act = "relu",
                                      .sparse_width = 2,
                                      .label_scale = 1,
                                      .gain = 1,
                                      .decay = 0.1,
                                      .lasso = 0.5,
                                      .rate = 0.01,
                                      .batch = 256,
                                      .steps = 600};
    plan_hold_out_folds(plan, DEFAULT_FOLDS - 1, DEFAULT_FOLDS - 1);
    if (!plan->folds)
        return false;
    add_group(plan, &noise, NULL, plan->held_folds);
    model_complete(&plan->model);
    return true;
}
