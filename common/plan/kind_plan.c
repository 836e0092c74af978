#include "plan/kind_plan.h"

#include "base/memory.h"
#include "feature/encoder_fit.h"

#include <stdlib.h>

/* A number needs finer weights than a class. It gets this share of the lasso, and no dropout. */
#define NUMBER_LASSO 0.1

/* Averaging removes some of the noise that long training adds, so the best epoch for a mean of
 * networks is later than the best one for each. */
#define LATE_STOP 0.15
#define VERY_LATE_STOP 1.5

enum {
    MIN_BATCH = 24,
    MIN_EPOCHS = 8,
    MAX_EPOCHS = 700,
    PATIENCE_STEPS = 300,
    SPARSE_WEIGHTS = 1 << 17, /* in one network, if the sparse inputs can feed so few neurons */
};

struct train_config kind_descent(const struct kind *kind, size_t rows)
{
    size_t batch = MAX(MIN(rows / 24, kind->batch), MIN_BATCH);
    size_t batches = divide_up(rows - rows / holdout_min_folds(rows), batch);
    return (struct train_config){
        .decay = kind->decay,
        .dropout = kind->dropout,
        .lasso = kind->lasso * sqrt(1000 / (double)rows),
        .rate = kind->rate,
        .momentum = 0.9,
        .warm_up_steps = 30,
        .batch = batch,
        .epochs = MAX(MIN(divide_up(kind->steps, batches), MAX_EPOCHS), MIN_EPOCHS),
        .sparse_wait = kind->sparse_wait,
        .averaged = true,
        .patience = MAX(divide_up(PATIENCE_STEPS, batches), 2),
        .patience_growth = 0.3,
        .min_gain = 0.05,
        .start_counts = true,
    };
}

static struct train_config config_of(const struct kind *kind, const struct plan *plan)
{
    bool entropy = plan_loss(plan) == LOSS_CROSS_ENTROPY;
    struct train_config config = {
        .solver = SOLVER_RIDGE, .reweighted = kind->lasso > 0, .epochs = 16, .patience = 2};
    if (kind->steps) {
        config = kind_descent(kind, plan->holdout.rows.count);
        if (plan->holdout.count > 2)
            config.tolerance = kind->keeps_late ? VERY_LATE_STOP : LATE_STOP;
        config.rounded = true;
        if (schema_task(&plan->model.schema) == TASK_REGRESS) {
            config.lasso *= NUMBER_LASSO;
            config.dropout = 0;
        }
    }
    config.balance = plan->request->balance;
    config.calibrated = entropy;
    if (!kind_depth(kind) && kind->tail == AS_IS && !plan->request->validated)
        config.precisions = plan->findings.precisions;
    config.judged_calibrated =
        entropy && (kind->steps || schema_target(&plan->model.schema, 0)->bags);
    return config;
}

struct architecture kind_architecture(const struct kind *kind, const struct encoder *encoder)
{
    size_t width = kind->sparse_width;
    while (width > 4 &&
           width * encoder->inputs.embeddings[SPARSE].inputs > SPARSE_WEIGHTS * kind->sparse_room)
        width /= 2;
    return (struct architecture){.hidden = kind->hidden,
                                 .depth = kind_depth(kind),
                                 .act = kind->act ? activation_find(kind->act) : NULL,
                                 .steepness = 1,
                                 .first_gain = kind->gain,
                                 .later_gain = 6,
                                 .sparse_width = width};
}

/* A new array of the proven combinations, and of the kind's share of the guesses. */
static struct combination *choose_combinations(const struct kind *kind,
                                               const struct findings *findings, size_t *count)
{
    size_t guesses = findings->combination_count - findings->proven;
    *count = findings->proven + MIN(kind->guesses, guesses);
    struct combination *chosen = allocate(*count, sizeof *chosen);
    for (size_t i = 0; i < *count; i++)
        chosen[i] =
            findings->combinations[i < findings->proven
                                       ? i
                                       : findings->proven +
                                             (kind->first_guess + i - findings->proven) % guesses];
    return chosen;
}

static struct encoder fit_encoder(const struct kind *kind, struct subset rows,
                                  const struct findings *findings, const signed char *rules,
                                  bool tight)
{
    size_t columns = rows.dataset->schema.count, width = rows.dataset->inputs.width;
    bool *sparse = allocate(columns, sizeof *sparse),
         *needless = allocate(columns, sizeof *needless);
    for (size_t i = 0; i < columns; i++) {
        bool is_number = rows.dataset->schema.columns[i].type == TYPE_NUMBER;
        bool useful = findings->useful && findings->useful[i];
        sparse[i] = (kind->sparse == ALL && !is_number) || (kind->sparse != NONE && useful);
        needless[i] = kind->is_choosy && findings->needless && findings->needless[i] && !useful &&
                      !(rules && rules[i]);
        width -= needless[i];
    }
    struct encoder_config config = {.method = kind->scale,
                                    .bins = plan_bins(rows.count, width, kind->bins),
                                    .tight = tight,
                                    .lookups = true,
                                    .label_scale = kind->label_scale,
                                    .sparse = sparse,
                                    .jumps = findings->jumps,
                                    .jump_count = findings->jump_count,
                                    .needless = needless,
                                    .rules = rules};
    config.combinations = choose_combinations(kind, findings, &config.combination_count);
    struct encoder encoder = encoder_fit(rows, &config);
    if (encoder_is_empty(&encoder)) {
        encoder_free(&encoder);
        config.sparse = NULL;
        config.lookups = false; /* so that even a constant is an input */
        encoder = encoder_fit(rows, &config);
    }
    free(config.combinations);
    free(needless);
    free(sparse);
    return encoder;
}

struct encoder kind_full_encoder(struct subset rows)
{
    bool *all = allocate(rows.dataset->schema.count, sizeof *all);
    for (size_t i = 0; i < rows.dataset->schema.count; i++)
        all[i] = true;
    struct encoder encoder = fit_encoder(&(struct kind){.bins = 2, .sparse = ALL, .label_scale = 1},
                                         rows, &(struct findings){.useful = all}, NULL, false);
    free(all);
    return encoder;
}

static struct head head_of(const struct kind *kind, const struct plan *plan, size_t target)
{
    double least = stats_of_target(plan->holdout.rows, target).low;
    bool on_log_scale = kind->tail != AS_IS && plan->long_tails[target];
    struct head head = plan_head(plan, on_log_scale ? plan_log_scale_loss(least) : plan_loss(plan));
    head.floored = schema_task(&plan->model.schema) == TASK_REGRESS && least >= 0;
    head.smoothing = head.loss == LOSS_CROSS_ENTROPY && kind_depth(kind) ? 0.01f : 0;
    if (head.tags) /* so that a tag that a fold lacks is still possible */
        head.smoothing = (float)(0.2 / (double)plan->holdout.rows.count);
    return head;
}

void kind_add(struct plan *plan, const struct kind *kind, size_t count)
{
    bool tight =
        kind->tail == TIGHT && memchr(plan->long_tails, true, plan->model.schema.target_count);
    struct committee committee = {.encoder = fit_encoder(kind, plan->holdout.rows, &plan->findings,
                                                         plan->request->rules, tight)};
    for (size_t t = 0; t < plan->model.schema.target_count; t++)
        committee_add_head(&committee, head_of(kind, plan, t));
    *plan_add(plan, committee, kind_architecture(kind, &committee.encoder), count) =
        config_of(kind, plan);
}
