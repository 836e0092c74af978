#include "train/plan.h"

#include "base/memory.h"
#include "base/random.h"
#include "data/folds.h"

#include <stdlib.h>

enum {
    MIN_FOLDS = 5,
    MAX_FOLDS = 10,
    ROWS_PER_FOLD = 300, /* that are enough to show when training should stop */
    ROWS_PER_BIN = 40,
    FULLY_BINNED = 32, /* further columns share the bins of so many */
};

/* Moves a row of any class that would have none to learn from out of all folds. */
static void keep_every_class(struct subset rows, size_t *folds, size_t held)
{
    const struct labels *labels = schema_target(&rows.dataset->schema)->labels;
    if (!labels)
        return;
    size_t *first = allocate(labels_count(labels), sizeof *first); /* 1 plus its first row */
    bool *safe = allocate(labels_count(labels), sizeof *safe);
    for (size_t i = 0; i < rows.count; i++) {
        size_t class = (size_t)rows.dataset->targets[rows.rows[i]];
        first[class] = first[class] ? first[class] : i + 1;
        safe[class] |= folds[i] >= held || folds[i] != folds[first[class] - 1];
    }
    for (size_t class = 0; class < labels_count(labels); class++)
        if (first[class] && !safe[class] && !rows.dataset->groups)
            folds[first[class] - 1] = FOLD_NONE;
    free(first);
    free(safe);
}

/* Holds out a fraction as fold 0, or else makes folds; but none if some would be empty. */
static void hold_out(struct plan *plan, double fraction, size_t folds)
{
    struct fold_config parts = {.folds = (long)folds,
                                .fraction = fraction,
                                .seed = plan->request->seed,
                                .ordered = plan->request->ordered};
    size_t *sizes = allocate(folds, sizeof *sizes);
    plan->folds = folds_try(plan->rows, parts);
    if (plan->folds)
        keep_every_class(plan->rows, plan->folds, folds);
    for (size_t i = 0; i < plan->rows.count && plan->folds; i++)
        if (plan->folds[i] < folds)
            sizes[plan->folds[i]]++;
    for (size_t fold = 0; fold < folds; fold++) {
        if (!sizes[fold]) {
            free(plan->folds);
            plan->folds = NULL;
        }
    }
    free(sizes);
}

void plan_hold_out_share(struct plan *plan, double share)
{
    hold_out(plan, share, 1);
}

size_t plan_min_folds(size_t rows)
{
    return MAX(MIN(rows / ROWS_PER_FOLD, MAX_FOLDS), MIN_FOLDS);
}

/* There may be more folds than networks, so that each network learns from most rows. */
void plan_hold_out_folds(struct plan *plan, size_t min_folds, size_t count)
{
    size_t folds = MIN(MAX(count, min_folds), plan->rows.count / 2);
    if (count == 1)
        plan_hold_out_share(plan, 1 / (double)folds);
    for (; folds > 1 && !plan->folds; folds -= MAX(folds / 8, 1)) {
        hold_out(plan, NAN, folds);
        count = MIN(count, folds);
    }
    plan->held_folds = plan->folds ? count : 1;
}

static struct subset copy_subset(struct subset rows)
{
    rows.rows = duplicate(rows.rows, rows.count, sizeof *rows.rows);
    return rows;
}

struct split plan_split(const struct plan *plan, size_t fold)
{
    if (!plan->folds)
        return (struct split){copy_subset(plan->rows), copy_subset(plan->validation)};
    return (struct split){folds_select(plan->rows, plan->folds, fold, false),
                          folds_select(plan->rows, plan->folds, fold, true)};
}

struct subset plan_held_out(const struct plan *plan)
{
    if (!plan->folds)
        return copy_subset(plan->validation);
    struct subset rows = {plan->rows.dataset, allocate(plan->rows.count, sizeof *rows.rows)};
    for (size_t fold = 0; fold < plan->held_folds; fold++)
        for (size_t i = 0; i < plan->rows.count; i++)
            if (plan->folds[i] == fold)
                rows.rows[rows.count++] = plan->rows.rows[i];
    return rows;
}

size_t plan_bins(struct subset rows, size_t most)
{
    return MIN(MIN(most, rows.count / ROWS_PER_BIN),
               most * FULLY_BINNED / MAX(rows.dataset->inputs.width, 1));
}

struct group plan_start_group(struct subset rows, struct encoder encoder, struct head head)
{
    struct group group = {.encoder = encoder, .head = head};
    head.kind->fit(&group.head, rows);
    if (encoder_is_empty(&group.encoder))
        die(rows.dataset->schema.width == 1
                ? "there is no input column to learn from; is the separator right (--separator)?"
                : "there is no input column left to learn from; --describe shows why");
    return group;
}

/* The weights are uniform. The last layer has no bias at first, and perceptrons and sparse inputs
 * have no weights. */
static void draw_weights(struct layer *layer, bool last, double gain, struct random random)
{
    enum activation_shape shape = layer->activation->shape;
    size_t lookups = layer->embeddings[LOOKUPS].inputs;
    double bound =
        sqrt(gain / (double)(layer->fan_in + lookups + MIN(layer->embeddings[SPARSE].inputs, 16)));
    for (size_t n = 0; n < layer->width && shape != SHAPE_DISCRETE; n++)
        for (size_t i = 0; i < layer->fan_in + !last; i++)
            *packed_at(&layer->weights, i, n) = (float)(bound * (2 * random_uniform(&random) - 1));
    for (size_t i = 0; i < lookups; i++)
        for (size_t n = 0; n < layer->width; n++)
            layer_embedding_row(layer, LOOKUPS, i)[n] =
                (float)(bound * (2 * random_uniform(&random) - 1));
    for (const struct knot_run *run = layer->runs; run < layer->runs + layer->run_count; run++)
        memset(layer_embedding_row(layer, LOOKUPS, run->first + run->pivot), 0,
               layer->width * sizeof(float));
    lookup_add_differences(layer);
}

struct network plan_network(const struct encoder *encoder, const struct head *head,
                            struct architecture architecture, uint64_t seed)
{
    struct network network = {0};
    struct layer layer = encoder->inputs;
    for (size_t i = 0; i <= architecture.depth; i++) {
        bool last = i == architecture.depth;
        layer.width = last ? head->width : architecture.hidden[i];
        layer.embeddings[LOOKUPS].width = layer.embeddings[SPARSE].width = layer.width;
        if (architecture.sparse_width && !last)
            layer.embeddings[SPARSE].width = MIN(layer.width, architecture.sparse_width);
        layer.activation = last ? head->activation : architecture.act;
        layer.steepness = last ? head->steepness : architecture.steepness;
        double gain = last ? 1 : i ? architecture.later_gain : architecture.first_gain;
        draw_weights(network_add(&network, layer), last, gain, random_start(seed, i + 1));
        layer = (struct layer){.fan_in = layer.width};
    }
    return network;
}

struct train_config *plan_add_group(struct plan *plan, struct group group,
                                    struct architecture architecture, size_t count)
{
    struct model *model = &plan->model;
    for (size_t i = 0; i < count; i++) {
        uint64_t seed = plan_seed(plan, model->networks++);
        group_add(&group, (struct member){
                              plan_network(&group.encoder, &group.head, architecture, seed), 1});
    }
    plan->configs = grow(plan->configs, model->group_count, sizeof *plan->configs);
    model_add(model, group);
    return &plan->configs[model->group_count - 1];
}

void plan_check_task(const struct train_request *request, const struct schema *schema)
{
    static const char why[] = "needs classes, but the task is regression; see --task";
    const struct activation *output = request->output;
    if (schema_task(schema) == TASK_CLASSIFY)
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

const struct scoring *plan_scoring(const struct plan *plan)
{
    return plan->model.scoring == &error_rate ? &error_rate : &scorings[plan_loss(plan)];
}

struct plan plan_new(const struct train_request *request, struct subset rows)
{
    struct plan plan = {.request = request, .model.schema = rows.dataset->schema, .held_folds = 1};
    plan_check_task(request, &rows.dataset->schema);
    plan.rows = request->one_network ? copy_subset(rows) : outliers_leave_out(rows, &plan.outlier);
    if (request->one_network || plan.rows.count < PLAN_MIN_ROWS || !ensemble_plan(&plan))
        single_plan(&plan);
    model_complete(&plan.model);
    plan.scoring = plan_scoring(&plan);
    return plan;
}

void plan_free(struct plan *plan)
{
    free(plan->kinds);
    free(plan->configs);
    free(plan->folds);
}
