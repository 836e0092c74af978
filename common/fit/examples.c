#include "fit/examples.h"

#include "base/memory.h"
#include "base/pool.h"
#include "predict/predictor.h"

#include <stdlib.h>

struct examples examples_new(const struct encoder *encoder, const struct head *head,
                             struct subset rows, bool balance)
{
    struct answers answers = {.targets = allocate(rows.count, sizeof(double)),
                              .weights = allocate(rows.count, sizeof(float)),
                              .rows = rows.count,
                              .kernels = backward_kernels()};
    size_t classes = MAX(head->classes.count, 1);
    double *totals = allocate(classes, sizeof *totals), all = 0, present = 0;
    for (size_t i = 0; i < rows.count; i++) {
        answers.targets[i] = rows.dataset->targets[rows.rows[i]];
        totals[head_class(head, answers.targets[i])] += dataset_weight(rows.dataset, rows.rows[i]);
    }
    for (size_t i = 0; i < classes; i++) {
        all += totals[i];
        present += totals[i] > 0;
    }
    for (size_t i = 0; i < rows.count; i++) {
        double total = balance ? present * totals[head_class(head, answers.targets[i])] : all;
        answers.weights[i] =
            (float)((double)rows.count * (dataset_weight(rows.dataset, rows.rows[i]) / total));
    }
    free(totals);
    return (struct examples){.encoder = encoder, .head = head, .rows = rows, .answers = answers};
}

void examples_free(struct examples *examples)
{
    free(examples->answers.logits.values);
    buffer_free(&examples->cache);
    free(examples->starts);
    free(examples->answers.targets);
    free(examples->answers.weights);
}

void examples_cache(struct examples *examples, const struct network *network)
{
    enum { MAX_BYTES = 64 << 20 };
    const struct layer *first = network->layers;
    size_t rows = examples->rows.count, dense = first->fan_in * sizeof(float);
    size_t entries = first->embeddings[LOOKUPS].per_row + first->embeddings[SPARSE].per_row;
    if (!examples->encoder->step_count ||
        rows * (dense + entries * sizeof(struct sparse_entry)) > MAX_BYTES)
        return;
    struct pass pass = pass_new(network, 1, false);
    size_t *starts = allocate(rows * (1 + EMBEDDINGS) + 1, sizeof *starts), *next = starts + 1;
    for (size_t place = 0; place < rows; place++) {
        examples_encode(examples, &place, 1, &pass, 0);
        buffer_add(&examples->cache, (const char *)pass_row(&pass, 0, 0), dense);
        *next++ = examples->cache.length;
        for (int kind = 0; kind < EMBEDDINGS; kind++) {
            const struct sparse_row *row = pass.levels->sparse[kind];
            if (row && row->count)
                buffer_add(&examples->cache, (const char *)row->entries,
                           row->count * sizeof *row->entries);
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
        for (int kind = 0; kind < EMBEDDINGS; kind++) {
            if (!inputs->sparse[kind])
                continue;
            struct sparse_row *row = &inputs->sparse[kind][first + i];
            size_t bytes = starts[2 + kind] - starts[1 + kind],
                   entries = bytes / sizeof *row->entries;
            row->count = 0;
            memcpy(sparse_row_room(row, entries), cache + starts[1 + kind], bytes);
            row->count = entries;
        }
    }
}

/* Shuffled rows lie anywhere in memory, so each is prefetched a little ahead of its turn. */
void examples_encode(const struct examples *examples, const size_t *places, size_t count,
                     const struct pass *pass, size_t first)
{
    enum { AHEAD = 2, MAX_PREFETCHED = 1024 };
    const struct dataset *dataset = examples->rows.dataset;
    const size_t *rows = examples->rows.rows;
    size_t columns = MIN(dataset->inputs.width, MAX_PREFETCHED);
    if (examples->starts) {
        copy_cached(examples, places, count, pass->levels, first);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        grid_prefetch(grid_row(&dataset->inputs, rows[places[MIN(i + AHEAD, count - 1)]]), 0,
                      columns);
        encoder_apply(examples->encoder, dataset->schema.columns,
                      grid_row(&dataset->inputs, rows[places[i]]), pass->levels, first + i);
    }
}

struct job {
    const struct examples *examples;
    const struct network *network;
    size_t parts;
};

static void answer_part(void *context, size_t part)
{
    const struct job *job = context;
    const struct answers *answers = &job->examples->answers;
    struct pass pass = pass_new(job->network, PREDICTOR_ROWS, false);
    size_t end = answers->rows * (part + 1) / job->parts, places[PREDICTOR_ROWS];
    for (size_t first = answers->rows * part / job->parts, count; first < end; first += count) {
        count = MIN(PREDICTOR_ROWS, end - first);
        for (size_t i = 0; i < count; i++)
            places[i] = first + i;
        examples_encode(job->examples, places, count, &pass, 0);
        pass_forward(&pass, 0, count);
        for (size_t i = 0; i < count; i++)
            memcpy(matrix_row(answers->logits, first + i), pass_logits(&pass, i),
                   answers->logits.stride * sizeof(float));
    }
    pass_free(&pass);
}

void examples_answer(struct examples *examples, const struct network *network)
{
    struct answers *answers = &examples->answers;
    size_t width = examples->head->width;
    struct job job = {examples, network,
                      MIN(divide_up(answers->rows, 8 * (size_t)PREDICTOR_ROWS), pool_threads())};
    if (!answers->logits.values)
        answers->logits =
            (struct matrix_view){allocate(answers->rows, width * sizeof(float)), width};
    pool_run(answer_part, &job, job.parts);
}

double examples_loss(const struct examples *examples, struct objective objective)
{
    return head_loss_grad(examples->head, objective, &examples->answers, NULL, NULL, 0) /
           (double)examples->rows.count;
}

double examples_error(const struct examples *examples)
{
    const struct head *head = examples->head;
    const struct answers *answers = &examples->answers;
    double *outputs = allocate(head->width, sizeof *outputs), sum = 0;
    for (size_t i = 0; i < answers->rows; i++) {
        double prediction = head->kind->decode(head, matrix_row(answers->logits, i), outputs, NULL);
        sum += answers->weights[i] *
               head->kind->error->loss(&prediction, answers->targets[i], &head->classes, 0);
    }
    free(outputs);
    return scoring_figure(head->kind->error, sum / (double)answers->rows);
}
