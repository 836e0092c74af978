#include "train/examples.h"

#include "base/memory.h"
#include "base/pool.h"
#include "model/predictor.h"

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
    free(examples->answers.targets);
    free(examples->answers.weights);
}

/* Shuffled rows lie anywhere in memory, so each is prefetched a little ahead of its turn. */
void examples_encode(const struct examples *examples, const size_t *places, size_t count,
                     const struct pass *pass, size_t first)
{
    enum { AHEAD = 2, MAX_PREFETCHED = 1024 };
    const struct dataset *dataset = examples->rows.dataset;
    const size_t *rows = examples->rows.rows;
    size_t columns = MIN(dataset->inputs.width, MAX_PREFETCHED);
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
