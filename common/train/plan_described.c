#include "train/plan_described.h"

#include "base/memory.h"
#include "feature/encoder_fit.h"
#include "model/head_classes.h"

#include <stdio.h>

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

/* Such a layer has weights enough to learn its rows by heart, unless its steps are short
 * and few. */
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
                                          const struct committee *committee, double rows)
{
    const struct network *network = &committee->members->network;
    size_t widest = widest_hidden(network),
           batch = count_or(request->batch, clamp(rows / 24, 32, 256));
    bool classes = committee->heads->classes.count, narrow = widest < NARROW,
         few = rows < MANY_ROWS;
    bool sgd = request->optimizer == OPTIMIZER_SGD, plain = narrow || sgd;
    double batches = ceil(rows / (double)batch);
    size_t epochs =
        count_or(request->epochs, (double)default_epochs(network, rows, batches, plain));
    double wide_rate = (few ? 0.003 : 0.008) * DEFAULT_WIDTH / (double)MAX(widest, DEFAULT_WIDTH);
    double rate = real_or(request->rate, plain ? plain_rate(request, network) : wide_rate);
    double decay = fmin((classes ? 8 : 5) / (rate * (batches * (double)epochs)), 1);
    return (struct train_config){
        .solver = SOLVER_DESCENT,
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
        .calibrated = committee->heads->smoothing > 0,
    };
}

/* The loss also decides whether a head's one output is a probability. */
static void set_loss(struct head *head, int loss, bool narrow)
{
    enum activation_shape shape = head->activation->shape;
    if (loss == LOSS_CROSS_ENTROPY && shape == SHAPE_OPEN)
        die_usage("--loss cross-entropy needs outputs that can be probabilities, not %s ones",
                  head->activation->name);
    if (loss == UNSET)
        loss = head->classes.count && shape != SHAPE_OPEN ? LOSS_CROSS_ENTROPY : LOSS_SQUARED;
    head->loss = (enum loss)loss;
    head->logistic =
        head->codebook && head->width == 1 && shape == SHAPE_SIGMOID && loss == LOSS_CROSS_ENTROPY;
    head->smoothing = shape == SHAPE_ROW && loss == LOSS_CROSS_ENTROPY && !narrow ? 0.02f : 0;
}

struct train_config described_config(const struct plan *plan, struct committee *committee, int loss)
{
    const struct network *network = &committee->members->network;
    double rows = (double)plan->holdout.rows.count;
    for (size_t t = 0; t < committee->head_count; t++)
        set_loss(&committee->heads[t], loss, widest_hidden(network) < NARROW);
    if (committee->heads->activation->shape == SHAPE_DISCRETE)
        return perceptron_config(plan->request, network, rows);
    return descent_config(plan->request, committee, rows);
}

static bool needs_holdout(const struct train_request *request)
{
    return !request->validated && (request->holdout > 0 || request->patience != UNSET);
}

double described_holdout_share(const struct plan *plan)
{
    const struct train_request *request = plan->request;
    double rows = (double)plan->holdout.rows.count;
    bool affords = rows >= (schema_task(&plan->model.schema) == TASK_CLASSIFY ? MANY_ROWS : 200);
    if (request->validated)
        return 0;
    return real_or(request->holdout,
                   needs_holdout(request) || affords ? fmin(0.1, MAX_HELD_OUT / rows) : 0);
}

void described_check_holdout(const struct plan *plan)
{
    if (needs_holdout(plan->request) && !plan->holdout.folds)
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
    struct head head = plan_head(plan, plan_loss(plan));
    if (request->code == CODE_GLOBAL)
        head = (struct head){.ops = &global_code_head,
                             .activation = activation_find("sigmoid"),
                             .width = count_or(request->bits, 0)};
    head.activation = request->output ? request->output : head.activation;
    head.steepness = steepness_of(head.activation, request);
    return head;
}

void described_add(struct plan *plan, bool floored)
{
    const struct train_request *request = plan->request;
    struct subset rows = plan->holdout.rows;
    bool classes = schema_task(&plan->model.schema) == TASK_CLASSIFY;
    struct architecture architecture = asked_architecture(request);
    struct encoder_config inputs = {
        .method = count_or(request->scale, architecture.depth ? SCALE_ROBUST : SCALE_STANDARD),
        .bins = architecture.depth
                    ? plan_bins(rows.count, rows.dataset->inputs.width, classes ? 16 : 32)
                    : 0,
        .rules = request->rules};
    struct committee committee = {.encoder = encoder_fit(rows, &inputs)};
    for (size_t t = 0; t < plan->model.schema.target_count; t++) {
        struct head head = asked_head(plan);
        head.floored |= floored && !classes && stats_of_target(rows, t).low >= 0;
        committee_add_head(&committee, head);
    }
    struct train_config *config =
        plan_add(plan, committee, architecture, count_or(request->ensemble, 1));
    *config = described_config(plan, plan->model.committees, request->loss);
}

static struct holdout_config prepare(struct plan *plan)
{
    const struct train_request *request = plan->request;
    size_t rows = plan->holdout.rows.count, count = count_or(request->ensemble, 1);
    plan->settings_are_asked = true;
    if (request_is_perceptron(request))
        return (struct holdout_config){0};
    if (request->ensemble == UNSET)
        snprintf(plan->remark, sizeof plan->remark,
                 "--%s asks for one network; without such options the model is an ensemble",
                 request->one_network);
    bool each =
        count > 1 && isnan(request->holdout) && !request->validated && rows >= HOLDOUT_MIN_ROWS;
    return (struct holdout_config){.networks = each ? count : 0,
                                   .min_folds = holdout_min_folds(rows),
                                   .share = described_holdout_share(plan)};
}

static void add_committees(struct plan *plan)
{
    described_add(plan, false);
    described_check_holdout(plan);
}

const struct planner described_planner = {prepare, add_committees};
