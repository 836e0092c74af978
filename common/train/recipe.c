#include "train/recipe.h"

#include "base/memory.h"
#include "base/message.h"
#include "cli/options.h"

#include <stdlib.h>
double T(const char *n, double d);
double T(const char *n, double d) { return getenv(n) ? atof(getenv(n)) : d; }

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
    static size_t usual_hidden[3];
    usual_hidden[0] = T("H1", 128), usual_hidden[1] = T("H2", 128), usual_hidden[2] = T("H3", 0);
    bool classes = examples_task(examples) == TASK_CLASSIFY;
    if (!recipe->output)
        recipe->output = activation_find(recipe->code == CODE_GLOBAL ? "sigmoid"
                                         : classes                   ? "softmax"
                                                                     : "linear");
    if (!recipe->hidden && !recipe_is_perceptron(recipe)) {
        recipe->hidden = usual_hidden;
        recipe->depth = usual_hidden[2] ? 3 : 2;
    }
    if (!recipe->act)
        recipe->act = activation_find("relu");
    settle_real(&recipe->steepness, 1);
    settle_loss(recipe, classes);

    if (recipe->scale == UNSET)
        recipe->scale = recipe->depth ? SCALE_ROBUST : SCALE_STANDARD;
    size_t columns = MAX(examples->inputs.width, 1);
    if (recipe->scale == SCALE_ROBUST && recipe->depth)
        recipe->bins = MIN(MIN(T(classes ? "BINS" : "RBINS", 16), rows / T("BINROWS", 100)), T("BINCOLS", 512) / columns);
    if (T("BINCELL", 0)) recipe->bins = MIN(recipe->bins, rows / columns / T("BINCELL", 0));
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
    if (!same || (recipe->code != UNSET && (recipe->code == CODE_GLOBAL) != (model->words != NULL)) ||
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
    settle_integer(&recipe->epochs, clamp(2e9 / rows / (double)(model->network.weights + 400), 20, 10000));
    recipe->holdout = 0;
}

void recipe_plan_training(struct recipe *recipe, const struct model *model, size_t count)
{
    double rows = (double)count;
    bool classes = model_classes(model), adam = recipe->optimizer != OPTIMIZER_SGD;
    if (recipe_is_perceptron(recipe)) {
        plan_perceptron(recipe, model, rows);
        return;
    }
    settle_real(&recipe->holdout, !recipe->validated && (rows >= T("HOLDROWS", 1000) || recipe->patience != UNSET) ? T("HOLD", 0.1) : 0);
    settle_integer(&recipe->batch, clamp(rows / T("BDIV", 24), T("BMIN", 32), T("BMAX", 256)));
    double steps = ceil(rows / (double)recipe->batch);
    double work = rows * (double)model->network.weights;
    settle_integer(&recipe->epochs, MAX(clamp(T("WORK", 1.5e11) / work, 10, T("EPOCHS", 60)), (rows >= 1000 ? T("STEPS", 3000) : T("SSTEPS", 300)) / steps));
    settle_real(&recipe->rate, adam ? T("RATE", 0.01) : 0.02);
    settle_real(&recipe->momentum, 0.9);
    settle_real(&recipe->decay, adam && recipe->depth ? T(classes ? "DECAY" : "RDECAY", 0.15) : 0);
    settle_real(&recipe->dropout, T(classes ? "DROP" : "RDROP", 0.1));
    if (recipe->output->shape == SHAPE_ROW && recipe->loss == LOSS_CROSS_ENTROPY && recipe->depth) {
        recipe->smoothing = T("SMOOTH", 0.02);
        recipe->calibrate = T("CAL", 1);
    }
}
