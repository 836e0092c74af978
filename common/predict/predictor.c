#include "predict/predictor.h"

#include "base/memory.h"
#include "base/pool.h"

#include <math.h>
#include <stdlib.h>

static bool shows_outputs(struct details details)
{
    return details.kind == DETAIL_OUTPUTS || details.kind == DETAIL_LOGITS;
}

static void check_quantiles(const struct model *model, const struct quantiles *quantiles)
{
    const char *option = quantiles->list ? "--quantile" : "--interval";
    double least = 0;
    if (schema_task(&model->schema) != TASK_REGRESS)
        die_usage("%s needs numbers, but this model predicts classes; to predict numbers, train "
                  "again with --task regress",
                  option);
    if (!model->interval_count)
        die_usage("%s needs a model that held some rows out; train again on 20 rows or more, and "
                  "with an option such as --hidden add --holdout 0.2",
                  option);
    for (size_t i = 0; i < model->interval_count; i++)
        least = MAX(least, conformal_min_level(&model->intervals[i].conformal));
    for (size_t i = 0; i < quantiles->names.count; i++)
        if (MIN(quantiles->levels[i], 1 - quantiles->levels[i]) < least - 1e-12)
            die_usage("%s: the model's held-out rows allow an interval of at most %.4g, and "
                      "quantiles from %.4g to %.4g; ask for less, or train on more rows",
                      option, floor(1e4 * (1 - 2 * least)) / 1e4, ceil(1e4 * least) / 1e4,
                      floor(1e4 * (1 - least)) / 1e4);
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
    if (details.quantiles.names.count)
        check_quantiles(model, &details.quantiles);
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
static void add_passes(struct predictor *predictor, const struct group *group)
{
    for (size_t i = 0; i < group->count; i++) {
        predictor->passes = grow(predictor->passes, predictor->pass_count, sizeof(struct pass));
        struct pass *pass = &predictor->passes[predictor->pass_count++];
        *pass = pass_new(&group->members[i].network, PREDICTOR_ROWS, false);
        if (i > 0)
            pass_share_inputs(pass, pass - i);
    }
}

struct predictor predictor_new(const struct model *model, struct details details)
{
    size_t width = predictor_width(model, details), outputs = 0,
           levels = details.quantiles.names.count;
    for (size_t g = 0; g < model->group_count; g++)
        outputs = MAX(outputs, model->groups[g].head.width);
    struct predictor predictor = {
        .model = model,
        .columns = model->schema.columns,
        .details = details,
        .width = width,
        .results = allocate(PREDICTOR_ROWS, width * sizeof(double)),
        .means = allocate(PREDICTOR_ROWS, (1 + model->classes.count) * sizeof(double)),
        .decoded = allocate(outputs + model->classes.count, sizeof(double)),
        .scores_at = allocate(model->interval_count, levels * sizeof(double)),
    };
    for (size_t g = 0; g < model->group_count; g++)
        add_passes(&predictor, &model->groups[g]);
    for (size_t i = 0; i < model->interval_count && levels; i++) {
        add_passes(&predictor, &model->intervals[i].noise);
        for (size_t q = 0; q < levels; q++)
            predictor.scores_at[i * levels + q] =
                conformal_quantile(&model->intervals[i].conformal, details.quantiles.levels[q]);
    }
    return predictor;
}

void predictor_free(struct predictor *predictor)
{
    for (size_t i = 0; i < predictor->pass_count; i++)
        pass_free(&predictor->passes[i]);
    free(predictor->passes);
    free(predictor->results);
    free(predictor->means);
    free(predictor->scores_at);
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

static void run_group(const struct predictor *predictor, const struct group *group,
                      const struct pass *passes, const struct grid_row *rows, size_t count)
{
    for (size_t row = 0; row < count && group->count; row++)
        encoder_apply(&group->encoder, predictor->columns, rows[row], passes->levels, row);
    for (size_t i = 0; i < group->count; i++)
        pass_forward(&passes[i], 0, count);
}

/* Adds the quantiles of the errors, where those of the truth will go. */
static void add_quantiles(const struct predictor *predictor, size_t index,
                          const struct pass *passes, size_t rows)
{
    const struct intervals *intervals = &predictor->model->intervals[index];
    const struct group *noise = &intervals->noise;
    size_t levels = predictor->details.quantiles.names.count;
    for (size_t row = 0; row < rows; row++) {
        double root = noise->count ? 0 : 1,
               *errors = predictor->results + row * predictor->width + 1;
        for (size_t i = 0; i < noise->count; i++)
            root += noise->members[i].weight *
                    regression_value(&noise->head, *pass_logits(&passes[i], row));
        double unit =
            intervals_growth(intervals, predictor_scores(predictor, row)[-1]) * (root * root);
        for (size_t q = 0; q < levels; q++)
            errors[q] += predictor->scores_at[index * levels + q] * unit /
                         (double)predictor->model->interval_count;
    }
}

static double least_prediction(const struct model *model)
{
    double least = INFINITY;
    for (const struct group *group = model->groups; group < model->groups + model->group_count;
         group++)
        least = MIN(least, group->head.floored ? group->head.floor : -INFINITY);
    return least;
}

static void finish_row(const struct predictor *predictor, size_t row)
{
    const struct model *model = predictor->model;
    const struct head *head = &model->groups->head;
    const double *scores = predictor_scores(predictor, row), *mean = scores - 1;
    double *result = predictor->results + row * predictor->width;
    size_t first = predictor_first_detail(predictor->details);
    *result = model->networks > 1 && !isnan(*mean) ? model_decide(model, mean) : *mean;
    for (size_t i = 1; i < first; i++)
        result[i] = *result + result[i] < least_prediction(model) ? least_prediction(model)
                                                                  : *result + result[i];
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
        run_group(predictor, group, pass, rows, count);
        for (size_t i = 0; i < group->count; i++, pass++) {
            for (size_t row = 0; row < count; row++)
                add_answer(predictor, &group->head, group->members[i].weight,
                           pass_logits(pass, row), row);
        }
    }
    for (size_t i = 0; i < model->interval_count && predictor->details.quantiles.names.count; i++) {
        run_group(predictor, &model->intervals[i].noise, pass, rows, count);
        add_quantiles(predictor, i, pass, count);
        pass += model->intervals[i].noise.count;
    }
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
