#include "train/cross_validation.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/pool.h"
#include "base/progress.h"
#include "data/folds.h"
#include "train/report.h"
#include "train/train.h"

#include <stdlib.h>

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
    free(rows.rows);
    free(others.rows);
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
    free(job.all.rows);
    return job.result;
}
