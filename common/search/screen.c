/* The rows come one by one. The errors of earlier rows with the same word, id or code give a guess
 * of each row's error. In a useless column, guess times error is 0 on average. */
#include "search/screen.h"

#include "base/memory.h"
#include "plan/kind_plan.h"

#include <stdlib.h>

#define MIN_EVIDENCE 2.5 /* in standard errors */
#define PRIOR_ROWS 5     /* without an error, that each sparse input starts with */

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

/* The first kind takes sparse inputs only if there are no others. Those are then useful anyway. */
static void keep_taken(const struct encoder *first, bool *useful)
{
    for (size_t f = 0; f < first->count; f++)
        useful[first->features[f].column] |= first->features[f].place == SPARSE;
}

bool *screen_columns(const struct plan *plan, const struct errors *errors)
{
    const struct dataset *dataset = errors->rows.dataset;
    struct screen screen = {.encoder = kind_full_encoder(plan->holdout.rows),
                            .width = errors->width};
    screen.inputs =
        allocate(screen.encoder.inputs.embeddings[SPARSE].inputs, sizeof *screen.inputs);
    screen.features = allocate(screen.encoder.count, sizeof *screen.features);
    struct sparse_row entries[EMBEDDINGS] = {0};
    struct layer_input row = {{allocate(screen.encoder.inputs.fan_in + GEMM_PAD, sizeof(float))},
                              {&entries[LOOKUPS], &entries[SPARSE]}};
    for (size_t i = 0; i < errors->rows.count && screen.encoder.inputs.embeddings[SPARSE].inputs;
         i++) {
        struct grid_row inputs = grid_row(&dataset->inputs, errors->rows.rows[i]);
        encoder_apply(&screen.encoder, dataset->schema.columns, &inputs, 1, &row, 0);
        observe(&screen, &entries[SPARSE], errors->values + i * screen.width);
    }
    bool *useful = allocate(dataset->schema.count, sizeof *useful);
    for (size_t f = 0; f < screen.encoder.count; f++)
        useful[screen.encoder.features[f].column] |=
            screen.features[f].sum > MIN_EVIDENCE * sqrt(screen.features[f].squares);
    keep_taken(&plan->model.committees->encoder, useful);
    encoder_free(&screen.encoder);
    free(screen.inputs);
    free(screen.features);
    free(entries[LOOKUPS].entries);
    free(entries[SPARSE].entries);
    free(row.dense.values);
    return useful;
}
