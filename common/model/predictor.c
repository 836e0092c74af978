#include "model/predictor.h"

#include "base/memory.h"
#include "base/pool.h"

#include <math.h>
#include <stdlib.h>

size_t predictor_width(const struct model *model, enum detail detail)
{
    const struct head *head = &model->member.head;
    return 1 + (detail == DETAIL_SCORES ? head->classes.count : head->width);
}

struct predictor predictor_new(const struct model *model, enum detail detail)
{
    const struct member *member = &model->member;
    return (struct predictor){
        .model = model,
        .detail = detail,
        .width = predictor_width(model, detail),
        .results = allocate(PREDICTOR_ROWS, predictor_width(model, detail) * sizeof(double)),
        .pass = pass_new(&member->network, PREDICTOR_ROWS, false),
        .scratch = encoder_new_scratch(member->encoder),
        .outputs = allocate(member->head.width, sizeof(double)),
        .scores = allocate(PREDICTOR_ROWS, member->head.classes.count * sizeof(double)),
    };
}

void predictor_free(struct predictor *predictor)
{
    pass_free(&predictor->pass);
    free(predictor->results);
    free(predictor->scratch);
    free(predictor->outputs);
    free(predictor->scores);
}

static void decode(const struct predictor *predictor, size_t row)
{
    const float *logits = pass_logits(&predictor->pass, row);
    double *result = predictor->results + row * predictor->width;
    double *scores = predictor_scores(predictor, row);
    const struct head *head = &predictor->model->member.head;
    bool finite = true;
    for (size_t i = 0; i < head->width; i++)
        finite &= isfinite(logits[i]) != 0;
    *result = finite ? head_decode(head, logits, predictor->outputs, scores) : NAN;
    for (size_t i = 0; i + 1 < predictor->width; i++) {
        if (!finite)
            result[i + 1] = NAN;
        else if (predictor->detail == DETAIL_SCORES)
            result[i + 1] = scores[i];
        else
            result[i + 1] = predictor->detail == DETAIL_OUTPUTS ? predictor->outputs[i] : logits[i];
    }
}

double *predictor_run(struct predictor *predictor, const struct grid_row *rows, size_t count)
{
    const struct pass *pass = &predictor->pass;
    for (size_t i = 0; i < count; i++)
        encoder_apply(predictor->model->member.encoder, rows[i], predictor->scratch, pass->levels,
                      i);
    pass_forward(pass, 0, count);
    for (size_t i = 0; i < count; i++)
        decode(predictor, i);
    return predictor->results;
}

struct job {
    const struct model *model;
    enum detail detail;
    struct subset rows;
    size_t parts;
    double *results;
};

static void run_part(void *context, size_t part)
{
    const struct job *job = context;
    struct predictor predictor = predictor_new(job->model, job->detail);
    size_t end = job->rows.count * (part + 1) / job->parts;
    for (size_t first = job->rows.count * part / job->parts, count; first < end; first += count) {
        struct grid_row rows[PREDICTOR_ROWS];
        count = MIN(PREDICTOR_ROWS, end - first);
        for (size_t i = 0; i < count; i++)
            rows[i] = grid_row(&job->rows.dataset->inputs, job->rows.rows[first + i]);
        memcpy(job->results + first * predictor.width, predictor_run(&predictor, rows, count),
               count * predictor.width * sizeof(double));
    }
    predictor_free(&predictor);
}

double *predictor_run_all(const struct model *model, enum detail detail, struct subset rows)
{
    struct job job = {
        .model = model,
        .detail = detail,
        .rows = rows,
        .parts = MIN(pool_threads(), divide_up(rows.count, PREDICTOR_ROWS)),
        .results = allocate(rows.count, predictor_width(model, detail) * sizeof(double)),
    };
    pool_run(run_part, &job, job.parts);
    return job.results;
}
