#include "plan/request.h"

#include "base/memory.h"
#include "base/message.h"
#include "net/network.h"
#include "text/labels.h"

#include <math.h>
#include <string.h>

struct train_request request_empty(void)
{
    return (struct train_request){
        .effort = NAN,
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
}

/* Any of these options asks for one network, in place of the default ensemble. */
static struct option_group describing_group(struct train_request *request, const char *title,
                                            struct option *options)
{
    for (struct option *option = options; option->name; option++) {
        struct network_option *entry = &request->network_options[request->network_option_count++];
        entry->name = option->name;
        option->given = &entry->given;
    }
    return options_group(title, options);
}

struct option_group request_model_options(struct train_request *request)
{
    const struct option options[] = {
        {"loss", 0, LOSS_NAMES, "how errors are measured (default: cross-entropy or squared)",
         .choice = &request->loss},
        {"effort", 0, "N", "do about N times the usual work, for a better model (default 1)",
         .real = &request->effort, .min = 0.1, .max = 1000},
        {"ensemble", 0, "N", "train and keep exactly N networks", .integer = &request->ensemble,
         .min = 1, .max = 1000},
        {"balance", 0, NULL, "give each class the same total weight", .flag = &request->balance},
        {"increasing", 0, "COLS", "the prediction never falls as these numbers rise",
         .text = &request->increasing, .adds = true},
        {"decreasing", 0, "COLS", "the prediction never rises as these numbers rise",
         .text = &request->decreasing, .adds = true},
        {"seed", 0, "N", "the seed for the random choices of training", .integer = &request->seed,
         .max = INFINITY},
        {0},
    };
    return options_group("The model", options);
}

struct option_group request_network_options(struct train_request *request)
{
    struct option options[] = {
        {"scale", 0, "robust|standard|none",
         "how input numbers are scaled (default robust; standard for --hidden 0)",
         .choice = &request->scale},
        {"hidden", 0, "N,N,...",
         "train one network with these hidden layers, such as 128,128; 0 is none",
         .text = &request->hidden_list, .list = true},
        {"act", 0, "NAME", "the hidden layers' activation function (default relu)",
         .text = &request->act_name},
        {"output", 0, "NAME", "the outputs' activation function (default softmax, or linear)",
         .text = &request->output_name},
        {"steepness", 0, "L", "the steepness of sigmoid, bipolar-sigmoid and tanh (default 1)",
         .real = &request->steepness, .min = 1e-30, .max = 1e30},
        {"code", 0, "local|global",
         "one output for each class (the default), or for each bit of a code",
         .choice = &request->code},
        {"bits", 0, "N", "the bits of a global code (default: the fewest possible)",
         .integer = &request->bits, .min = 1, .max = MAX_CLASSES},
        {0},
    };
    return describing_group(request, "One network", options);
}

struct option_group request_training_options(struct train_request *request)
{
    struct option options[] = {
        {"optimizer", 0, "adam|sgd", "how the weights are updated (default adam)",
         .choice = &request->optimizer},
        {"rate", 0, "R", "the highest learning rate", .real = &request->rate, .max = INFINITY,
         .above = true},
        {"momentum", 0, "M", "the share of each step that is added to the next (default 0.9)",
         .real = &request->momentum, .max = 1, .below = true},
        {"decay", 0, "D", "weight decay: each step multiplies the weights by 1 - rate * D",
         .real = &request->decay, .max = INFINITY},
        {"dropout", 0, "P", "the share of hidden neurons that each row leaves out",
         .real = &request->dropout, .max = 1, .below = true},
        {"batch", 0, "N", "the most rows in one step", .integer = &request->batch, .min = 1,
         .max = INFINITY},
        {"epochs", 0, "N", "the number of passes over the rows", .integer = &request->epochs,
         .min = 1, .max = INFINITY},
        {"holdout", 0, "FRACTION", "hold this share of the rows out, to choose the best epoch",
         .real = &request->holdout, .max = 1, .below = true},
        {"patience", 0, "N", "stop after N epochs without a new best one",
         .integer = &request->patience, .min = 1, .max = INFINITY},
        {"no-shuffle", 0, NULL, "keep the rows in file order", .flag = &request->no_shuffle},
        {0},
    };
    return describing_group(request, "Its training", options);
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

static void read_hidden(struct train_request *request, const char *hidden)
{
    struct list list = options_list(hidden);
    size_t *sizes = allocate(list.count, sizeof *sizes);
    request->hidden = sizes;
    request->depth = strcmp(hidden, "0") ? list.count : 0;
    for (size_t i = 0; i < request->depth; i++) {
        double size = options_number("hidden", list.at[i]);
        if (size < 1 || size != floor(size))
            die_usage("--hidden takes whole numbers from 1, or 0 alone, not \"%s\"", list.at[i]);
        if (size * (i ? (double)sizes[i - 1] : 1) >= (double)MAX_WEIGHTS)
            die_usage("--hidden %s passes the limit of 2^28 weights", hidden);
        sizes[i] = (size_t)size;
    }
    options_free_list(&list);
}

static void check_perceptron(const struct train_request *request)
{
    const struct {
        bool given;
        const char *name;
    } foreign[] = {
        {request->depth > 0, "--hidden"},           {request->act, "--act"},
        {request->loss != UNSET, "--loss"},         {request->optimizer != UNSET, "--optimizer"},
        {!isnan(request->momentum), "--momentum"},  {request->decay > 0, "--decay"},
        {request->dropout > 0, "--dropout"},        {request->batch > 1, "--batch"},
        {request->holdout > 0, "--holdout"},        {request->validated, "--validate"},
        {request->patience != UNSET, "--patience"},
    };
    for (size_t i = 0; i < COUNT(foreign); i++)
        if (foreign[i].given)
            die_usage(
                "%s does not suit --output %s: discrete perceptrons have no derivative, so "
                "they are one layer that learns by the perceptron rule, row by row, on all rows",
                foreign[i].name, request->output->name);
}

static bool is_sigmoid(const struct activation *activation)
{
    return activation && activation->shape == SHAPE_SIGMOID;
}

void request_add_choice(struct buffer *out, const char *words, int choice)
{
    for (; choice > 0; choice--)
        words = strchr(words, '|') + 1;
    buffer_add(out, words, strcspn(words, "|"));
}

void request_follow(struct train_request *request, const struct origin *origin)
{
    struct buffer name = {0};
    for (int loss = 0; loss < USER_LOSSES && origin->loss && request->loss == UNSET; loss++) {
        name.length = 0;
        request_add_choice(&name, LOSS_NAMES, loss);
        request->loss = strcmp(buffer_text(&name), origin->loss) ? UNSET : loss;
    }
    if (origin->loss && request->loss == UNSET)
        die("--init: the model names the unknown loss \"%.80s\"; give --loss", origin->loss);
    request->ordered |= origin->ordered;
    request->balance |= origin->balance;
    buffer_free(&name);
}

void request_finish(struct train_request *request)
{
    const char *hidden = request->hidden_list, *act = request->act_name,
               *output = request->output_name;
    bool validated = request->validated;
    if (act && activation_find(act) && !suits_hidden(activation_find(act)))
        die_usage("--act %s does not suit hidden layers, which need a slope to learn by; for a "
                  "perceptron give --output step, and for probabilities --output softmax",
                  act);
    request->act = act ? activation_choose("--act", act, suits_hidden) : NULL;
    request->output = output ? activation_choose("--output", output, suits_output) : NULL;
    if (hidden)
        read_hidden(request, hidden);
    if (request_is_perceptron(request))
        check_perceptron(request);
    for (size_t i = request->network_option_count; i-- > 0;)
        if (request->network_options[i].given)
            request->one_network = request->network_options[i].name;
    if (request_is_nonnegative(request) &&
        (request->code != UNSET || (request->output && request->output->function != ACT_LINEAR)))
        die_usage("--loss poisson and squared-log predict a number through a linear output, so "
                  "they take no --code and no other --output");
    if (!isnan(request->effort) && request->one_network)
        die_usage("--effort is for the default model, but --%s asks for one network",
                  request->one_network);
    options_exclude(!isnan(request->effort), "--effort",
                    request->ensemble != UNSET || request->continues, "--ensemble or --init");
    options_exclude(request->ensemble != UNSET, "--ensemble", request->continues, "--init");
    if (hidden && !request->depth && (act || request->dropout > 0))
        die_usage("%s is for hidden layers, and --hidden 0 has none; see --output",
                  act ? "--act" : "--dropout");
    if (request->code == CODE_GLOBAL && request->output && request->output->shape == SHAPE_ROW)
        die_usage("--code global needs independent bits, but softmax outputs sum to 1");
    if (!isnan(request->steepness) && !request->continues && !is_sigmoid(request->act) &&
        !(request->output ? is_sigmoid(request->output) : request->code == CODE_GLOBAL))
        die_usage("--steepness needs --act or --output to be sigmoid, bipolar-sigmoid or tanh");
    options_require(request->bits != UNSET, "--bits", request->code == CODE_GLOBAL,
                    "--code global");
    options_exclude(request->holdout > 0, "--holdout", validated, "--validate");
    options_require(request->patience != UNSET, "--patience", request->holdout != 0 || validated,
                    "validation rows, from --holdout or --validate");
}

void request_check_target(const struct train_request *request, enum column_type type)
{
    static const char why[] = "needs classes, but the task is regression; see --task";
    const struct activation *output = request->output;
    if (type == TYPE_TAGS &&
        ((output && output->function != ACT_SIGMOID) || request->code != UNSET || request->balance))
        die_usage("each tag has a sigmoid output of its own, and a row may have several; so "
                  "--multi-label takes no --code, no --balance and no other --output");
    if (type != TYPE_NUMBER)
        return;
    if (output && (output->shape == SHAPE_ROW || output->shape == SHAPE_DISCRETE))
        die_usage("--output %s %s", output->name, why);
    if (request->code != UNSET)
        die_usage("--code %s", why);
    if (request->balance)
        die_usage("--balance %s", why);
    if (request->loss == LOSS_CROSS_ENTROPY)
        die_usage("--loss cross-entropy %s", why);
}
