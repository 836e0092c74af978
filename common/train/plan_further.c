#include "train/plan_further.h"

#include "base/memory.h"
#include "model/head_regression.h"
#include "plan/kind_plan.h"
#include "predict/predictor.h"
#include "search/usage.h"
#include "train/plan_described.h"

#include <stdlib.h>

/* The share of the squared error that a straight line through the errors must remove. */
#define MIN_LINE_GAIN 0.25

static void check_joined(const struct model *model)
{
    const struct schema *schema = &model->schema;
    bool *taken = allocate(schema->width, sizeof *taken);
    const char *difference = NULL;
    if (model->origin.differs)
        difference =
            "have different options for --loss, --weight, --group, --time, --ordered or --balance";
    for (size_t g = 0; g < model->committee_count; g++)
        if (model->committees[g].heads->classes.count != model->outputs->classes.count)
            difference = "know different classes";
    for (const struct column *column = schema->columns; column < schema->columns + schema->count;
         column++) {
        if (column->role != ROLE_UNUSED && taken[column->position])
            difference = "take a column in different ways";
        taken[column->position] |= column->role != ROLE_UNUSED;
    }
    if (difference)
        die("--init: the joined models %s; go on from each one by itself, and join them again",
            difference);
    free(taken);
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
        (request->bits != UNSET && (size_t)request->bits != head->width))
        die_usage("--init goes on with the model's network, and the options describe another");
}

/* A head that learned on a log scale by its own choice goes on so. */
static void follow_link(struct head *head, const struct plan *plan)
{
    double least = stats_of_target(plan->holdout.rows, head->target).low;
    enum link asked = plan_head(plan, plan_loss(plan)).link;
    if (asked != head->link && (asked != LINK_IDENTITY || head->link == LINK_LOG1P))
        die_usage("--init: this model cannot go on with that --loss; train a new one");
    if (least < 0 && head->link != LINK_IDENTITY)
        die("--init: the model cannot predict a number below 0, but the table has the target %g; "
            "train a new model",
            least);
    if (head->link == LINK_LOG && plan->request->loss == UNSET)
        head->loss = plan_log_scale_loss(least);
}

/* Perceptrons go on with the perceptron rule, and described networks as the options say. All other
 * networks get a gentle descent. */
static struct train_config configure(const struct plan *plan, struct committee *committee)
{
    static const struct kind gentle = {.dropout = 0.1, .rate = 0.002, .batch = 256, .steps = 4000};
    const struct train_request *request = plan->request;
    const struct head *first = committee->heads;
    bool was_squared = first->codebook && first->width == 1 && !first->logistic;
    for (size_t i = 0; i < committee->count; i++)
        check_network(request, &committee->members[i].network, first);

    struct train_config config = described_config(
        plan, committee, request->loss == UNSET && was_squared ? LOSS_SQUARED : request->loss);
    bool is_gentle = !request->one_network && config.solver == SOLVER_DESCENT;
    if (is_gentle) {
        config = kind_descent(&gentle, plan->holdout.rows.count);
        config.balance = request->balance;
    }
    for (struct head *head = committee->heads; head < committee->heads + committee->head_count;
         head++) {
        head->smoothing = is_gentle ? 0 : head->smoothing;
        follow_link(head, plan);
    }
    config.rounded = committee->members->network.layers->unit != 0;
    return config;
}

/* Whether the targets have moved as a whole, as prices do: then the errors follow
 * the predictions. */
static bool has_moved(struct subset rows, size_t target, const double *predictions)
{
    double n = (double)rows.count, mean = 0, bias = 0, squares = 0, xx = 0, xe = 0;
    for (size_t i = 0; i < rows.count; i++)
        mean += predictions[i] / n;
    for (size_t i = 0; i < rows.count; i++) {
        double error = subset_target(rows, i, target) - predictions[i], x = predictions[i] - mean;
        bias += error / n;
        squares += error * error;
        xx += x * x;
        xe += x * error;
    }
    return rows.count >= HOLDOUT_MIN_ROWS / 2 &&
           n * bias * bias + (xx > 0 ? xe * xe / xx : 0) > (MIN_LINE_GAIN + 4 / n) * squares;
}

/* Small steps would take too long to carry the weights to a target of another level or size. */
static void adapt_heads(struct plan *plan)
{
    struct model *model = &plan->model;
    size_t targets = model->schema.target_count;
    struct split split = holdout_split(&plan->holdout, 0);
    for (size_t t = 0; t < targets; t++) {
        struct subset rows = subset_with_target(split.train_set, t);
        double *predictions = predictor_run_all(model, (struct details){DETAIL_SCORES}, rows);
        for (size_t i = 0; i < rows.count; i++)
            predictions[i] = predictions[i * targets + t];
        bool moved = has_moved(rows, t, predictions);
        for (size_t c = 0; c < model->committee_count; c++) {
            if (moved)
                regression_follow(&model->committees[c].heads[t], rows, predictions);
            regression_reach(&model->committees[c].heads[t], plan->holdout.rows);
        }
        free(predictions);
        free(rows.rows);
    }
    split_free(split);
}

/* The model may have learned from any row of the new table, so only rows from a file for validation
 * give a fair score. */
static struct holdout_config prepare(struct plan *plan)
{
    const struct train_request *request = plan->request;
    bool perceptrons = plan->model.committees->heads->activation->shape == SHAPE_DISCRETE;
    check_joined(&plan->model);
    plan->adapt_heads = schema_task(&plan->model.schema) == TASK_REGRESS ? adapt_heads : NULL;
    plan->may_know_rows = !request->validated;
    plan->settings_are_asked = request->one_network;
    plan->must_gain = !request->one_network && !request->validated && !perceptrons;
    if (!request->one_network && !perceptrons)
        plan_clean_rows(plan);

    size_t rows = plan->holdout.rows.count;
    double share = rows >= HOLDOUT_MIN_ROWS ? 1 / (double)holdout_min_folds(rows) : 0;
    share = request->one_network ? described_holdout_share(plan) : share;
    return (struct holdout_config){.share = perceptrons || request->validated ? 0 : share};
}

/* A number that never varied has no effect so far. Where it varies now, it gets a scale. */
static void wake_constants(struct committee *committee, struct subset rows)
{
    for (size_t f = 0; f < committee->encoder.count; f++) {
        struct feature *feature = &committee->encoder.features[f];
        if (feature->ops != &number_feature || feature->scaler.scale != SCALER_ENDLESS)
            continue;
        struct subset sample = stats_draw_sample(rows);
        struct column_stats stats;
        stats_of_inputs(rows, sample, feature->slot, 1, &stats);
        double reach =
            fmax(stats.high - feature->scaler.centre, feature->scaler.centre - stats.low);
        if (reach > 0 && isfinite(reach)) {
            feature->scaler.scale = reach / 2;
            committee->encoder.scaling.factor[feature->scaled_at] = 1 / feature->scaler.scale;
            usage_clear(committee, feature);
        }
        free(stats.sample);
        free(sample.rows);
    }
}

static void note_unread_columns(const struct model *model)
{
    bool *read = allocate(model->schema.count, sizeof *read);
    for (size_t c = 0; c < model->committee_count; c++)
        for (size_t f = 0; f < model->committees[c].encoder.count; f++)
            read[model->committees[c].encoder.features[f].column] = true;
    size_t count = 0, first = 0;
    for (size_t i = model->schema.count; i-- > 0;) {
        if (model->schema.columns[i].role == ROLE_INPUT && !read[i]) {
            first = i;
            count++;
        }
    }
    if (count)
        note(
            "the model has no weights for %zu input column%s, such as %s, and --init adds none; if "
            "such a column matters now, train a new model",
            count, plural((double)count), column_title(&model->schema.columns[first]));
    free(read);
}

static void add_committees(struct plan *plan)
{
    note_unread_columns(&plan->model);
    for (size_t c = 0; c < plan->model.committee_count; c++)
        wake_constants(&plan->model.committees[c], plan->holdout.rows);
    plan->configs = allocate(plan->model.committee_count, sizeof *plan->configs);
    for (size_t c = 0; c < plan->model.committee_count; c++)
        plan->configs[c] = configure(plan, &plan->model.committees[c]);
    described_check_holdout(plan);
}

const struct planner further_planner = {prepare, add_committees};
