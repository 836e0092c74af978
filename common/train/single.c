/* Plans the networks that the options describe. The settings that they leave open follow from the
 * size of the table and of the network. */
#include "train/plan.h"

#include "base/memory.h"

enum {
    DEFAULT_WIDTH = 128,
    NARROW = 32, /* hidden layers below this width have no neurons to spare */
    MANY_ROWS = 1000,
    MAX_HELD_OUT = 10000, /* rows */
};

#define EPOCH_WORK 1.3e11   /* rows times weights, in all the epochs of descent */
#define PERCEPTRON_WORK 2e9 /* the same for perceptrons */

static double real_or(double asked, double otherwise)
{
    return isnan(asked) ? otherwise : asked;
}

static size_t count_or(long asked, double otherwise)
{
    return asked == UNSET ? (size_t)otherwise : (size_t)asked;
}

static double clamp(double x, double min, double max)
{
    return MAX(MIN(x, max), min);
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
static double plain_rate(const struct train_request *request, const struct network *network)
{
    const struct activation *act = request->act;
    if (request->optimizer != OPTIMIZER_SGD && is_sparse_linear(network))
        return 0.005;
    bool flat = network->depth > 1 ? act && act->shape == SHAPE_SIGMOID && act->function != ACT_TANH
                                   : network->layers->activation->shape == SHAPE_SIGMOID;
    return request->optimizer == OPTIMIZER_SGD && flat ? 0.2 : 0.02;
}

static size_t default_epochs(const struct network *network, double rows, double batches, bool slow)
{
    double min_steps = rows >= MANY_ROWS || slow ? 3000 : 300;
    double epochs = is_sparse_linear(network)
                        ? 2
                        : clamp(EPOCH_WORK / (rows * (double)network->weights), 10, 60);
    return (size_t)fmax(epochs, min_steps / batches);
}

static struct train_config perceptron_config(const struct train_request *request,
                                             const struct network *network, double rows)
{
    double epochs = PERCEPTRON_WORK / rows / (double)(network->weights + 400);
    return (struct train_config){.solver = SOLVER_PERCEPTRON,
                                 .balance = request->balance,
                                 .rate = real_or(request->rate, 1),
                                 .epochs = count_or(request->epochs, clamp(epochs, 20, 10000)),
                                 .in_order = request->no_shuffle};
}

static struct train_config descent_config(const struct train_request *request,
                                          const struct group *group, enum loss loss, double rows)
{
    const struct network *network = &group->members->network;
    size_t widest = widest_hidden(network),
           batch = count_or(request->batch, clamp(rows / 24, 32, 256));
    bool classes = group->head.classes.count, narrow = widest < NARROW, few = rows < MANY_ROWS;
    bool sgd = request->optimizer == OPTIMIZER_SGD, plain = narrow || sgd;
    bool smooths =
        group->head.activation->shape == SHAPE_ROW && loss == LOSS_CROSS_ENTROPY && !narrow;
    double batches = ceil(rows / (double)batch);
    size_t epochs =
        count_or(request->epochs, (double)default_epochs(network, rows, batches, plain));
    double wide_rate = (few ? 0.003 : 0.008) * DEFAULT_WIDTH / (double)MAX(widest, DEFAULT_WIDTH);
    double rate = real_or(request->rate, plain ? plain_rate(request, network) : wide_rate);
    double decay = fmin((classes ? 8 : 5) / (rate * (batches * (double)epochs)), 1);
    return (struct train_config){
        .solver = SOLVER_DESCENT,
        .objective = {loss, smooths ? 0.02f : 0},
        .balance = request->balance,
        .decay = real_or(request->decay, plain ? 0 : decay),
        .dropout = real_or(request->dropout, narrow    ? 0
                                             : few     ? 0.2
                                             : classes ? 0.1
                                                       : 0.05),
        .optimizer = sgd ? OPTIMIZER_SGD : OPTIMIZER_ADAM,
        .rate = rate,
        .momentum = real_or(request->momentum, 0.9),
        .warm_up_share = 0.05,
        .batch = batch,
        .epochs = epochs,
        .in_order = request->no_shuffle,
        .patience = count_or(request->patience, 0),
        .calibrated = smooths,
    };
}

/* The loss also decides whether the group's one output is a probability. `loss` may be UNSET. */
static struct train_config configure(const struct plan *plan, struct group *group, int loss)
{
    struct head *head = &group->head;
    bool bounded = head->activation->shape != SHAPE_OPEN;
    if (loss == LOSS_CROSS_ENTROPY && !bounded)
        die_usage("--loss cross-entropy needs outputs that can be probabilities, not %s ones",
                  head->activation->name);
    if (loss == UNSET)
        loss = head->classes.count && bounded ? LOSS_CROSS_ENTROPY : LOSS_SQUARED;
    head->logistic = head->codebook && head->width == 1 &&
                     head->activation->shape == SHAPE_SIGMOID && loss == LOSS_CROSS_ENTROPY;
    if (head->activation->shape == SHAPE_DISCRETE)
        return perceptron_config(plan->request, &group->members->network, (double)plan->rows.count);
    return descent_config(plan->request, group, (enum loss)loss, (double)plan->rows.count);
}

static void hold_out_as_asked(struct plan *plan)
{
    const struct train_request *request = plan->request;
    double rows = (double)plan->rows.count;
    bool needed = request->holdout > 0 || request->patience != UNSET;
    bool affords = rows >= (plan->model.groups->head.classes.count ? MANY_ROWS : 200);
    double share =
        real_or(request->holdout, needed || affords ? fmin(0.1, MAX_HELD_OUT / rows) : 0);
    if (request->validated)
        return;
    if (share > 0 && plan->configs->solver == SOLVER_DESCENT)
        plan_hold_out_share(plan, share);
    if (needed && !plan->folds)
        die("there are too few rows or groups to hold any out");
}

static float steepness_of(const struct activation *activation, const struct train_request *request)
{
    return activation->shape == SHAPE_SIGMOID ? (float)real_or(request->steepness, 1) : 1;
}

/* A sigmoid is nearly straight around 0, so it starts with larger weights. */
static struct architecture asked_architecture(const struct train_request *request)
{
    static const size_t usual[] = {DEFAULT_WIDTH, DEFAULT_WIDTH};
    const struct activation *act = request->act ? request->act : activation_find("relu");
    bool asked = request->hidden || request_is_perceptron(request);
    double gain = act->shape == SHAPE_SIGMOID ? 12 : 1;
    return (struct architecture){.hidden = asked ? request->hidden : usual,
                                 .depth = asked ? request->depth : COUNT(usual),
                                 .act = act,
                                 .steepness = steepness_of(act, request),
                                 .first_gain = gain,
                                 .later_gain = gain};
}

static struct head asked_head(const struct plan *plan)
{
    const struct train_request *request = plan->request;
    struct head head = head_for(&plan->model.schema, plan_loss(plan));
    if (request->code == CODE_GLOBAL)
        head = (struct head){.kind = &global_code_head,
                             .activation = activation_find("sigmoid"),
                             .width = count_or(request->bits, 0)};
    head.floored |= !request->one_network && plan_is_nonnegative(plan);
    head.activation = request->output ? request->output : head.activation;
    head.steepness = steepness_of(head.activation, request);
    return head;
}

void single_plan(struct plan *plan)
{
    const struct train_request *request = plan->request;
    struct architecture architecture = asked_architecture(request);
    struct encoder_config inputs = {
        .method = count_or(request->scale, architecture.depth ? SCALE_ROBUST : SCALE_STANDARD),
        .bins =
            architecture.depth
                ? plan_bins(plan->rows, schema_task(&plan->model.schema) == TASK_CLASSIFY ? 16 : 32)
                : 0};
    struct group group =
        plan_start_group(plan->rows, encoder_fit(plan->rows, &inputs), asked_head(plan));
    size_t count = count_or(request->ensemble, 1);
    struct train_config *config = plan_add_group(plan, group, architecture, count);
    *config = configure(plan, plan->model.groups, request->loss);
    if (count > 1 && isnan(request->holdout) && !request->validated &&
        config->solver == SOLVER_DESCENT && plan->rows.count >= PLAN_MIN_ROWS)
        plan_hold_out_folds(plan, plan_min_folds(plan->rows.count), count);
    if (!plan->folds)
        hold_out_as_asked(plan);
}

static void check_network(const struct train_request *request, const struct network *network,
                          const struct head *head)
{
    const struct layer *output = network_output(network);
    bool same = !request->hidden || request->depth + 1 == network->depth;
    for (const struct layer *layer = network->layers; layer <= output; layer++) {
        const struct activation *asked = layer == output ? request->output : request->act;
        if (layer->activation->shape == SHAPE_DISCRETE && network->depth > 1)
            die("--init: a network with hidden layers and discrete neurons cannot be trained");
        same = same && (!asked || asked == layer->activation) &&
               (!request->hidden || layer == output ||
                request->hidden[layer - network->layers] == layer->width) &&
               (isnan(request->steepness) || layer->activation->shape != SHAPE_SIGMOID ||
                (float)request->steepness == layer->steepness);
    }
    if (!same ||
        (request->code != UNSET && (request->code == CODE_GLOBAL) != (head->codebook != NULL)) ||
        (request->bits != UNSET && (size_t)request->bits != output->width))
        die_usage("--init goes on with the model's network, and the options describe another");
}

void single_plan_further(struct plan *plan)
{
    const struct train_request *request = plan->request;
    for (size_t g = 0; g < plan->model.group_count; g++) {
        struct group *group = &plan->model.groups[g];
        const struct head *head = &group->head;
        bool was_squared = head->codebook && head->width == 1 && !head->logistic;
        for (size_t i = 0; i < group->count; i++)
            check_network(request, &group->members[i].network, head);
        plan->configs[g] = configure(
            plan, group, request->loss == UNSET && was_squared ? LOSS_SQUARED : request->loss);
    }
    if (request->one_network)
        hold_out_as_asked(plan);
}
