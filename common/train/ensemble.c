/* Plans the default model: which networks a table gets. */
#include "train/plan.h"

#include "base/memory.h"

/* Work is rows times the weights that a row meets, in the first kind of network. */
#define MIN_ROW_WORK 1e4 /* however narrow that is, the row must be encoded and scored */
#define WORK_OF_ALL_KINDS 2e9
#define WORK_IN_ALL 1.2e10

enum {
    FOLDS = 5,
    FEW_ROWS = 400,   /* too few for a wide network to gain */
    MAX_STEPS = 4000, /* unless that is under the least epochs */
    MIN_EPOCHS = 8,
    PATIENCE_STEPS = 120,
    TABLE_WEIGHTS = 1 << 17, /* for sparse inputs, in one network, if it can be that narrow */
    MODEL_WEIGHTS = 1 << 22,
};

/* A first layer takes the next sizes while its sparse inputs would have too many weights. */
static const size_t sizes[][2] = {{128, 128}, {64, 64}, {32, 64}, {16, 64}, {8, 64}};

static const struct kind {
    enum scale_method scale;
    const char *act; /* NULL for a linear model */
    size_t size;     /* in `sizes` */
    double lasso;
} kinds[] = {
    {.scale = SCALE_ROBUST, .act = "relu"},
    {.scale = SCALE_STANDARD, .act = "silu", .size = 1},
    {.scale = SCALE_ROBUST, .act = "relu", .size = 1, .lasso = 0.3},
    {.scale = SCALE_STANDARD},
};

/* Descent with a running mean of the weights, until the held-out rows stop gaining. */
static struct train_config averaged_config(size_t rows, double rate)
{
    size_t batch = MAX(MIN(rows / 16, 256), 32);
    size_t batches = divide_up(rows - rows / plan_min_folds(rows), batch);
    return (struct train_config){.decay = 0.1,
                                 .rate = rate,
                                 .momentum = 0.9,
                                 .warm_up_steps = 30,
                                 .batch = batch,
                                 .epochs = MAX(divide_up(MAX_STEPS, batches), MIN_EPOCHS),
                                 .averaged = true,
                                 .patience = MAX(divide_up(PATIENCE_STEPS, batches), 4),
                                 .patience_growth = 0.3,
                                 .start_counts = true};
}

static struct group start_group(const struct plan *plan, const struct kind *kind)
{
    struct encoder_config inputs = {kind->scale, kind->act ? plan_bins(plan->rows) : 0, true};
    struct head head = head_for(&plan->model.schema, plan_loss(plan));
    head.floored = head.kind == &regression_head && stats_of_target(plan->rows).low >= 0;
    return plan_start_group(plan->rows, inputs, head);
}

static struct architecture architecture_of(const struct kind *kind, const struct group *group,
                                           size_t rows)
{
    size_t size = MAX(kind->size, rows < FEW_ROWS);
    while (size + 1 < COUNT(sizes) &&
           *sizes[size] * group->encoder.inputs.embeddings[SPARSE].inputs > TABLE_WEIGHTS)
        size++;
    if (!kind->act)
        return (struct architecture){0};
    return (struct architecture){sizes[size], COUNT(*sizes), activation_find(kind->act), 1};
}

static void add_kind(struct plan *plan, const struct kind *kind, struct group group, size_t count,
                     bool alone)
{
    static const size_t wider[] = {256, 128};
    size_t rows = plan->rows.count;
    bool classes = plan_loss(plan) == LOSS_CROSS_ENTROPY;
    struct architecture architecture = architecture_of(kind, &group, rows);
    bool widest = architecture.hidden == sizes[0];
    struct train_config config = {
        .solver = SOLVER_RIDGE, .optimizer = OPTIMIZER_NONE, .epochs = 16, .patience = 2};
    if (kind->act) {
        config = averaged_config(rows, widest ? 0.004 : 0.006);
        config.lasso = kind->lasso * sqrt(1000 / (double)rows);
        config.dropout = classes ? 0.1 : 0;
        config.objective.smoothing = classes ? 0.01f : 0;
        config.judged_calibrated = classes;
    }
    config.objective.loss = plan_loss(plan);
    config.balance = plan->request->balance;
    config.calibrated = classes;
    architecture.hidden = alone && widest ? wider : architecture.hidden;
    *plan_add_group(plan, group, architecture, count) = config;
}

/* As many kinds as can have five networks each. Returns the least count above 0. */
static size_t share_out(size_t networks, size_t *counts)
{
    size_t used = MAX(MIN(networks / FOLDS, COUNT(kinds)), 1);
    for (size_t kind = 0; kind < used; kind++)
        counts[kind] = networks / used + (kind < networks % used);
    return networks / used;
}

static size_t afford(const struct plan *plan, const struct group *first, size_t *counts)
{
    size_t rows = plan->rows.count;
    struct network network =
        plan_network(&first->encoder, &first->head, architecture_of(kinds, first, rows), 0);
    double work = (double)rows * fmax((double)network_work(&network), MIN_ROW_WORK);
    size_t weights = network.weights,
           room = MIN((size_t)(WORK_IN_ALL / work), MODEL_WEIGHTS / weights);
    network_free(&network);
    if (work <= WORK_OF_ALL_KINDS && weights * 2 * FOLDS <= MODEL_WEIGHTS)
        return share_out(COUNT(kinds) * FOLDS, counts);
    size_t folds = share_out(MAX(MIN(room, FOLDS), 1), counts);
    if (folds > 1 || first->encoder.inputs.embeddings[SPARSE].inputs)
        counts[COUNT(kinds) - 1] = folds;
    return folds;
}

bool ensemble_plan(struct plan *plan)
{
    long asked = plan->request->ensemble;
    struct group first = start_group(plan, kinds);
    size_t counts[COUNT(kinds)] = {0};
    size_t folds = asked == UNSET ? afford(plan, &first, counts) : share_out((size_t)asked, counts);
    plan_hold_out_folds(plan, plan_min_folds(plan->rows.count), folds);
    if (!plan->folds) {
        group_free(&first);
        return false;
    }
    add_kind(plan, kinds, first, counts[0],
             folds == 1 && asked == UNSET && !first.encoder.inputs.embeddings[SPARSE].inputs);
    for (size_t kind = 1; kind < COUNT(kinds); kind++)
        if (counts[kind])
            add_kind(plan, &kinds[kind], start_group(plan, &kinds[kind]), counts[kind], false);
    plan->blended = plan->model.group_count > 1;
    return true;
}

/* Perceptrons keep their own rule. */
void ensemble_plan_further(struct plan *plan)
{
    size_t rows = plan->rows.count;
    for (struct train_config *config = plan->configs;
         config < plan->configs + plan->model.group_count; config++) {
        enum loss loss = config->objective.loss;
        if (config->solver != SOLVER_DESCENT)
            continue;
        *config = averaged_config(rows, 0.002);
        config->objective.loss = loss;
        config->balance = plan->request->balance;
        config->decay = 0;
        config->dropout = 0.1;
    }
    if (rows >= PLAN_MIN_ROWS && plan->configs->solver == SOLVER_DESCENT)
        plan_hold_out_share(plan, 1 / (double)plan_min_folds(rows));
}

bool ensemble_plan_noise(struct plan *plan)
{
    static const size_t hidden[] = {16};
    plan_hold_out_folds(plan, FOLDS, FOLDS);
    if (!plan->folds)
        return false;
    struct train_config config = averaged_config(plan->rows.count, 0.005);
    config.objective.loss = plan_loss(plan);
    config.epochs = divide_up(config.epochs, 4);
    *plan_add_group(plan, start_group(plan, kinds),
                    (struct architecture){hidden, 1, activation_find("relu"), 1, 2},
                    plan->held_folds) = config;
    model_complete(&plan->model);
    return true;
}
