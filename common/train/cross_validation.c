#include "train/cross_validation.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/pool.h"
#include "base/progress.h"
#include "report/report.h"
#include "train/train.h"

#include <stdlib.h>

#define TOO_SURE 1.2 /* times the log loss of equal probabilities */

enum { SMALL_CELLS = 20000 };

struct job {
    struct subset all; /* with counts expanded */
    size_t *all_folds;
    const struct train_request *request;
    struct fold_config folds;
    struct details details;
    struct output *outputs; /* with all classes of the dataset */
    struct cross_validation result;
};

/* A fold's model may lack some of the classes. */
static void copy_result(const struct job *job, const struct model *model, size_t target,
                        const double *from, double *to)
{
    const struct vocabulary *classes = &job->outputs[target].classes;
    memcpy(to, from, predictor_first_detail(job->details) * sizeof *to);
    for (size_t c = 0; c < classes->count; c++) {
        size_t place = vocabulary_place(&model->outputs[target].classes, (double)classes->ids[c]);
        to[1 + c] = place == NOT_FOUND ? head_min_score(model->committees->heads) : from[1 + place];
    }
}

static void predict_fold(struct job *job, const struct model *model, size_t fold)
{
    struct subset rows = folds_select(job->result.rows, job->result.folds, fold, true);
    size_t width = predictor_width(model, job->details), targets = model->schema.target_count;
    double *results = predictor_run_all(model, job->details, rows);
    const double *from = results;
    for (size_t line = 0; line < job->result.rows.count * targets; line++) {
        if (job->result.folds[line / targets] != fold)
            continue;
        if (isnan(*from))
            die("data row %zu has values so large that the network overflowed",
                job->result.rows.rows[line / targets] + 1);
        copy_result(job, model, line % targets, from,
                    job->result.results + line * job->result.width);
        from += width;
    }
    free(results);
    free(rows.rows);
}

/* Refuses now what would fail after training. */
static void check_fold(struct plan *plan, void *context)
{
    const struct job *job = context;
    if (schema_task(&plan->model.schema) != TASK_REGRESS || holdout_is_empty(&plan->holdout))
        predictor_check(&plan->model, job->details);
}

/* The first fold stands for all in the notes, and in the digits of the predictions. */
static void check_first_fold(struct plan *plan, void *context)
{
    struct job *job = context;
    check_fold(plan, context);
    report_plan(plan, job->all.dataset->rows, (size_t)job->folds.folds);
    for (size_t t = 0; t < plan->model.schema.target_count; t++) {
        job->outputs[t].probabilities = plan->model.outputs[t].probabilities;
        job->outputs[t].spread = plan->model.outputs[t].spread;
    }
}

static void run_fold(void *context, size_t fold)
{
    struct job *job = context;
    struct subset others = folds_train_set(job->all, job->all_folds, fold, job->folds);
    struct subset rows = subset_usable(others);
    if (!rows.count)
        die("fold %zu leaves no rows to train on", fold + 1);
    struct plan plan = plan_start(job->request, rows);
    train(&plan, (struct train_caller){.on_planned = fold ? check_fold : check_first_fold,
                                       .context = job,
                                       .log = &(struct train_log){.work = 1},
                                       .wants_intervals = job->details.quantiles.names.count});
    predictor_check(&plan.model, job->details);
    predict_fold(job, &plan.model, fold);
    model_free(&plan.model);
    plan_free(&plan);
    free(rows.rows);
    free(others.rows);
}

/* A network that holds no rows out can learn its rows by heart, and is then sure when it
 * is wrong. */
static void warn_if_too_sure(const struct job *job)
{
    size_t targets = job->all.dataset->schema.target_count;
    double loss = 0, lines = 0, guess = log((double)job->outputs->classes.count);
    for (size_t line = 0; line < job->result.rows.count * targets; line++) {
        const struct output *output = &job->outputs[line % targets];
        const double *result = job->result.results + line * job->result.width;
        double truth = subset_target(job->result.rows, line / targets, line % targets);
        /* A class that its fold's training rows lack has a score of 0, through no fault. */
        if (!isnan(truth) && result[1 + vocabulary_place(&output->classes, truth)] > 0) {
            loss += scorings[LOSS_CROSS_ENTROPY].loss(output, result, truth);
            lines++;
        }
    }
    if (loss > TOO_SURE * guess * lines)
        warning("the log loss is %.3g, and a blind guess would get %.3g: the network is too sure "
                "of its answers; give --holdout 0.2, or use the default model",
                loss / lines, guess);
}

/* A new array. */
static struct output *describe_outputs(const struct schema *schema)
{
    struct output *outputs = allocate(schema->target_count, sizeof *outputs);
    for (size_t t = 0; t < schema->target_count; t++) {
        struct vocabulary *classes = &outputs[t].classes;
        outputs[t].column = schema_target(schema, t);
        classes->labels = outputs[t].column->labels;
        if (classes->labels)
            classes->ids = labels_sorted(classes->labels, NULL, &classes->count);
        vocabulary_index(classes);
    }
    return outputs;
}

/* The parts of one row that share a fold become one row again. */
static void list_tested_rows(struct job *job)
{
    struct cross_validation *result = &job->result;
    struct subset all = job->all;
    result->rows = (struct subset){all.dataset, allocate(all.count, sizeof(size_t))};
    result->weights = allocate(all.count, sizeof *result->weights);
    result->folds = allocate(all.count, sizeof *result->folds);
    for (size_t i = 0, first = 0; i < all.count; i++) {
        first = i > 0 && all.rows[i] == all.rows[i - 1] ? first : result->rows.count;
        size_t place = first;
        while (place < result->rows.count && result->folds[place] != job->all_folds[i])
            place++;
        result->rows.count = MAX(result->rows.count, place + 1);
        result->rows.rows[place] = all.rows[i];
        result->folds[place] = job->all_folds[i];
        result->weights[place] += dataset_weight(all.dataset, all.rows[i]);
    }
}

struct cross_validation cross_validate(const struct dataset *dataset,
                                       const struct train_request *request,
                                       struct fold_config folds, struct details details)
{
    const struct schema *schema = &dataset->schema;
    struct subset table = dataset_all(dataset);
    struct job job = {.all = observations_expand(table).rows,
                      .request = request,
                      .folds = folds,
                      .details = details,
                      .outputs = describe_outputs(schema)};
    size_t count = (size_t)folds.folds;
    job.result.width = predictor_first_detail(details) + job.outputs->classes.count;
    job.all_folds = folds_assign(job.all, folds);
    list_tested_rows(&job);
    job.result.results =
        allocate(job.result.rows.count * schema->target_count, job.result.width * sizeof(double));

    /* Small single networks run side by side; otherwise the threads share each fold. */
    bool small = job.all.count * schema->width <= SMALL_CELLS && request->one_network;
    progress_start("training", (double)count);
    pool_run_on(small ? count : 1, run_fold, &job, count);
    progress_end();
    if (job.outputs->probabilities && job.outputs->column->type == TYPE_CATEGORY)
        warn_if_too_sure(&job);
    job.result.table =
        prediction_table_new(job.outputs, schema->target_count, details, job.result.width);
    free(job.all_folds);
    free(job.all.rows);
    free(table.rows);
    return job.result;
}
