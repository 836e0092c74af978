#include "train/cross_validation.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/pool.h"
#include "base/progress.h"
#include "data/folds.h"
#include "train/report.h"
#include "train/train.h"

#include <stdlib.h>

#define TOO_SURE 1.2 /* times the log loss of equal probabilities */

enum { SMALL_CELLS = 20000 };

struct job {
    struct subset all;
    const struct train_request *request;
    struct fold_config folds;
    struct cross_validation result;
};

static void predict_fold(struct job *job, const struct model *model, size_t fold)
{
    const struct prediction_table *table = &job->result.table;
    struct subset rows = folds_select(job->all, job->result.folds, fold, true);
    size_t width = predictor_width(model, table->details);
    double *results = predictor_run_all(model, table->details, rows);
    for (size_t i = 0; i < rows.count; i++) {
        const double *from = results + i * width;
        double *to = job->result.results + rows.rows[i] * table->width;
        if (isnan(*to = *from))
            die("data row %zu has values so large that the network overflowed", rows.rows[i] + 1);
        for (size_t c = 1; c < table->width; c++) {
            size_t place = table->labels
                               ? vocabulary_place(&model->classes, (double)table->classes[c - 1])
                               : c - 1;
            to[c] = place == NOT_FOUND ? head_min_score(&model->groups->head) : from[place + 1];
        }
    }
    free(results);
    free(rows.rows);
}

static void run_fold(void *context, size_t fold)
{
    struct job *job = context;
    struct subset others = folds_train_set(job->all, job->result.folds, fold, job->folds);
    struct subset rows = subset_usable(others);
    if (!rows.count)
        die("fold %zu leaves no rows to train on", fold + 1);
    struct plan plan = plan_new(job->request, rows);
    if (schema_task(&plan.model.schema) != TASK_REGRESS ||
        !plan.folds) /* what would fail after training */
        predictor_check(&plan.model, job->result.table.details);
    if (fold == 0) {
        report_plan(&plan, job->all.count, (size_t)job->folds.folds);
        job->result.table.probabilities = plan.model.probabilities;
        job->result.table.spread = plan.model.groups->head.scaler.scale;
    }
    train_new(&plan, (struct train_log){.work = 1}, true);
    predictor_check(&plan.model, job->result.table.details);
    predict_fold(job, &plan.model, fold);
    model_free(&plan.model);
    plan_free(&plan);
    free(plan.rows.rows);
    free(rows.rows);
    free(others.rows);
}

/* One network that holds no rows out can learn its rows by heart, and is then sure when it is
 * wrong.
 */
static void warn_if_too_sure(const struct dataset *dataset, const struct cross_validation *result)
{
    const struct prediction_table *table = &result->table;
    struct vocabulary classes = {.ids = (size_t *)table->classes, .count = table->width - 1};
    double loss = 0, rows = 0, guess = log((double)classes.count);
    vocabulary_index(&classes);
    for (size_t row = 0; row < dataset->rows; row++) {
        const double *scores = result->results + row * table->width;
        double truth = dataset->targets[row];
        /* A class that its fold's training rows lack has a score of 0, through no fault. */
        if (result->folds[row] != FOLD_NONE && !isnan(truth) &&
            scores[1 + vocabulary_place(&classes, truth)] > 0) {
            loss += scorings[LOSS_CROSS_ENTROPY].loss(scores, truth, &classes, 0);
            rows++;
        }
    }
    if (loss > TOO_SURE * guess * rows)
        warning("the log loss is %.3g, and a blind guess would get %.3g: the network is too sure "
                "of its answers; give --holdout 0.2, or use the default model",
                loss / rows, guess);
    free(classes.places);
}

struct cross_validation cross_validate(const struct dataset *dataset,
                                       const struct train_request *request,
                                       struct fold_config folds, struct details details)
{
    struct job job = {dataset_all(dataset), request, folds};
    struct prediction_table *table = &job.result.table;
    size_t count = (size_t)folds.folds;
    table->labels = schema_target(&dataset->schema)->labels;
    table->classes = table->labels ? labels_sorted(table->labels, NULL, &table->width) : NULL;
    table->width += predictor_first_detail(details);
    table->details = details;
    job.result.folds = folds_assign(job.all, folds);
    job.result.results = allocate(dataset->rows, table->width * sizeof(double));
    twins_note(dataset, job.result.folds, folds);

    /* Small single networks run side by side; otherwise the threads share each fold. */
    bool small = dataset->rows * dataset->schema.width <= SMALL_CELLS && request->one_network;
    progress_start("training", (double)count);
    pool_run_on(small ? count : 1, run_fold, &job, count);
    progress_end();
    if (table->probabilities)
        warn_if_too_sure(dataset, &job.result);
    free(job.all.rows);
    return job.result;
}
