#include "fit/examples.h"

#include "base/memory.h"
#include "base/pool.h"
#include <assert.h>
#include <stdlib.h>

enum { FORWARD_ROWS = 8 * GEMM_TILE_ROWS };

/* weights[rows][stride] */
static void weigh_target(struct subset rows, size_t target, bool balance, float *weights,
                         size_t stride)
{
    const struct labels *labels = schema_target(&rows.dataset->schema, target)->labels;
    size_t classes = balance && labels ? labels_count(labels) : 1;
    double *totals = allocate(classes, sizeof *totals), known = 0, present = 0;
    for (size_t i = 0; i < rows.count; i++) {
        double value = subset_target(rows, i, target);
        if (isnan(value))
            continue;
        assert(classes == 1 || (value >= 0 && value < (double)classes));
        totals[classes > 1 ? (size_t)value : 0] += dataset_weight(rows.dataset, rows.rows[i]);
        known++;
    }
    for (size_t i = 0; i < classes; i++)
        present += totals[i] > 0;
    for (size_t i = 0; i < rows.count; i++) {
        double value = subset_target(rows, i, target);
        if (isnan(value))
            continue;
        double total = present * totals[classes > 1 ? (size_t)value : 0];
        weights[i * stride] = (float)(known * (dataset_weight(rows.dataset, rows.rows[i]) / total));
    }
    free(totals);
}

float *examples_weigh(struct subset rows, bool balance)
{
    size_t targets = rows.dataset->schema.target_count;
    float *weights = allocate(rows.count, targets * sizeof *weights);
    for (size_t t = 0; t < targets; t++)
        weigh_target(rows, t, balance, weights + t, targets);
    return weights;
}

struct examples examples_new(const struct committee *committee, struct subset rows, bool balance)
{
    size_t targets = committee->head_count;
    struct loss_input input = {.rows = rows.count,
                               .targets = allocate(rows.count, targets * sizeof(double)),
                               .weights = rows.count ? examples_weigh(rows, balance) : NULL,
                               .target_count = targets,
                               .kernels = backward_kernels()};
    for (size_t i = 0; i < rows.count; i++)
        for (size_t t = 0; t < targets; t++)
            input.targets[i * targets + t] = subset_target(rows, i, t);
    return (struct examples){.committee = committee, .rows = rows, .loss_input = input};
}

void examples_free(struct examples *examples)
{
    buffer_free(&examples->cache);
    free(examples->starts);
    free(examples->loss_input.logits.values);
    free(examples->loss_input.targets);
    free(examples->loss_input.weights);
}

/* Shuffled rows lie anywhere in memory, so each few are prefetched a little ahead of their turn. */
static void encode_without_knots(const struct examples *examples, const size_t *places,
                                 size_t count, const struct layer_input *inputs, size_t first)
{
    enum { MAX_AHEAD = 16, AHEAD_VALUES = 4096 };
    const struct dataset *dataset = examples->rows.dataset;
    size_t columns = MIN(dataset->inputs.width, AHEAD_VALUES);
    size_t ahead = MIN(AHEAD_VALUES / (columns + 1) + 1, MAX_AHEAD);
    struct grid_row rows[2][MAX_AHEAD];
    for (size_t next = 0, turn = 0; next < count + ahead; next += ahead, turn ^= 1) {
        for (size_t i = next; i < MIN(next + ahead, count); i++) {
            rows[turn][i - next] = grid_row(&dataset->inputs, examples->rows.rows[places[i]]);
            grid_prefetch(rows[turn][i - next], 0, columns);
        }
        if (next)
            encoder_apply_without_knots(&examples->committee->encoder, dataset->schema.columns,
                                        rows[!turn], MIN(ahead, count + ahead - next), inputs,
                                        first + next - ahead);
    }
}

/* Lists up to FORWARD_ROWS places from `first` on, but not `end`. Returns how many. */
static size_t list_places(size_t *places, size_t first, size_t end)
{
    size_t count = MIN(FORWARD_ROWS, end - first);
    for (size_t i = 0; i < count; i++)
        places[i] = first + i;
    return count;
}

void examples_cache(struct examples *examples, const struct network *network)
{
    enum { MAX_BYTES = 64 << 20 };
    const struct encoder *encoder = &examples->committee->encoder;
    const struct layer *first = network->layers;
    size_t rows = examples->rows.count, dense = first->fan_in * sizeof(float);
    size_t entries = first->embeddings[LOOKUPS].per_row + first->embeddings[SPARSE].per_row;
    size_t encoded = rows * (dense + entries * sizeof(struct sparse_entry));
    size_t knots = rows * 2 * encoder->knotted_count * sizeof(struct sparse_entry);
    if (encoder->other_count + encoder->knotted_count == 0 || encoded > MAX_BYTES)
        return;
    struct pass pass = pass_new(network, FORWARD_ROWS, false);
    size_t places[FORWARD_ROWS];
    size_t *starts = allocate(rows * (1 + EMBEDDINGS) + 1, sizeof *starts), *next = starts + 1;
    for (size_t place = 0; place < rows; place++) {
        size_t at = place % FORWARD_ROWS;
        if (at == 0)
            encode_without_knots(examples, places, list_places(places, place, rows), pass.levels,
                                 0);

        /* The cache gets all its room in one step, and after the pass has made its small arrays.
         * Otherwise the heap would keep holes when the cache is freed. */
        if (place == 0)
            buffer_room(&examples->cache, encoded - knots);
        buffer_add(&examples->cache, (const char *)pass_row(&pass, 0, at), dense);
        *next++ = examples->cache.length;
        for (int which = 0; which < EMBEDDINGS; which++) {
            const struct sparse_row *sparse = pass.levels->sparse[which];
            if (sparse && sparse[at].count)
                buffer_add(&examples->cache, (const char *)sparse[at].entries,
                           sparse[at].count * sizeof *sparse->entries);
            *next++ = examples->cache.length;
        }
    }
    examples->starts = starts;
    pass_free(&pass);
}

static void copy_cached(const struct examples *examples, const size_t *places, size_t count,
                        const struct layer_input *inputs, size_t first)
{
    enum { AHEAD = 4 };
    const char *cache = examples->cache.data;
    for (size_t i = 0; i < count; i++) {
        const size_t *starts = examples->starts + places[i] * (1 + EMBEDDINGS);
        const size_t *ahead =
            examples->starts + places[MIN(i + AHEAD, count - 1)] * (1 + EMBEDDINGS);
        __builtin_prefetch(examples->starts +
                           places[MIN(i + 2 * AHEAD, count - 1)] * (1 + EMBEDDINGS));
        for (size_t at = *ahead; at < ahead[1 + EMBEDDINGS]; at += CACHE_LINE)
            __builtin_prefetch(cache + at);
        memcpy(matrix_row(inputs->dense, first + i), cache + *starts, starts[1] - *starts);
        for (int which = 0; which < EMBEDDINGS; which++) {
            if (!inputs->sparse[which])
                continue;
            struct sparse_row *row = &inputs->sparse[which][first + i];
            size_t bytes = starts[2 + which] - starts[1 + which],
                   entries = bytes / sizeof *row->entries;
            row->count = 0;
            memcpy(sparse_row_room(row, entries), cache + starts[1 + which], bytes);
            row->count = entries;
        }
    }
}

void examples_encode(const struct examples *examples, const size_t *places, size_t count,
                     const struct layer_input *inputs, size_t first)
{
    if (examples->starts)
        copy_cached(examples, places, count, inputs, first);
    else
        encode_without_knots(examples, places, count, inputs, first);
    encoder_insert_knots(&examples->committee->encoder, count, inputs, first);
}

static void batch_inputs(const struct batch *batch, const struct layer_input *inputs, size_t first,
                         size_t rows)
{
    const struct examples *examples = batch->context;
    const struct loss_input *input = &examples->loss_input;
    for (size_t i = first; i < first + rows; i++) {
        __builtin_prefetch(input->targets + batch->places[i] * input->target_count);
        __builtin_prefetch(input->weights + batch->places[i] * input->target_count);
    }
    examples_encode(examples, batch->places + first, rows, inputs, first);
}

static void batch_loss_grad(const struct batch *batch, size_t first, size_t rows,
                            struct matrix_view logits, struct matrix_view deltas, float *losses)
{
    const struct examples *examples = batch->context;
    struct loss_input input = examples->loss_input;
    input.logits = logits;
    input.rows = rows;
    input.places = batch->places + first;
    memset(losses, 0, rows * sizeof *losses);
    for (size_t t = 0; t < input.target_count; t++)
        head_loss(&examples->committee->heads[t], &input,
                  &(struct loss_gradient){deltas, losses, batch->scale});
}

struct batch examples_batch(const struct examples *examples, const size_t *places, size_t count,
                            float scale)
{
    return (struct batch){.rows = count,
                          .context = examples,
                          .places = places,
                          .scale = scale,
                          .inputs = batch_inputs,
                          .loss_grad = batch_loss_grad};
}

struct job {
    const struct examples *examples;
    const struct network *network;
    size_t parts;
};

static void forward_part(void *context, size_t part)
{
    const struct job *job = context;
    const struct loss_input *input = &job->examples->loss_input;
    struct pass pass = pass_new(job->network, FORWARD_ROWS, false);
    size_t end = input->rows * (part + 1) / job->parts, places[FORWARD_ROWS];
    for (size_t first = input->rows * part / job->parts, count; first < end; first += count) {
        count = list_places(places, first, end);
        examples_encode(job->examples, places, count, pass.levels, 0);
        pass_forward(&pass, 0, count);
        for (size_t i = 0; i < count; i++)
            memcpy(matrix_row(input->logits, first + i), pass_logits(&pass, i),
                   input->logits.stride * sizeof(float));
    }
    pass_free(&pass);
}

void examples_forward(struct examples *examples, const struct network *network)
{
    struct loss_input *input = &examples->loss_input;
    size_t width = committee_outputs(examples->committee);
    struct job job = {examples, network,
                      MIN(divide_up(input->rows, 8 * (size_t)FORWARD_ROWS), pool_threads())};
    if (!input->logits.values)
        input->logits = (struct matrix_view){allocate(input->rows, width * sizeof(float)), width};
    pool_run(forward_part, &job, job.parts);
}

double examples_loss(const struct examples *examples, bool calibrated)
{
    const struct loss_input *input = &examples->loss_input;
    double sum = 0;
    for (size_t t = 0; t < input->target_count; t++) {
        const struct head *head = &examples->committee->heads[t];
        sum += calibrated ? head->ops->calibrate(head, input).loss : head_loss(head, input, NULL);
    }
    return sum / (double)input->rows;
}

double examples_error(const struct examples *examples)
{
    const struct loss_input *input = &examples->loss_input;
    const struct head *heads = examples->committee->heads;
    double *outputs = allocate(heads->width, sizeof *outputs), sum = 0, known = 0;
    for (size_t cell = 0; cell < input->rows * input->target_count; cell++) {
        const struct head *head = &heads[cell % input->target_count];
        const float *logits = head_row(head, input->logits, cell / input->target_count);
        double prediction = head->ops->decode(head, logits, outputs, NULL),
               truth = input->targets[cell];
        if (isnan(truth))
            continue;
        double error = head->tags ? !bag_has(bags_get(head->tags, truth), (size_t)prediction)
                                  : prediction - truth;
        sum += input->weights[cell] * (head->classes.count ? error != 0 : error * error);
        known++;
    }
    free(outputs);
    return heads->classes.count ? sum / known : sqrt(sum / known);
}
