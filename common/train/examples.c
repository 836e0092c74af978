#include "train/examples.h"

#include "base/memory.h"

#include <stdlib.h>

struct examples examples_new(const struct member *member, struct subset rows,
                             struct objective objective, bool balance)
{
    size_t classes = MAX(member->head.classes.count, 1);
    double *totals = allocate(classes, sizeof *totals), all = 0, present = 0;
    struct examples examples = {.member = member,
                                .rows = rows,
                                .class_weights = totals,
                                .objective = objective,
                                .kernels = backward_kernels()};
    for (size_t i = 0; i < rows.count; i++)
        totals[examples_class(&examples, rows.rows[i])] +=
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
    size_t count = MAX(examples->rows.dataset->schema.slots, examples->member->head.width);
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
        encoder_apply(examples->member->encoder, grid_row(&dataset->inputs, rows[i]), scratch,
                      pass->levels, first + i);
    }
}

struct trainer trainer_new(const struct examples *examples, struct network *network, size_t batch,
                           enum optimizer_id optimizer, size_t threads)
{
    struct trainer trainer = {examples, backprop_new(network, batch, optimizer, threads)};
    trainer.scratch = allocate(trainer.backprop.threads, sizeof *trainer.scratch);
    for (size_t i = 0; i < trainer.backprop.threads; i++)
        trainer.scratch[i] = examples_new_scratch(examples);
    return trainer;
}

void trainer_free(struct trainer *trainer)
{
    for (size_t i = 0; i < trainer->backprop.threads; i++)
        free(trainer->scratch[i]);
    free(trainer->scratch);
    backprop_free(&trainer->backprop);
}

static void batch_inputs(const struct batch *batch, size_t thread, const struct pass *pass,
                         size_t first, size_t rows)
{
    const struct trainer *trainer = batch->context;
    examples_encode(trainer->examples, trainer->rows + first, rows, pass, first,
                    trainer->scratch[thread]);
}

static float batch_loss_grad(const struct batch *batch, size_t thread, size_t at,
                             const float *logits, float *deltas)
{
    const struct trainer *trainer = batch->context;
    const struct examples *examples = trainer->examples;
    size_t row = trainer->rows[at];
    float weight = (float)examples_weight(examples, row);
    return weight *
           head_loss_grad(&examples->member->head, examples->kernels, examples->objective, logits,
                          examples_target(examples, row),
                          weight / (float)(trainer->mean_over ? trainer->mean_over : batch->rows),
                          deltas, trainer->scratch[thread]);
}

double trainer_step(struct trainer *trainer, const size_t *rows, size_t count, struct update update)
{
    struct batch batch = {
        .rows = count, .context = trainer, .inputs = batch_inputs, .loss_grad = batch_loss_grad};
    trainer->rows = rows;
    return backprop_step(&trainer->backprop, &batch, update);
}
