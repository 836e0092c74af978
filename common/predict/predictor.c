#include "predict/predictor.h"

#include "base/memory.h"
#include "base/pool.h"

#include "model/head_classes.h"
#include "model/head_regression.h"

#include <math.h>
#include <stdlib.h>

static bool shows_outputs(struct details details)
{
    return details.shown == DETAIL_OUTPUTS || details.shown == DETAIL_LOGITS;
}

/* Joined models each have their own. */
static size_t count_intervals(const struct model *model, size_t target)
{
    size_t count = 0;
    for (size_t i = 0; i < model->interval_count; i++)
        count += model->intervals[i].target == target;
    return count;
}

/* The head in whose terms a target's outputs and logits are shown. */
static const struct head *shown_head(const struct model *model, size_t target)
{
    return &model->committees->heads[target];
}

static void check_quantiles(const struct model *model, const struct quantiles *quantiles)
{
    const char *option = quantiles->list ? "--quantile" : "--interval";
    double least = 0;
    if (schema_task(&model->schema) != TASK_REGRESS)
        die_usage("%s needs numbers, but this model predicts classes; to predict numbers, train "
                  "again with --task regress",
                  option);
    for (size_t t = 0; t < model->schema.target_count; t++)
        if (!count_intervals(model, t))
            die_usage("%s needs a model that held some rows out, with values in %s; train again on "
                      "20 rows or more, and "
                      "with an option such as --hidden add --holdout 0.2",
                      option, column_title(schema_target(&model->schema, t)));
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
    for (size_t g = 0; g < model->committee_count && shows_outputs(details); g++)
        if (!head_outputs_agree(shown_head(model, 0), model->committees[g].heads))
            die_usage("--outputs and --net need networks with the same output function and code");
    if (details.shown == DETAIL_HIDDEN && details.layer > hidden)
        die_usage("--layer %zu: the %snetwork has %zu hidden layer%s", details.layer,
                  model->networks > 1 ? "model's first " : "", hidden, plural((double)hidden));
    if (details.quantiles.names.count)
        check_quantiles(model, &details.quantiles);
}

size_t predictor_width(const struct model *model, struct details details)
{
    const struct head *head = shown_head(model, 0);
    bool by_class = details.shown == DETAIL_SCORES || head->ops == &local_code_head;
    if (details.shown == DETAIL_HIDDEN)
        return predictor_first_detail(details) +
               model_first_network(model)->layers[details.layer - 1].width;
    return predictor_first_detail(details) +
           (by_class ? model->outputs->classes.count : head->width);
}

/* The networks run one after another, so they can use the same room for their hidden layers. That
 * keeps it in the cache. With --layer, the first network keeps its own, since they are read later.
 */
static void borrow_hidden_level(const struct predictor *predictor, struct pass *pass, size_t level)
{
    bool first_is_kept = predictor->details.shown == DETAIL_HIDDEN;
    for (const struct pass *other = predictor->passes + first_is_kept; other < pass; other++) {
        if (level < other->network->depth &&
            other->network->layers[level - 1].width == pass->network->layers[level - 1].width) {
            pass_borrow(pass, other, level);
            return;
        }
    }
}

/* The networks of a committee take their inputs from the pass of its first. */
static void add_passes(struct predictor *predictor, const struct committee *committee)
{
    for (size_t i = 0; i < committee->count; i++) {
        predictor->passes = grow(predictor->passes, predictor->pass_count, sizeof(struct pass));
        struct pass *pass = &predictor->passes[predictor->pass_count++];
        *pass = pass_new(&committee->members[i].network, predictor->rows, false);
        if (i > 0)
            pass_borrow(pass, pass - i, 0);
        for (size_t level = 1; level < pass->network->depth; level++)
            borrow_hidden_level(predictor, pass, level);
    }
}

size_t predictor_row_bytes(const struct model *model, struct details details)
{
    size_t floats = 0;
    for (const struct committee *committee = model->committees;
         committee < model->committees + model->committee_count; committee++) {
        floats += committee->encoder.inputs.fan_in;
        for (size_t i = 0; i < committee->count; i++)
            for (size_t l = 0; l < committee->members[i].network.depth; l++)
                floats += committee->members[i].network.layers[l].width + GEMM_PAD;
    }
    size_t doubles = predictor_width(model, details) + model_result_width(model);
    return floats * sizeof(float) + model->schema.target_count * doubles * sizeof(double);
}

struct predictor predictor_new(const struct model *model, struct details details, size_t rows)
{
    size_t width = predictor_width(model, details), outputs = 0,
           levels = details.quantiles.names.count;
    for (size_t g = 0; g < model->committee_count; g++)
        outputs = MAX(outputs, model->committees[g].heads->width);
    size_t targets = model->schema.target_count;
    struct predictor predictor = {
        .model = model,
        .columns = model->schema.columns,
        .details = details,
        .targets = targets,
        .rows = rows,
        .width = width,
        .results = allocate(rows * targets, width * sizeof(double)),
        .means = allocate(rows * targets, model_result_width(model) * sizeof(double)),
        .decoded = allocate(outputs + model_result_width(model), sizeof(double)),
        .levels = allocate(model->interval_count, levels * sizeof(struct interval_level)),
    };
    for (size_t g = 0; g < model->committee_count; g++)
        add_passes(&predictor, &model->committees[g]);
    for (size_t i = 0; i < model->interval_count && levels; i++) {
        add_passes(&predictor, &model->intervals[i].noise);
        for (size_t q = 0; q < levels; q++)
            predictor.levels[i * levels + q] =
                intervals_level(&model->intervals[i], details.quantiles.levels[q]);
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
    free(predictor->levels);
    free(predictor->decoded);
}

/* Whether the logits come from the mean output, and are not themselves a mean. */
static bool inverts_outputs(const struct predictor *predictor)
{
    enum activation_shape shape = shown_head(predictor->model, 0)->activation->shape;
    return predictor->details.shown == DETAIL_LOGITS && predictor->model->networks > 1 &&
           (shape == SHAPE_SIGMOID || shape == SHAPE_ROW);
}

static double *result_of(const struct predictor *predictor, size_t row, size_t target)
{
    return predictor->results + (row * predictor->targets + target) * predictor->width;
}

/* Adds weight * outputs[width] to the mean outputs, which are in the terms of the shown head. */
static void add_outputs(const struct model *model, const struct head *head, const double *outputs,
                        double weight, double *mean)
{
    const struct head *shown = shown_head(model, head->target);
    const struct scaler *from = &head->scaler, *to = &shown->scaler;
    for (size_t i = 0; i < head->width; i++) {
        double x = outputs[i];
        size_t place = i;
        if ((head->link || shown->link) && head != shown)
            x = regression_output(shown, regression_value(head, x));
        else if (head->ops == &regression_head)
            x = (from->centre - to->centre) / to->scale + from->scale / to->scale * x;
        if (head->ops == &local_code_head)
            place = vocabulary_place(&model->outputs[head->target].classes,
                                     (double)head->classes.ids[i]);
        mean[place] += weight * x;
    }
}

/* Adds the outputs that were just decoded, or their logits, to a row's details. */
static void add_details(const struct predictor *predictor, const struct head *head, double weight,
                        const float *logits, size_t row)
{
    double *outputs = predictor->decoded;
    if (predictor->details.shown == DETAIL_LOGITS && !inverts_outputs(predictor))
        for (size_t i = 0; i < head->width; i++)
            outputs[i] = logits[i];
    add_outputs(predictor->model, head, outputs, weight,
                result_of(predictor, row, head->target) +
                    predictor_first_detail(predictor->details));
}

static bool are_finite(const float *values, size_t count)
{
    bool finite = true;
    for (size_t i = 0; i < count; i++)
        finite &= isfinite(values[i]) != 0;
    return finite;
}

/* Adds what one head of one network says about the rows to their means. */
static void add_head(const struct predictor *predictor, const struct head *head, double weight,
                     struct matrix_view all_logits, size_t rows)
{
    const struct vocabulary *classes = &predictor->model->outputs[head->target].classes;
    double *outputs = predictor->decoded, *scores = outputs + head->width;
    double *mean = predictor_mean(predictor, 0, head->target);
    size_t stride = predictor->targets * model_result_width(predictor->model);
    bool detailed = shows_outputs(predictor->details);
    for (size_t row = 0; row < rows; row++, mean += stride) {
        const float *logits = head_row(head, all_logits, row);
        if (isnan(*mean) || !are_finite(logits, head->width)) {
            *mean = NAN;
            continue;
        }
        *mean += weight * head->ops->decode(head, logits, outputs, scores);
        for (size_t i = 0; i < head->classes.count; i++)
            mean[classes->places[head->classes.ids[i]]] += weight * scores[i];
        if (detailed)
            add_details(predictor, head, weight, logits, row);
    }
}

static void add_network(const struct predictor *predictor, const struct committee *committee,
                        double weight, const struct pass *pass, size_t rows)
{
    for (size_t i = 0; i < committee->head_count; i++)
        add_head(predictor, &committee->heads[i], weight, pass->levels[pass->network->depth].dense,
                 rows);
}

static void run_committee(const struct predictor *predictor, const struct committee *committee,
                          const struct pass *passes, const struct grid_row *rows, size_t count)
{
    if (committee->count)
        encoder_apply(&committee->encoder, predictor->columns, rows, count, passes->levels, 0);
    for (size_t i = 0; i < committee->count; i++)
        pass_forward(&passes[i], 0, count);
}

/* Adds the quantiles of the errors, where those of the truth will go. */
static void add_quantiles(const struct predictor *predictor, size_t index,
                          const struct pass *passes, const struct grid_row *rows, size_t count)
{
    const struct intervals *intervals = &predictor->model->intervals[index];
    const struct committee *noise = &intervals->noise;
    size_t levels = predictor->details.quantiles.names.count;
    double models = (double)count_intervals(predictor->model, intervals->target);
    for (size_t row = 0; row < count; row++) {
        double root = noise->count ? 0 : 1,
               *errors = result_of(predictor, row, intervals->target) + 1;
        for (size_t i = 0; i < noise->count; i++)
            root += noise->members[i].weight *
                    regression_value(noise->heads, *pass_logits(&passes[i], row));
        struct interval_row own =
            intervals_row(intervals, predictor->columns, rows[row],
                          *predictor_mean(predictor, row, intervals->target), root);
        for (size_t q = 0; q < levels; q++)
            errors[q] += intervals_error(predictor->levels[index * levels + q], own) / models;
    }
}

static void finish_result(const struct predictor *predictor, size_t row, size_t target)
{
    const struct model *model = predictor->model;
    const struct output *output = &model->outputs[target];
    const struct head *head = shown_head(model, target);
    const double *mean = predictor_mean(predictor, row, target), *scores = mean + 1;
    double *result = result_of(predictor, row, target);
    size_t first = predictor_first_detail(predictor->details);
    *result = model->networks > 1 && !isnan(*mean) ? output_decide(output, mean) : *mean;
    for (size_t i = 1; i < first; i++)
        result[i] = *result + result[i] < output->least ? output->least : *result + result[i];
    for (size_t i = first; i < predictor->width; i++) {
        if (isnan(*result))
            result[i] = NAN;
        else if (predictor->details.shown == DETAIL_SCORES)
            result[i] = scores[i - first];
        else if (predictor->details.shown == DETAIL_HIDDEN)
            result[i] = pass_row(predictor->passes, predictor->details.layer, row)[i - first] + 0.0;
        else if (inverts_outputs(predictor))
            result[i] = activation_invert(head->activation, result[i]) / head->steepness;
    }
}

double *predictor_run(struct predictor *predictor, const struct grid_row *rows, size_t count)
{
    const struct model *model = predictor->model;
    const struct pass *pass = predictor->passes;
    size_t lines = count * predictor->targets;
    memset(predictor->results, 0, lines * predictor->width * sizeof(double));
    memset(predictor->means, 0, lines * model_result_width(model) * sizeof(double));
    for (const struct committee *committee = model->committees;
         committee < model->committees + model->committee_count; committee++) {
        run_committee(predictor, committee, pass, rows, count);
        for (size_t i = 0; i < committee->count; i++)
            add_network(predictor, committee, committee->members[i].weight, pass++, count);
    }
    for (size_t i = 0; i < model->interval_count && predictor->details.quantiles.names.count; i++) {
        run_committee(predictor, &model->intervals[i].noise, pass, rows, count);
        add_quantiles(predictor, i, pass, rows, count);
        pass += model->intervals[i].noise.count;
    }
    for (size_t row = 0; row < count; row++)
        for (size_t t = 0; t < predictor->targets; t++)
            finish_result(predictor, row, t);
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
    struct predictor predictor = predictor_new(job->model, job->details, PREDICTOR_ROWS);
    size_t width = predictor.targets * predictor.width;
    size_t end = job->rows.count * (part + 1) / job->parts;
    for (size_t first = job->rows.count * part / job->parts, count; first < end; first += count) {
        struct grid_row rows[PREDICTOR_ROWS];
        count = MIN(PREDICTOR_ROWS, end - first);
        for (size_t i = 0; i < count; i++)
            rows[i] = grid_row(&job->rows.dataset->inputs, job->rows.rows[first + i]);
        memcpy(job->results + first * width, predictor_run(&predictor, rows, count),
               count * width * sizeof(double));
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
        .results = allocate(rows.count * model->schema.target_count,
                            predictor_width(model, details) * sizeof(double)),
    };
    pool_run(run_part, &job, job.parts);
    return job.results;
}
