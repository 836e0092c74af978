#include "train/cross_validation.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/pool.h"
#include "train/build.h"
#include "train/train.h"

#include <stdlib.h>

enum { SMALL_CELLS = 20000 };

struct job {
    struct subset all;
    const struct train_config *config;
    struct held_out held_out;
};

/* Then whole folds run side by side; otherwise the threads share each one. */
static bool is_small(const struct dataset *dataset)
{
    return dataset->rows * dataset->schema.width <= SMALL_CELLS;
}

static void predict_fold(struct job *job, const struct model *model, size_t fold)
{
    const struct prediction_table *table = &job->held_out.table;
    const struct head *head = &model->member.head;
    struct subset rows = folds_select(job->all, job->held_out.folds, fold, true);
    double *results = predictor_run_all(model, DETAIL_SCORES, rows);
    for (size_t i = 0; i < rows.count; i++) {
        const double *from = results + i * predictor_width(model, DETAIL_SCORES);
        double *to = job->held_out.results + rows.rows[i] * table->width;
        if (isnan(*to = *from))
            die("data row %zu has values so large that the network overflowed", rows.rows[i] + 1);
        for (size_t c = 1; c < table->width; c++) {
            size_t place = vocabulary_place(&head->classes, (double)table->classes[c - 1]);
            to[c] = place == NOT_FOUND ? head_min_score(head) : from[place + 1];
        }
    }
    free(results);
    free(rows.rows);
}

static void run_fold(void *context, size_t fold)
{
    struct job *job = context;
    const struct dataset *dataset = job->all.dataset;
    struct subset others = folds_select(job->all, job->held_out.folds, fold, false);
    struct subset rows = subset_usable(others);
    struct train_config config = *job->config;
    if (!rows.count)
        die("fold %zu leaves no rows to train on", fold + 1);

    config_plan_network(&config, rows);
    struct model model = build_model(rows, &config, fold > 0);
    config_plan_training(&config, &model.member, rows.count);
    if (fold == 0)
        train_announce(&model, rows.count, &config);
    struct train_log log = is_small(dataset) ? (struct train_log){0} : train_log_open(NULL, NULL);
    train_model(&model, (struct split){rows}, &config, &log);
    predict_fold(job, &model, fold);
    if (fold == 0)
        job->held_out.table.probabilities = head_gives_probabilities(&model.member.head);
    model_free(&model);
    free(rows.rows);
    free(others.rows);
}

struct held_out cross_validate(const struct dataset *dataset, const struct train_config *config,
                               struct fold_config folds)
{
    struct job job = {dataset_all(dataset), config};
    struct prediction_table *table = &job.held_out.table;
    table->labels = schema_target(&dataset->schema)->labels;
    table->classes = table->labels ? labels_sorted(table->labels, NULL, &table->width) : NULL;
    table->width++;
    job.held_out.folds = folds_assign(job.all, folds);
    job.held_out.results = allocate(dataset->rows, table->width * sizeof(double));
    pool_run_on(is_small(dataset) ? (size_t)folds.folds : 1, run_fold, &job, (size_t)folds.folds);
    free(job.all.rows);
    return job.held_out;
}
