#include "train/config.h"

#include "base/memory.h"
#include "base/message.h"
#include "cli/options.h"

/* nn-train(1) states these rules, under Defaults. */
enum {
    DEFAULT_WIDTH = 128,
    NARROW = 32, /* hidden layers below this width have no neurons to spare */
    MANY_ROWS = 1000,
    MAX_HELD_OUT = 10000, /* rows */
    ROWS_PER_BIN = 40,
    MAX_BINS = 512, /* in all columns together */
};

static void default_real(double *setting, double value)
{
    *setting = isnan(*setting) ? value : *setting;
}

static void default_integer(long *setting, double value)
{
    *setting = *setting == UNSET ? (long)value : *setting;
}

static double clamp(double x, double min, double max)
{
    return MAX(MIN(x, max), min);
}

static void check_regression(const struct train_config *config)
{
    static const char why[] = "needs classes, but the task is regression; see --task";
    if (config->output->shape == SHAPE_ROW || config->output->shape == SHAPE_DISCRETE)
        die_usage("--output %s %s", config->output->name, why);
    if (config->code != UNSET)
        die_usage("--code %s", why);
    if (config->balance)
        die_usage("--balance %s", why);
    if (config->loss == LOSS_CROSS_ENTROPY)
        die_usage("--loss cross-entropy %s", why);
}

static void choose_loss(struct train_config *config, bool classes)
{
    bool bounded = config->output->shape != SHAPE_OPEN;
    if (!classes)
        check_regression(config);
    if (config->loss == LOSS_CROSS_ENTROPY && !bounded)
        die_usage("--loss cross-entropy needs outputs that can be probabilities, not %s ones",
                  config->output->name);
    if (config->loss == UNSET)
        config->loss = classes && bounded ? LOSS_CROSS_ENTROPY : LOSS_SQUARED;
}

bool config_is_logistic(const struct train_config *config, const struct head *head)
{
    return head->codebook && head->width == 1 && head->activation->shape == SHAPE_SIGMOID &&
           config->loss == LOSS_CROSS_ENTROPY;
}

void config_plan_network(struct train_config *config, struct subset rows)
{
    static const size_t default_hidden[] = {DEFAULT_WIDTH, DEFAULT_WIDTH};
    bool classes = schema_task(&rows.dataset->schema) == TASK_CLASSIFY;
    if (!config->output)
        config->output = activation_find(config->code == CODE_GLOBAL ? "sigmoid"
                                         : classes                   ? "softmax"
                                                                     : "linear");
    if (!config->hidden && config->solver != SOLVER_PERCEPTRON) {
        config->hidden = default_hidden;
        config->depth = COUNT(default_hidden);
    }
    if (!config->act)
        config->act = activation_find("relu");
    default_real(&config->steepness, 1);
    choose_loss(config, classes);

    if (config->scale == UNSET)
        config->scale = config->depth ? SCALE_ROBUST : SCALE_STANDARD;
    size_t columns = MAX(rows.dataset->inputs.width, 1);
    if (config->scale == SCALE_ROBUST && config->depth)
        config->bins = MIN(MIN(classes ? 16U : 32U, rows.count / ROWS_PER_BIN), MAX_BINS / columns);
}

void config_follow_member(struct train_config *config, const struct member *member)
{
    const struct network *network = &member->network;
    const struct layer *output = network_output(network);
    bool same = !config->hidden || config->depth + 1 == network->depth;
    for (const struct layer *layer = network->layers; layer <= output; layer++) {
        const struct activation *asked = layer == output ? config->output : config->act;
        if (layer->activation->shape == SHAPE_DISCRETE && network->depth > 1)
            die("--init: a network with hidden layers and discrete neurons cannot be trained");
        same = same && (!asked || asked == layer->activation) &&
               (!config->hidden || layer == output ||
                config->hidden[layer - network->layers] == layer->width) &&
               (isnan(config->steepness) || layer->activation->shape != SHAPE_SIGMOID ||
                (float)config->steepness == layer->steepness);
    }
    if (!same ||
        (config->code != UNSET &&
         (config->code == CODE_GLOBAL) != (member->head.codebook != NULL)) ||
        (config->bits != UNSET && (size_t)config->bits != output->width))
        die_usage("--init goes on with the model's network, and the options describe another");
    config->depth = network->depth - 1;
    config->output = output->activation;
    config->solver = config->output->shape == SHAPE_DISCRETE ? SOLVER_PERCEPTRON : SOLVER_DESCENT;
    if (config->loss == UNSET && member->head.codebook && output->width == 1 &&
        !member->head.logistic)
        config->loss = LOSS_SQUARED;
    choose_loss(config, member->head.classes.count);
}

static void plan_perceptron(struct train_config *config, const struct member *member, double rows)
{
    default_real(&config->rate, 1);
    default_integer(&config->epochs,
                    clamp(2e9 / rows / (double)(member->network.weights + 400), 20, 10000));
    config->holdout = 0;
}

static size_t widest_hidden(const struct network *network)
{
    size_t widest = 0;
    for (size_t i = 0; i + 1 < network->depth; i++)
        widest = MAX(widest, network->layers[i].width);
    return widest;
}

/* Such a layer has weights enough to learn its rows by heart, unless its steps are short and few.
 */
static bool is_sparse_linear(const struct network *network)
{
    return network->depth == 1 && network->weights > 100 * network_work(network);
}

/* The slope of a sigmoid is at most a quarter, so plain descent through one needs long steps. */
static double plain_rate(const struct train_config *config, const struct network *network)
{
    if (config->optimizer != OPTIMIZER_SGD && is_sparse_linear(network))
        return 0.005;
    bool flat = config->depth ? config->act && config->act->shape == SHAPE_SIGMOID &&
                                    config->act->function != ACT_TANH
                              : config->output->shape == SHAPE_SIGMOID;
    return config->optimizer == OPTIMIZER_SGD && flat ? 0.2 : 0.02;
}

/* Returns the steps. */
static double plan_epochs(struct train_config *config, const struct member *member, double rows,
                          bool slow)
{
    bool holds =
        rows >= (member->head.classes.count ? MANY_ROWS : 200) || config->patience != UNSET;
    default_real(&config->holdout,
                 holds && !config->validated ? fmin(0.1, MAX_HELD_OUT / rows) : 0);
    default_integer(&config->batch, clamp(rows / 24, 32, 256));

    double batches = ceil(rows / (double)config->batch),
           work = rows * (double)member->network.weights;
    double min_steps = rows >= MANY_ROWS || slow ? 3000 : 300;
    double epochs = is_sparse_linear(&member->network) ? 2 : clamp(1.3e11 / work, 10, 60);
    default_integer(&config->epochs, fmax(epochs, min_steps / batches));
    return batches * (double)config->epochs;
}

void config_plan_training(struct train_config *config, const struct member *member, size_t rows)
{
    if (config->solver == SOLVER_PERCEPTRON) {
        plan_perceptron(config, member, (double)rows);
        return;
    }
    size_t widest = widest_hidden(&member->network);
    bool classes = member->head.classes.count, narrow = widest < NARROW, few = rows < MANY_ROWS;
    bool plain = narrow || config->optimizer == OPTIMIZER_SGD;
    double steps = plan_epochs(config, member, (double)rows, plain);
    double rate = plain
                      ? plain_rate(config, &member->network)
                      : (few ? 0.003 : 0.008) * DEFAULT_WIDTH / (double)MAX(widest, DEFAULT_WIDTH);

    default_real(&config->rate, rate);
    default_real(&config->momentum, 0.9);
    default_real(&config->decay, plain ? 0 : fmin((classes ? 8 : 5) / (config->rate * steps), 1));
    default_real(&config->dropout, narrow ? 0 : few ? 0.2 : classes ? 0.1 : 0.05);
    if (config->output->shape == SHAPE_ROW && config->loss == LOSS_CROSS_ENTROPY && !narrow)
        config->smoothing = 0.02;
}
