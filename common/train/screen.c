/* The rows come one by one. The errors of earlier rows with the same word, id or code give a guess
 * of each row's error. In a useless column, guess times error is 0 on average. */
#include "train/screen.h"

#include "base/memory.h"
#include "base/random.h"
#include "train/held_out.h"
#include "train/kind_plan.h"

#include <stdlib.h>

#define MIN_EVIDENCE 2.5 /* in standard errors */
#define PRIOR_ROWS 5     /* without an error, that each sparse input starts with */

enum { MAX_ERRORS = 8 }; /* of a row; further classes are added to these */

struct screen {
    struct encoder encoder;
    size_t width; /* of a row's errors */
    struct input_errors {
        float sums[MAX_ERRORS], rows;
    } *inputs;
    struct evidence {
        double sum, squares;
    } *features;
};

/* A new array [rows][width] of the truth less the result, with a mean of 0. The root of each tames
 * the largest ones. */
static float *errors_of(const struct held_out *held_out, size_t width)
{
    const struct output *outputs = held_out->plan->model.outputs;
    size_t rows = held_out->rows.count, each = MAX(outputs->classes.count, 1);
    float *errors = allocate(rows, width * sizeof *errors);
    double means[MAX_ERRORS] = {0};
    for (size_t i = 0; i < rows; i++) {
        for (size_t c = 0; c < held_out->targets * each; c++) {
            size_t t = c / each;
            double truth = subset_target(held_out->rows, i, t);
            double error = isnan(truth) ? 0
                                        : output_error(&outputs[t], held_out_result(held_out, i, t),
                                                       truth, c % each);
            error = held_out_weight(held_out, i, t) *
                    (each > 1 ? error : copysign(sqrt(fabs(error)), error));
            errors[i * width + c % width] += (float)error;
            means[c % width] += error / (double)rows;
        }
    }
    for (size_t i = 0; i < rows * width; i++)
        errors[i] -= (float)means[i % width];
    return errors;
}

static void observe(const struct screen *screen, const struct sparse_row *row, const float *errors)
{
    const struct sparse_entry *entry = row->entries, *end = entry + row->count;
    for (size_t f = 0; f < screen->encoder.count && entry < end; f++) {
        const struct feature *feature = &screen->encoder.features[f];
        double agreement = 0;
        for (; feature->place == SPARSE && entry < end &&
               entry->index < feature->first + feature->width;
             entry++) {
            struct input_errors *input = &screen->inputs[entry->index];
            for (size_t c = 0; c < screen->width; c++) {
                agreement += entry->value * errors[c] * input->sums[c] / (input->rows + PRIOR_ROWS);
                input->sums[c] += entry->value * errors[c];
            }
            input->rows += entry->value * entry->value;
        }
        screen->features[f].sum += agreement;
        screen->features[f].squares += agreement * agreement;
    }
}

/* The first kind takes no sparse inputs if it has others, and else the baseline stands in for it.
 * The test needs many rows, so those that no network held out are shared out among the networks
 * too. */
static struct held_out predict_all(const struct plan *plan)
{
    struct plan all = *plan;
    all.holdout.folds = allocate(plan->holdout.rows.count, sizeof *all.holdout.folds);
    for (size_t i = 0; i < plan->holdout.rows.count; i++)
        all.holdout.folds[i] =
            plan->holdout.folds ? plan->holdout.folds[i] % plan->holdout.count : 0;
    bool has_sparse = plan->model.committees->encoder.inputs.embeddings[SPARSE].inputs;
    struct held_out results = has_sparse ? held_out_baseline(&all) : held_out_predict(&all, 0);
    results.plan = plan;
    free(all.holdout.folds);
    return results;
}

bool *screen_columns(const struct plan *plan)
{
    struct held_out results = predict_all(plan), *held_out = &results;
    const struct dataset *dataset = held_out->rows.dataset;
    struct screen screen = {.encoder = kind_full_encoder(plan->holdout.rows),
                            .width =
                                MIN(held_out->targets * MAX(held_out->width - 1, 1), MAX_ERRORS)};
    screen.inputs =
        allocate(screen.encoder.inputs.embeddings[SPARSE].inputs, sizeof *screen.inputs);
    screen.features = allocate(screen.encoder.count, sizeof *screen.features);
    struct sparse_row entries[EMBEDDINGS] = {0};
    struct layer_input row = {{allocate(screen.encoder.inputs.fan_in + GEMM_PAD, sizeof(float))},
                              {&entries[LOOKUPS], &entries[SPARSE]}};
    struct random random = random_start(plan_seed(plan, 0), 0);
    size_t *order = random_order(&random, held_out->rows.count);
    float *errors = errors_of(held_out, screen.width);
    for (size_t *i = order; i < order + held_out->rows.count; i++) {
        encoder_apply(&screen.encoder, dataset->schema.columns,
                      grid_row(&dataset->inputs, held_out->rows.rows[*i]), &row, 0);
        observe(&screen, &entries[SPARSE], errors + *i * screen.width);
    }
    bool *useful = allocate(dataset->schema.count, sizeof *useful);
    for (size_t f = 0; f < screen.encoder.count; f++)
        useful[screen.encoder.features[f].column] |=
            screen.features[f].sum > MIN_EVIDENCE * sqrt(screen.features[f].squares);
    encoder_free(&screen.encoder);
    free(screen.inputs);
    free(screen.features);
    free(entries[LOOKUPS].entries);
    free(entries[SPARSE].entries);
    free(row.dense.values);
    free(order);
    free(errors);
    held_out_free(held_out);
    return useful;
}
