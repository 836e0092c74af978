#include "search/errors.h"

#include "base/memory.h"
#include "base/random.h"
#include "fit/examples.h"
#include "plan/held_out.h"

#include <stdlib.h>

enum { MAX_ROWS = 200000, CHUNK_SCORES = 1 << 19 };

/* The second of two classes says nothing new. */
static size_t errors_of_a_target(const struct output *output)
{
    return output->classes.count > 2 || output->column->bags ? output->classes.count : 1;
}

/* The root of a number's error tames the largest ones. */
static void add_row(const struct errors *errors, size_t i, const struct model *model,
                    const double *results, const float *weights)
{
    size_t each = errors_of_a_target(model->outputs);
    for (size_t t = 0; t < model->schema.target_count; t++) {
        const struct output *output = &model->outputs[t];
        const double *result = results + t * model_result_width(model);
        double truth = subset_target(errors->rows, i, t);
        for (size_t c = 0; c < each && !isnan(truth); c++) {
            double error = output_error(output, result, truth, c);
            if (!output->classes.count)
                error = copysign(sqrt(fabs(error) / output->spread), error);
            double variance = output->classes.count ? result[1 + c] * (1 - result[1 + c]) : 1;
            errors->values[i * errors->width + (t * each + c) % errors->width] +=
                (float)(weights[t] * error);
            errors->variances[i] += (float)(weights[t] * weights[t] * variance);
        }
    }
}

/* The mean of the values becomes 0, and that of the variances their mean square. */
static void centre(const struct errors *errors)
{
    size_t cells = errors->rows.count * errors->width;
    double means[MAX_ERRORS] = {0}, squares = 0, variances = 0;
    for (size_t i = 0; i < cells; i++)
        means[i % errors->width] += errors->values[i] / (double)errors->rows.count;
    for (size_t i = 0; i < cells; i++) {
        errors->values[i] -= (float)means[i % errors->width];
        squares += errors->values[i] * errors->values[i];
        variances += errors->variances[i / errors->width];
    }
    for (size_t i = 0; i < errors->rows.count && variances > 0; i++)
        errors->variances[i] *= (float)(squares / variances);
}

/* Rows that one network predicts: those that it held out, and its share of those that none did. */
static void add_network(const struct errors *errors, const struct plan *plan,
                        const size_t *networks, size_t network, const float *weights)
{
    size_t targets = plan->model.schema.target_count,
           width = targets * model_result_width(&plan->model);
    size_t chunk = MAX(CHUNK_SCORES / width, 1), *places = allocate(chunk, sizeof *places);
    struct subset rows = {errors->rows.dataset, allocate(chunk, sizeof *rows.rows)};
    for (size_t next = 0; next < errors->rows.count;) {
        for (rows.count = 0; next < errors->rows.count && rows.count < chunk; next++) {
            places[rows.count] = next;
            rows.rows[rows.count] = errors->rows.rows[next];
            rows.count += networks[next] == network;
        }
        double *results = held_out_predict_fold(plan, 0, network, rows);
        for (size_t i = 0; i < rows.count; i++)
            add_row(errors, places[i], &plan->model, results + i * width,
                    weights + places[i] * targets);
        free(results);
    }
    free(rows.rows);
    free(places);
}

struct errors errors_of(const struct plan *plan)
{
    const struct holdout *holdout = &plan->holdout;
    size_t count = MIN(holdout->rows.count, MAX_ROWS);
    struct errors errors = {
        .rows = {holdout->rows.dataset, allocate(count, sizeof(size_t)), count},
        .width = MIN(plan->model.schema.target_count * errors_of_a_target(plan->model.outputs),
                     MAX_ERRORS),
        .variances = allocate(count, sizeof(float))};
    errors.values = allocate(count, errors.width * sizeof(float));
    struct random random = random_start(plan_seed(plan, 0), 0);
    size_t *networks = random_order(&random, holdout->rows.count);
    for (size_t i = 0; i < count; i++) {
        errors.rows.rows[i] = holdout->rows.rows[networks[i]];
        networks[i] = holdout->folds ? holdout->folds[networks[i]] % holdout->count : 0;
    }
    float *weights = examples_weigh(errors.rows, plan->request->balance);
    for (size_t network = 0; network < holdout->count; network++)
        add_network(&errors, plan, networks, network, weights);
    centre(&errors);
    free(weights);
    free(networks);
    return errors;
}

void errors_free(struct errors *errors)
{
    free(errors->rows.rows);
    free(errors->values);
    free(errors->variances);
}
