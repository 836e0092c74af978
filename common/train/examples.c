#include "train/examples.h"

#include "base/memory.h"
#include "base/pool.h"
#include "model/predictor.h"

#include <stdlib.h>

struct examples examples_new(const struct encoder *encoder, const struct head *head,
                             struct subset rows, struct objective objective, bool balance)
{
    size_t classes = MAX(head->classes.count, 1);
    double *totals = allocate(classes, sizeof *totals), all = 0, present = 0;
    struct examples examples = {.encoder = encoder,
                                .head = head,
                                .rows = rows,
                                .class_weights = totals,
                                .objective = objective,
                                .kernels = backward_kernels()};
    for (size_t i = 0; i < rows.count; i++)
        totals[head_class(head, examples_target(&examples, rows.rows[i]))] +=
            dataset_weight(rows.dataset, rows.rows[i]);
    for (size_t i = 0; i < classes; i++) {
        all += totals[i];
        present += totals[i] > 0;
    }
    for (size_t i = 0; i < classes; i++)
        totals[i] = balance ? (double)rows.count / present / totals[i] : (double)rows.count / all;
    return examples;
}

void examples_free(struct examples *examples)
{
    free(examples->class_weights);
}

float *examples_new_scratch(const struct examples *examples)
{
    size_t count = MAX(examples->rows.dataset->schema.slots, examples->head->width);
    return allocate_aligned(round_up(count, GEMM_PAD), sizeof(float));
}

/* Shuffled rows lie anywhere in memory, so each is prefetched a little ahead of its turn. */
void examples_encode(const struct examples *examples, const size_t *rows, size_t count,
                     const struct pass *pass, size_t first, float *scratch)
{
    enum { AHEAD = 2, MAX_PREFETCHED = 1024 };
    const struct dataset *dataset = examples->rows.dataset;
    size_t columns = MIN(dataset->inputs.width, MAX_PREFETCHED);
    for (size_t i = 0; i < count; i++) {
        grid_prefetch(grid_row(&dataset->inputs, rows[MIN(i + AHEAD, count - 1)]), 0, columns);
        __builtin_prefetch(&dataset->targets[rows[i]]);
        encoder_apply(examples->encoder, dataset->schema.columns,
                      grid_row(&dataset->inputs, rows[i]), scratch, pass->levels, first + i);
    }
}

/* The rows are cut into a fixed number of parts, so that no sum depends on the threads. */
enum { MAX_PARTS = 16 };

struct job {
    const struct validation *validation;
    struct head head;
    bool forward; /* else the logits are those of the last run */
    size_t parts;
    struct metrics sums[MAX_PARTS];
};

struct validation validation_new(const struct examples *examples, const struct network *network)
{
    size_t stride = round_up(examples->head->width, GEMM_PAD);
    return (struct validation){
        examples, network, {allocate(examples->rows.count, stride * sizeof(float)), stride}};
}

static void forward(const struct validation *validation, size_t first, size_t end, float *scratch)
{
    const struct examples *examples = validation->examples;
    struct pass pass = pass_new(validation->network, PREDICTOR_ROWS, false);
    for (size_t count; first < end; first += count) {
        count = MIN(PREDICTOR_ROWS, end - first);
        examples_encode(examples, examples->rows.rows + first, count, &pass, 0, scratch);
        pass_forward(&pass, 0, count);
        for (size_t i = 0; i < count; i++)
            memcpy(matrix_row(validation->logits, first + i), pass_logits(&pass, i),
                   validation->logits.stride * sizeof(float));
    }
    pass_free(&pass);
}

static void measure_part(void *context, size_t part)
{
    struct job *job = context;
    const struct examples *examples = job->validation->examples;
    const struct head *head = &job->head;
    size_t first = examples->rows.count * part / job->parts;
    size_t end = examples->rows.count * (part + 1) / job->parts;
    float *scratch = examples_new_scratch(examples), *deltas = examples_new_scratch(examples);
    double *outputs = allocate(head->width, sizeof *outputs);
    struct metrics sum = {0};

    if (job->forward)
        forward(job->validation, first, end, scratch);
    for (size_t i = first; i < end; i++) {
        size_t row = examples->rows.rows[i];
        const float *logits = matrix_row(job->validation->logits, i);
        double weight = examples_weight(examples, row), target = examples_target(examples, row);
        double prediction = head->kind->decode(head, logits, outputs, NULL);
        sum.loss += weight * head_loss_grad(head, examples->kernels, examples->objective, logits,
                                            target, 1, deltas, scratch);
        sum.error += weight * head->kind->error->loss(&prediction, target, &head->classes);
    }
    job->sums[part] = sum;
    free(outputs);
    free(deltas);
    free(scratch);
}

static struct metrics measure(const struct validation *validation, bool run_forward, float factor)
{
    size_t rows = validation->examples->rows.count;
    struct job job = {.validation = validation,
                      .head = *validation->examples->head,
                      .forward = run_forward,
                      .parts = MIN(divide_up(rows, 2 * (size_t)PREDICTOR_ROWS), MAX_PARTS)};
    struct metrics metrics = {0};
    job.head.steepness *= factor;
    pool_run(measure_part, &job, job.parts);
    for (size_t i = 0; i < job.parts; i++) {
        metrics.loss += job.sums[i].loss / (double)rows;
        metrics.error += job.sums[i].error / (double)rows;
    }
    metrics.error = scoring_figure(job.head.kind->error, metrics.error);
    return metrics;
}

struct metrics validation_run(const struct validation *validation)
{
    return measure(validation, true, 1);
}

struct metrics validation_rescore(const struct validation *validation, float factor)
{
    return measure(validation, false, factor);
}

/* The loss is convex in the factor, so the search ends where it rises. */
double validation_calibrated_loss(const struct validation *validation)
{
    static const float factors[] = {0.45f, 0.6f, 0.75f, 1, 1.3f, 1.7f};
    double best = INFINITY;
    for (size_t i = 0; i < COUNT(factors); i++) {
        double loss = validation_rescore(validation, factors[i]).loss;
        if (loss > best)
            break;
        best = loss;
    }
    return best;
}
