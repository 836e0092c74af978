#include "train/recipe.h"

#include "base/memory.h"
#include "base/message.h"
#include "cli/options.h"

/* nn-train(1) states these rules, under Defaults. */
enum {
    DEFAULT_WIDTH = 128,
    NARROW = 32, /* hidden layers below this width have no neurons to spare */
    MANY_ROWS = 1000,
    ROWS_PER_BIN = 40,
    MAX_BINS = 512, /* in all columns together */
};

static void settle_real(double *setting, double usual)
{
    *setting = isnan(*setting) ? usual : *setting;
}

static void settle_integer(long *setting, double usual)
{
    *setting = *setting == UNSET ? (long)usual : *setting;
}

static double clamp(double x, double least, double most)
{
    return MAX(MIN(x, most), least);
}

static void check_regression(const struct recipe *recipe)
{
    static const char why[] = "needs classes, but the task is regression; see --task";
    if (recipe->output->shape == SHAPE_ROW || recipe->output->shape == SHAPE_DISCRETE)
        die_usage("--output %s %s", recipe->output->name, why);
    if (recipe->code != UNSET)
        die_usage("--code %s", why);
    if (recipe->balance)
        die_usage("--balance %s", why);
    if (recipe->loss == LOSS_CROSS_ENTROPY)
        die_usage("--loss cross-entropy %s", why);
}

static void settle_loss(struct recipe *recipe, bool classes)
{
    bool bounded = recipe->output->shape != SHAPE_OPEN;
    if (!classes)
        check_regression(recipe);
    if (recipe->loss == LOSS_CROSS_ENTROPY && !bounded)
        die_usage("--loss cross-entropy needs outputs that can be probabilities, not %s ones",
                  recipe->output->name);
    if (recipe->loss == UNSET)
        recipe->loss = classes && bounded ? LOSS_CROSS_ENTROPY : LOSS_SQUARED;
}

void recipe_plan_network(struct recipe *recipe, const struct examples *examples, size_t rows)
{
    static const size_t usual_hidden[] = {DEFAULT_WIDTH, DEFAULT_WIDTH};
    bool classes = examples_task(examples) == TASK_CLASSIFY;
    if (!recipe->output)
        recipe->output = activation_find(recipe->code == CODE_GLOBAL ? "sigmoid"
                                         : classes                   ? "softmax"
                                                                     : "linear");
    if (!recipe->hidden && !recipe_is_perceptron(recipe)) {
        recipe->hidden = usual_hidden;
        recipe->depth = COUNT(usual_hidden);
    }
    if (!recipe->act)
        recipe->act = activation_find("relu");
    settle_real(&recipe->steepness, 1);
    settle_loss(recipe, classes);

    if (recipe->scale == UNSET)
        recipe->scale = recipe->depth ? SCALE_ROBUST : SCALE_STANDARD;
    size_t columns = MAX(examples->inputs.width, 1);
    if (recipe->scale == SCALE_ROBUST && recipe->depth)
        recipe->bins = MIN(MIN(classes ? 16U : 32U, rows / ROWS_PER_BIN), MAX_BINS / columns);
}

void recipe_follow_model(struct recipe *recipe, const struct model *model)
{
    const struct network *network = &model->network;
    const struct layer *output = network_output(network);
    bool same = !recipe->hidden || recipe->depth + 1 == network->depth;
    for (const struct layer *layer = network->layers; layer <= output; layer++) {
        const struct activation *asked = layer == output ? recipe->output : recipe->act;
        if (layer->activation->shape == SHAPE_DISCRETE && network->depth > 1)
            die("--init: a network with hidden layers and discrete neurons cannot be trained");
        same = same && (!asked || asked == layer->activation) &&
               (!recipe->hidden || layer == output ||
                recipe->hidden[layer - network->layers] == layer->width) &&
               (isnan(recipe->steepness) || layer->activation->shape != SHAPE_SIGMOID ||
                (float)recipe->steepness == layer->steepness);
    }
    if (!same ||
        (recipe->code != UNSET && (recipe->code == CODE_GLOBAL) != (model->words != NULL)) ||
        (recipe->bits != UNSET && (size_t)recipe->bits != output->width))
        die_usage("--init goes on with the model's network, and the options describe another");
    recipe->depth = network->depth - 1;
    recipe->output = output->activation;
    if (recipe->loss == UNSET && model->words && output->width == 1 && !model->logistic)
        recipe->loss = LOSS_SQUARED;
    settle_loss(recipe, model_classes(model));
}

static void plan_perceptron(struct recipe *recipe, const struct model *model, double rows)
{
    settle_real(&recipe->rate, 1);
    settle_integer(&recipe->epochs,
                   clamp(2e9 / rows / (double)(model->network.weights + 400), 20, 10000));
    recipe->holdout = 0;
}

static size_t widest_hidden(const struct network *network)
{
    size_t widest = 0;
    for (size_t i = 0; i + 1 < network->depth; i++)
        widest = MAX(widest, network->layers[i].width);
    return widest;
}

/* The slope of a sigmoid is at most a quarter, so plain descent through one needs long steps. */
static double plain_rate(const struct recipe *recipe)
{
    bool flat = recipe->depth ? recipe->act && recipe->act->shape == SHAPE_SIGMOID &&
                                    recipe->act->function != ACT_TANH
                              : recipe->output->shape == SHAPE_SIGMOID;
    return recipe->optimizer == OPTIMIZER_SGD && flat ? 0.2 : 0.02;
}

/* Returns the steps. */
static double plan_epochs(struct recipe *recipe, const struct model *model, double rows, bool slow)
{
    bool hands_off = recipe->epochs == UNSET && recipe->patience == UNSET && isnan(recipe->holdout);
    bool holds = rows >= (model_classes(model) ? MANY_ROWS : 200) || recipe->patience != UNSET;
    settle_real(&recipe->holdout, holds && !recipe->validated ? 0.1 : 0);
    settle_integer(&recipe->batch, clamp(rows / 24, 32, 256));

    double batches = ceil(rows / (double)recipe->batch),
           work = rows * (double)model->network.weights;
    double least_steps = rows >= MANY_ROWS || slow ? 3000 : 300;
    settle_integer(&recipe->epochs, fmax(clamp(1.3e11 / work, 10, 60), least_steps / batches));
    recipe->further_epochs = hands_off && recipe->holdout > 0 ? recipe->epochs / 4 : 0;
    return batches * (double)recipe->epochs;
}

void recipe_plan_training(struct recipe *recipe, const struct model *model, size_t rows)
{
    if (recipe_is_perceptron(recipe)) {
        plan_perceptron(recipe, model, (double)rows);
        return;
    }
    size_t widest = widest_hidden(&model->network);
    bool classes = model_classes(model), narrow = widest < NARROW, few = rows < MANY_ROWS;
    bool plain = narrow || recipe->optimizer == OPTIMIZER_SGD;
    double steps = plan_epochs(recipe, model, (double)rows, plain);
    double rate = plain
                      ? plain_rate(recipe)
                      : (few ? 0.003 : 0.008) * DEFAULT_WIDTH / (double)MAX(widest, DEFAULT_WIDTH);

    settle_real(&recipe->rate, rate);
    settle_real(&recipe->momentum, 0.9);
    settle_real(&recipe->decay, plain ? 0 : fmin((classes ? 8 : 5) / (recipe->rate * steps), 1));
    settle_real(&recipe->dropout, narrow ? 0 : few ? 0.2 : classes ? 0.1 : 0.05);
    if (recipe->output->shape == SHAPE_ROW && recipe->loss == LOSS_CROSS_ENTROPY && !narrow)
        recipe->smoothing = 0.02;
}
