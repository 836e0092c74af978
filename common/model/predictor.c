#include "model/predictor.h"

#include "base/memory.h"
#include "base/pool.h"

#include <math.h>
#include <stdlib.h>

static bool shows_outputs(struct details details)
{
    return details.kind == DETAIL_OUTPUTS || details.kind == DETAIL_LOGITS;
}

void predictor_check(const struct model *model, struct details details)
{
    size_t hidden = model_first_network(model)->depth - 1;
    for (size_t g = 0; g < model->group_count && shows_outputs(details); g++)
        if (!head_outputs_agree(&model->groups->head, &model->groups[g].head))
            die_usage("--outputs and --net need networks with the same output function and code");
    if (details.kind == DETAIL_HIDDEN && details.layer > hidden)
        die_usage("--layer %zu: the %snetwork has %zu hidden layer%s", details.layer,
                  model->networks > 1 ? "model's first " : "", hidden, plural((double)hidden));
    if (details.level > 0 && schema_task(&model->schema) != TASK_REGRESS)
        die_usage("--interval needs a model that predicts numbers; a classifier's probabilities "
                  "say how sure it is");
    if (details.level > 0 && !model->interval_count)
        die_usage(
            "--interval needs a model that keeps its errors on held-out rows; train one on 20 rows "
            "or more, with no option for its network, or with --holdout");
    for (size_t i = 0; i < model->interval_count && details.level > 0; i++) {
        size_t rows = model->intervals[i].conformal.rows;
        if (isnan(conformal_quantile(&model->intervals[i].conformal, details.level)))
            die_usage("--interval %g: the model's %zu held-out rows allow a level of at most %.4g; "
                      "ask for "
                      "that, or train on more rows",
                      details.level, rows, floor(1e4 * (double)rows / (double)(rows + 1)) / 1e4);
    }
}

size_t predictor_width(const struct model *model, struct details details)
{
    const struct head *head = &model->groups->head;
    bool by_class = details.kind == DETAIL_SCORES || head->kind == &local_code_head;
    if (details.kind == DETAIL_HIDDEN)
        return predictor_first_detail(details) +
               model_first_network(model)->layers[details.layer - 1].width;
    return predictor_first_detail(details) + (by_class ? model->classes.count : head->width);
}

/* The networks of a group take their inputs from the pass of its first. */
static struct pass *new_passes(const struct model *model)
{
    struct pass *passes = allocate(model->networks + model->interval_count, sizeof *passes);
    struct pass *next = passes, *noise = passes + model->networks;
    for (size_t g = 0; g < model->group_count; g++) {
        const struct pass *first = next;
        for (size_t i = 0; i < model->groups[g].count; i++, next++) {
            *next = pass_new(&model->groups[g].members[i].network, PREDICTOR_ROWS, false);
            if (i > 0)
                pass_share_inputs(next, first);
        }
        for (size_t i = 0; i < model->interval_count; i++) {
            if (model->intervals[i].group == g) {
                noise[i] = pass_new(&model->intervals[i].noise, PREDICTOR_ROWS, false);
                pass_share_inputs(&noise[i], first);
            }
        }
    }
    return passes;
}

struct predictor predictor_new(const struct model *model, struct details details)
{
    size_t width = predictor_width(model, details), outputs = 0;
    for (size_t g = 0; g < model->group_count; g++)
        outputs = MAX(outputs, model->groups[g].head.width);
    return (struct predictor){
        .model = model,
        .columns = model->schema.columns,
        .details = details,
        .width = width,
        .results = allocate(PREDICTOR_ROWS, width * sizeof(double)),
        .means = allocate(PREDICTOR_ROWS, (1 + model->classes.count) * sizeof(double)),
        .passes = new_passes(model),
        .decoded = allocate(outputs + model->classes.count, sizeof(double)),
    };
}

void predictor_free(struct predictor *predictor)
{
    for (size_t i = 0; i < predictor->model->networks + predictor->model->interval_count; i++)
        pass_free(&predictor->passes[i]);
    free(predictor->passes);
    free(predictor->results);
    free(predictor->means);
    free(predictor->decoded);
}

/* Whether the logits come from the mean output, and are not themselves a mean. */
static bool inverts_outputs(const struct predictor *predictor)
{
    enum activation_shape shape = predictor->model->groups->head.activation->shape;
    return predictor->details.kind == DETAIL_LOGITS && predictor->model->networks > 1 &&
           (shape == SHAPE_SIGMOID || shape == SHAPE_ROW);
}

/* Adds one network's answer to a row's means. */
static void add_answer(const struct predictor *predictor, const struct head *head, double weight,
                       const float *logits, size_t row)
{
    const struct model *model = predictor->model;
    double *mean = predictor_scores(predictor, row) - 1;
    double *outputs = predictor->decoded, *scores = outputs + head->width;
    for (size_t i = 0; i < head->width; i++)
        *mean = isfinite(logits[i]) ? *mean : NAN;
    if (isnan(*mean))
        return;
    *mean += weight * head->kind->decode(head, logits, outputs, scores);
    for (size_t i = 0; i < head->classes.count; i++)
        mean[1 + vocabulary_place(&model->classes, (double)head->classes.ids[i])] +=
            weight * scores[i];
    if (!shows_outputs(predictor->details))
        return;
    if (predictor->details.kind == DETAIL_LOGITS && !inverts_outputs(predictor))
        for (size_t i = 0; i < head->width; i++)
            outputs[i] = logits[i];
    head_add_outputs(head, outputs, weight, &model->groups->head, &model->classes,
                     predictor->results + row * predictor->width +
                         predictor_first_detail(predictor->details));
}

/* Leaves the mean half-width where the interval's ends will go. */
static void add_intervals(const struct predictor *predictor, size_t index, size_t rows)
{
    const struct model *model = predictor->model;
    const struct pass *pass = &predictor->passes[model->networks + index];
    double score = conformal_quantile(&model->intervals[index].conformal, predictor->details.level);
    pass_forward(pass, 0, rows);
    for (size_t row = 0; row < rows; row++)
        predictor->results[row * predictor->width + 1] +=
            score * conformal_unit(*pass_logits(pass, row)) / (double)model->interval_count;
}

static void finish_row(const struct predictor *predictor, size_t row)
{
    const struct model *model = predictor->model;
    const struct head *head = &model->groups->head;
    const double *scores = predictor_scores(predictor, row), *mean = scores - 1;
    double *result = predictor->results + row * predictor->width;
    size_t first = predictor_first_detail(predictor->details);
    *result = model->networks > 1 && !isnan(*mean) ? model_decide(model, mean) : *mean;
    if (predictor->details.level > 0) {
        result[2] = *result + result[1];
        result[1] = *result - result[1];
    }
    for (size_t i = first; i < predictor->width; i++) {
        if (isnan(*result))
            result[i] = NAN;
        else if (predictor->details.kind == DETAIL_SCORES)
            result[i] = scores[i - first];
        else if (predictor->details.kind == DETAIL_HIDDEN)
            result[i] = pass_row(predictor->passes, predictor->details.layer, row)[i - first] + 0.0;
        else if (inverts_outputs(predictor))
            result[i] = activation_invert(head->activation, result[i]) / head->steepness;
    }
}

double *predictor_run(struct predictor *predictor, const struct grid_row *rows, size_t count)
{
    const struct model *model = predictor->model;
    const struct pass *pass = predictor->passes;
    memset(predictor->results, 0, count * predictor->width * sizeof(double));
    memset(predictor->means, 0, count * (1 + model->classes.count) * sizeof(double));
    for (const struct group *group = model->groups; group < model->groups + model->group_count;
         group++) {
        for (size_t row = 0; row < count; row++)
            encoder_apply(&group->encoder, predictor->columns, rows[row], pass->levels, row);
        for (size_t i = 0; i < group->count; i++, pass++) {
            pass_forward(pass, 0, count);
            for (size_t row = 0; row < count; row++)
                add_answer(predictor, &group->head, group->members[i].weight,
                           pass_logits(pass, row), row);
        }
    }
    for (size_t i = 0; i < model->interval_count && predictor->details.level > 0; i++)
        add_intervals(predictor, i, count);
    for (size_t row = 0; row < count; row++)
        finish_row(predictor, row);
    return predictor->results;
}

struct job {
    const struct model *model;
    struct details details;
    struct subset rows;
    size_t parts;
    double *results;
};

static void run_part(void *context, size_t part)
{
    const struct job *job = context;
    struct predictor predictor = predictor_new(job->model, job->details);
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

double *predictor_run_all(const struct model *model, struct details details, struct subset rows)
{
    struct job job = {
        .model = model,
        .details = details,
        .rows = rows,
        .parts = MIN(pool_threads(), divide_up(rows.count, PREDICTOR_ROWS)),
        .results = allocate(rows.count, predictor_width(model, details) * sizeof(double)),
    };
    pool_run(run_part, &job, job.parts);
    return job.results;
}
