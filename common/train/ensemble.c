#include "train/ensemble.h"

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

static const struct recipe {
    enum scale_method scale;
    const char *act;
    size_t size; /* in `sizes` */
    double lasso;
} recipes[KIND_COUNT] = {
    [KIND_WIDE] = {.scale = SCALE_ROBUST, .act = "relu"},
    [KIND_SMOOTH] = {.scale = SCALE_STANDARD, .act = "silu", .size = 1},
    [KIND_SELECTIVE] = {.scale = SCALE_ROBUST, .act = "relu", .size = 1, .lasso = 0.3},
    [KIND_LINEAR] = {.scale = SCALE_STANDARD, .act = "linear"},
};

size_t ensemble_min_folds(size_t rows)
{
    return rows < 20000 ? FOLDS : 2 * FOLDS;
}

/* Descent with a running mean of the weights, until the held-out rows stop gaining. */
static void plan_averaged(struct train_config *config, size_t rows, double rate)
{
    config->averaged = true;
    config->rate = rate;
    config->momentum = 0.9;
    config->batch = (long)MAX(MIN(rows / 16, 256), 32);
    size_t batches = divide_up(rows - rows / ensemble_min_folds(rows), (size_t)config->batch);
    config->epochs = (long)MAX(divide_up(MAX_STEPS, batches), MIN_EPOCHS);
    config->patience = (long)MAX(divide_up(PATIENCE_STEPS, batches), 4);
}

struct train_config ensemble_plan_member(enum ensemble_kind kind, struct subset rows,
                                         const struct train_config *asked)
{
    struct train_config config = *asked;
    config.scale = (int)recipes[kind].scale;
    config.act = activation_find(recipes[kind].act);
    config_plan_network(&config, rows);
    config.centred = 0.5f;
    return config;
}

void ensemble_plan_training(struct train_config *config, enum ensemble_kind kind,
                            const struct member *member, size_t rows)
{
    bool classes = member->head.classes.count;
    size_t size = MAX(recipes[kind].size, rows < FEW_ROWS);
    while (size + 1 < COUNT(sizes) && *sizes[size] * member->encoder->sparse_width > TABLE_WEIGHTS)
        size++;
    if (kind == KIND_LINEAR) {
        config->depth = 0;
        config->solver = SOLVER_RIDGE;
        config->dropout = 0;
        config->epochs = 16;
        config->patience = 2;
        return;
    }
    config->hidden = sizes[size];
    config->depth = COUNT(*sizes);
    plan_averaged(config, rows, size == 0 ? 0.004 : 0.006);
    config->decay = 0.1;
    config->lasso = recipes[kind].lasso * sqrt(1000 / (double)rows);
    config->dropout = classes ? 0.1 : 0;
    config->smoothing = classes ? 0.01 : 0;
}

/* As many kinds as can have five networks each. */
static struct ensemble_size share_out(size_t networks)
{
    size_t kinds = MAX(MIN(networks / FOLDS, KIND_COUNT), 1);
    struct ensemble_size size = {.folds = networks / kinds};
    for (size_t kind = 0; kind < kinds; kind++)
        size.counts[kind] = size.folds + (kind < networks % kinds);
    return size;
}

struct ensemble_size ensemble_size(const struct member *first, size_t rows,
                                   const struct train_config *asked)
{
    if (asked->ensemble != UNSET)
        return share_out((size_t)asked->ensemble);
    double work = (double)rows * fmax((double)network_work(&first->network), MIN_ROW_WORK);
    size_t room = MIN((size_t)(WORK_IN_ALL / work), MODEL_WEIGHTS / first->network.weights);
    if (work <= WORK_OF_ALL_KINDS && first->network.weights * 2 * FOLDS <= MODEL_WEIGHTS)
        return share_out((size_t)KIND_COUNT * FOLDS);
    struct ensemble_size size = share_out(MAX(MIN(room, FOLDS), 1));
    if (size.folds > 1 || first->encoder->sparse_width)
        size.counts[KIND_LINEAR] = size.folds;
    return size;
}

void ensemble_plan_alone(struct train_config *config)
{
    static const size_t wider[] = {256, 128};
    if (config->hidden == sizes[0])
        config->hidden = wider;
}

void ensemble_plan_further(struct train_config *config, size_t rows)
{
    plan_averaged(config, rows, 0.002);
    config->decay = 0;
    config->dropout = 0.1;
}

struct train_config ensemble_plan_noise(const struct member *noise, size_t rows,
                                        const struct train_config *asked)
{
    static const size_t hidden[] = {16};
    struct train_config config = {
        .hidden = hidden,
        .depth = *hidden * noise->encoder->sparse_width <= TABLE_WEIGHTS,
        .act = activation_find("relu"),
        .output = noise->head.activation,
        .loss = LOSS_SQUARED,
        .decay = 0.1,
        .seed = asked->seed,
        .threads = 1,
    };
    plan_averaged(&config, rows, 0.005);
    config.epochs = (long)divide_up((size_t)config.epochs, 4);
    return config;
}
