#include "train/options.h"

#include "base/memory.h"
#include "base/message.h"

#include <string.h>

struct train_request train_request_empty(void)
{
    struct train_config config = {
        .ensemble = UNSET,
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
    return (struct train_request){.config = config};
}

/* Any of these options asks for one network, in place of the default ensemble. */
static struct option_group describing_group(struct train_config *config, const char *title,
                                            struct option *options)
{
    for (struct option *option = options; option->name; option++)
        option->given = &config->described;
    return options_group(title, options);
}

struct option_group train_model_options(struct train_request *request)
{
    struct train_config *config = &request->config;
    const struct option options[] = {
        {"ensemble", 0, "N", "train N networks (default: by the table's size)",
         .integer = &config->ensemble, .min = 1, .max = 1000},
        {"balance", 0, NULL, "give each class the same total weight", .flag = &config->balance},
        {"seed", 0, "N", "for the weights, the order and the holdout", .integer = &config->seed,
         .max = INFINITY},
        {0},
    };
    return options_group("The model", options);
}

struct option_group train_network_options(struct train_request *request)
{
    struct train_config *config = &request->config;
    struct option options[] = {
        {"scale", 0, "robust|standard|none", "of numbers (default robust; standard for one layer)",
         .choice = &config->scale},
        {"hidden", 0, "N,N,...", "the hidden layers' sizes, or 0 (default 128,128)",
         .text = &request->hidden, .list = true},
        {"act", 0, "NAME", "their activation (default relu)", .text = &request->act},
        {"output", 0, "NAME", "the outputs' activation (default softmax, or linear)",
         .text = &request->output},
        {"steepness", 0, "L", "of the sigmoid-shaped functions (default 1)",
         .real = &config->steepness, .min = 1e-30, .max = 1e30},
        {"code", 0, "local|global", "a neuron for each class (the default), or for each bit",
         .choice = &config->code},
        {"bits", 0, "N", "of a global code (default: the fewest)", .integer = &config->bits,
         .min = 1, .max = MAX_CLASSES},
        {"loss", 0, "cross-entropy|squared|absolute|huber", "(default: to suit the output)",
         .choice = &config->loss},
        {0},
    };
    return describing_group(config, "One network", options);
}

struct option_group train_fit_options(struct train_request *request)
{
    struct train_config *config = &request->config;
    struct option options[] = {
        {"optimizer", 0, "adam|sgd", "(default adam)", .choice = &config->optimizer},
        {"rate", 0, "R", "the highest learning rate (default: by the network)",
         .real = &config->rate, .max = INFINITY, .above = true},
        {"momentum", 0, "M", "the share of a step that carries on (default 0.9)",
         .real = &config->momentum, .max = 1, .below = true},
        {"decay", 0, "D", "weight decay, times the rate (default: by the network)",
         .real = &config->decay, .max = INFINITY},
        {"dropout", 0, "P", "the share of hidden neurons left out (default: by the network)",
         .real = &config->dropout, .max = 1, .below = true},
        {"batch", 0, "N", "rows in a step (default: by the rows)", .integer = &config->batch,
         .min = 1, .max = INFINITY},
        {"epochs", 0, "N", "passes over the rows (default: by the rows)",
         .integer = &config->epochs, .min = 1, .max = INFINITY},
        {"holdout", 0, "FRACTION", "rows kept to pick the best epoch (default: by the rows)",
         .real = &config->holdout, .max = 1, .below = true},
        {"patience", 0, "N", "stop after N epochs that are not the best",
         .integer = &config->patience, .min = 1, .max = INFINITY},
        {"no-shuffle", 0, NULL, "keep the rows in file order", .flag = &config->no_shuffle},
        {0},
    };
    return describing_group(config, "Its training", options);
}

static bool suits_hidden(const struct activation *activation)
{
    return activation->shape == SHAPE_OPEN || activation->shape == SHAPE_SIGMOID;
}

static bool suits_output(const struct activation *activation)
{
    return activation->function == ACT_LINEAR ||
           (activation->shape != SHAPE_OPEN && activation->function != ACT_LOG_SOFTMAX);
}

static void read_hidden(struct train_config *config, const char *hidden)
{
    struct list list = options_list(hidden);
    size_t *sizes = allocate(list.count, sizeof *sizes);
    config->hidden = sizes;
    config->depth = strcmp(hidden, "0") ? list.count : 0;
    for (size_t i = 0; i < config->depth; i++) {
        double size = options_number("hidden", list.at[i]);
        if (size < 1 || size != floor(size))
            die_usage("--hidden takes whole numbers from 1, or 0 alone, not \"%s\"", list.at[i]);
        if (size * (i ? (double)sizes[i - 1] : 1) >= (double)MAX_WEIGHTS)
            die_usage("--hidden %s passes the limit of 2^28 weights", hidden);
        sizes[i] = (size_t)size;
    }
    options_free_list(&list);
}

static void check_perceptron(const struct train_config *config)
{
    const struct {
        bool given;
        const char *name;
    } foreign[] = {
        {config->depth > 0, "--hidden"},           {config->act, "--act"},
        {config->loss != UNSET, "--loss"},         {config->optimizer != UNSET, "--optimizer"},
        {!isnan(config->momentum), "--momentum"},  {config->decay > 0, "--decay"},
        {config->dropout > 0, "--dropout"},        {config->batch > 1, "--batch"},
        {config->holdout > 0, "--holdout"},        {config->validated, "--validate"},
        {config->patience != UNSET, "--patience"},
    };
    for (size_t i = 0; i < COUNT(foreign); i++)
        if (foreign[i].given)
            die_usage(
                "%s does not suit --output %s: discrete perceptrons have no derivative, so "
                "they are one layer that learns by the perceptron rule, row by row, on all rows",
                foreign[i].name, config->output->name);
}

static bool is_sigmoid(const struct activation *activation)
{
    return activation && activation->shape == SHAPE_SIGMOID;
}

struct train_config train_request_config(const struct train_request *request, bool validated,
                                         bool from_model)
{
    struct train_config config = request->config;
    const char *hidden = request->hidden, *act = request->act, *output = request->output;
    config.validated = validated;
    config.act = act ? activation_choose("--act", act, suits_hidden) : NULL;
    config.output = output ? activation_choose("--output", output, suits_output) : NULL;
    if (hidden)
        read_hidden(&config, hidden);
    if (config.output && config.output->shape == SHAPE_DISCRETE) {
        config.solver = SOLVER_PERCEPTRON;
        check_perceptron(&config);
    }
    config.described |= validated;
    options_exclude(config.ensemble != UNSET, "--ensemble", from_model, "--init");
    if (hidden && !config.depth && (act || config.dropout > 0))
        die_usage("%s is for hidden layers, and --hidden 0 has none; see --output",
                  act ? "--act" : "--dropout");
    if (config.code == CODE_GLOBAL && config.output && config.output->shape == SHAPE_ROW)
        die_usage("--code global needs independent bits, but softmax outputs sum to 1");
    if (!isnan(config.steepness) && !from_model && !is_sigmoid(config.act) &&
        !(config.output ? is_sigmoid(config.output) : config.code == CODE_GLOBAL))
        die_usage("--steepness needs --act or --output to be sigmoid, bipolar-sigmoid or tanh");
    options_require(config.bits != UNSET, "--bits", config.code == CODE_GLOBAL, "--code global");
    options_exclude(config.holdout > 0, "--holdout", validated, "--validate");
    options_require(config.patience != UNSET, "--patience", config.holdout != 0 || validated,
                    "validation rows, from --holdout or --validate");
    return config;
}
