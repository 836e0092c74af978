#include "train/settings.h"

#include "base/memory.h"
#include "base/message.h"

#include <string.h>

static const char *hidden, *act, *output;

static struct recipe asked = {
    .scale = UNSET,
    .steepness = NAN,
    .code = UNSET,
    .loss = UNSET,
    .bits = UNSET,
    .optimizer = UNSET,
    .rate = NAN,
    .momentum = NAN,
    .decay = NAN,
    .dropout = NAN,
    .holdout = NAN,
    .batch = UNSET,
    .epochs = UNSET,
    .patience = UNSET,
    .seed = 1,
};

const struct option train_network_options[] = {
    {"scale", 0, "robust|standard|none", "of quantities (default robust; standard for one layer)",
     .choice = &asked.scale},
    {"hidden", 0, "N,N,...", "the hidden layers' sizes, or 0 (default 128,128)", .text = &hidden},
    {"act", 0, "NAME", "their activation (default relu)", .text = &act},
    {"output", 0, "NAME", "the outputs' activation (default softmax, or linear)", .text = &output},
    {"steepness", 0, "L", "of the sigmoid-shaped functions (default 1)", .real = &asked.steepness,
     .min = 1e-30, .max = 1e30},
    {"code", 0, "local|global", "a neuron for each class (the default), or for each bit",
     .choice = &asked.code},
    {"bits", 0, "N", "of a global code (default: the fewest)", .integer = &asked.bits, .min = 1,
     .max = MAX_CLASSES},
    {"loss", 0, "cross-entropy|squared|absolute|huber", "(default: to suit the output)",
     .choice = &asked.loss},
    {0},
};

const struct option train_fit_options[] = {
    {"optimizer", 0, "adam|sgd", "(default adam)", .choice = &asked.optimizer},
    {"rate", 0, "R", "the highest learning rate (default: by the network)", .real = &asked.rate,
     .max = INFINITY, .above = true},
    {"momentum", 0, "M", "the share of a step that carries on (default 0.9)",
     .real = &asked.momentum, .max = 1, .below = true},
    {"decay", 0, "D", "weight decay, times the rate (default: by the network)",
     .real = &asked.decay, .max = INFINITY},
    {"dropout", 0, "P", "the share of hidden neurons left out (default: by the network)",
     .real = &asked.dropout, .max = 1, .below = true},
    {"batch", 0, "N", "rows in a step (default: by the rows)", .integer = &asked.batch, .min = 1,
     .max = INFINITY},
    {"epochs", 0, "N", "passes over the rows (default: by the rows)", .integer = &asked.epochs,
     .min = 1, .max = INFINITY},
    {"balance", 0, NULL, "give each class the same total weight", .flag = &asked.balance},
    {"holdout", 0, "FRACTION", "rows kept to pick the best epoch (default: by the rows)",
     .real = &asked.holdout, .max = 1, .below = true},
    {"patience", 0, "N", "stop after N epochs that are not the best", .integer = &asked.patience,
     .min = 1, .max = INFINITY},
    {"seed", 0, "N", "for the weights, the order and the holdout", .integer = &asked.seed,
     .max = INFINITY},
    {0},
};

static bool suits_hidden(const struct activation *activation)
{
    return activation->shape == SHAPE_OPEN || activation->shape == SHAPE_SIGMOID;
}

static bool suits_output(const struct activation *activation)
{
    return activation->function == ACT_LINEAR ||
           (activation->shape != SHAPE_OPEN && activation->function != ACT_LOG_SOFTMAX);
}

static void read_hidden(void)
{
    struct list list = options_list(hidden);
    size_t *sizes = allocate(list.count, sizeof *sizes);
    asked.hidden = sizes;
    asked.depth = strcmp(hidden, "0") ? list.count : 0;
    for (size_t i = 0; i < asked.depth; i++) {
        double size = options_number("hidden", list.at[i]);
        if (size < 1 || size != floor(size))
            die_usage("--hidden takes whole numbers from 1, or 0 alone, not \"%s\"", list.at[i]);
        if (size * (i ? (double)sizes[i - 1] : 1) >= (double)MAX_WEIGHTS)
            die_usage("--hidden %s passes the limit of 2^28 weights", hidden);
        sizes[i] = (size_t)size;
    }
    options_free_list(&list);
}

static void check_perceptron(void)
{
    const struct {
        bool given;
        const char *name;
    } foreign[] = {
        {asked.depth > 0, "--hidden"},           {act, "--act"},
        {asked.loss != UNSET, "--loss"},         {asked.optimizer != UNSET, "--optimizer"},
        {!isnan(asked.momentum), "--momentum"},  {asked.decay > 0, "--decay"},
        {asked.dropout > 0, "--dropout"},        {asked.batch > 1, "--batch"},
        {asked.holdout > 0, "--holdout"},        {asked.validated, "--validate"},
        {asked.patience != UNSET, "--patience"},
    };
    for (size_t i = 0; i < COUNT(foreign); i++)
        if (foreign[i].given)
            die_usage(
                "%s does not suit --output %s: discrete perceptrons have no derivative, so "
                "they are one layer that learns by the perceptron rule, row by row, on all rows",
                foreign[i].name, output);
}

static bool is_sigmoid(const struct activation *activation)
{
    return activation && activation->shape == SHAPE_SIGMOID;
}

struct recipe train_asked_recipe(bool validated, bool from_model)
{
    asked.validated = validated;
    asked.act = act ? activation_choose("--act", act, suits_hidden) : NULL;
    asked.output = output ? activation_choose("--output", output, suits_output) : NULL;
    if (hidden)
        read_hidden();
    if (recipe_is_perceptron(&asked))
        check_perceptron();
    if (hidden && !asked.depth && (act || asked.dropout > 0))
        die_usage("%s is for hidden layers, and --hidden 0 has none; see --output",
                  act ? "--act" : "--dropout");
    if (asked.code == CODE_GLOBAL && asked.output && asked.output->shape == SHAPE_ROW)
        die_usage("--code global needs independent bits, but softmax outputs sum to 1");
    if (!isnan(asked.steepness) && !from_model && !is_sigmoid(asked.act) &&
        !(asked.output ? is_sigmoid(asked.output) : asked.code == CODE_GLOBAL))
        die_usage("--steepness needs --act or --output to be sigmoid, bipolar-sigmoid or tanh");
    options_require(asked.bits != UNSET, "--bits", asked.code == CODE_GLOBAL, "--code global");
    options_exclude(asked.holdout > 0, "--holdout", validated, "--validate");
    options_require(asked.patience != UNSET, "--patience", asked.holdout != 0 || validated,
                    "validation rows, from --holdout or --validate");
    return asked;
}
