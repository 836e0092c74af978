#include "train/lesson.h"

#include "base/memory.h"
#include "net/code.h"

#include <stdlib.h>

static void weigh_classes(struct lesson *lesson, bool balance)
{
    size_t classes = MAX(model_classes(lesson->model), 1);
    double *totals = lesson->class_weights = allocate(classes, sizeof *totals);
    double all = 0, present = 0, rows = (double)lesson->rows.count;
    for (size_t i = 0; i < lesson->rows.count; i++)
        totals[lesson_class(lesson, lesson->rows.rows[i])] +=
            examples_weight(lesson->examples, lesson->rows.rows[i]);
    for (size_t i = 0; i < classes; i++) {
        all += totals[i];
        present += totals[i] > 0;
    }
    for (size_t i = 0; i < classes; i++)
        totals[i] = balance ? rows / present / totals[i] : rows / all;
}

struct lesson lesson_new(const struct model *model, const struct examples *examples,
                         struct subset rows, const struct recipe *recipe)
{
    const struct layer *output = network_output(&model->network);
    struct lesson lesson = {model, examples, rows, encoder_new(model, examples)};
    lesson.criterion = (struct criterion){output->activation->function, output->steepness,
                                          (enum loss)recipe->loss, output->width};
    lesson.smoothing = (float)recipe->smoothing;
    weigh_classes(&lesson, recipe->balance);
    return lesson;
}

void lesson_free(struct lesson *lesson)
{
    encoder_free(&lesson->encoder);
    free(lesson->class_weights);
    free(lesson->rows.rows);
}

/* Shuffled rows lie anywhere in memory, so each is sent for a little ahead of its turn. */
void lesson_inputs(const struct lesson *lesson, const size_t *rows, size_t count,
                   const struct pass *pass, size_t first, float *scratch)
{
    enum { AHEAD = 2, MAX_BYTES = 4096 };
    const struct grid *inputs = &lesson->examples->inputs;
    for (size_t i = 0; i < count; i++) {
        const char *later = grid_row(inputs, rows[MIN(i + AHEAD, count - 1)]).values;
        for (size_t at = 0; at < MIN(inputs->width * sizeof(float), MAX_BYTES); at += CACHE_LINE)
            __builtin_prefetch(later + at);
        __builtin_prefetch(&lesson->examples->targets[rows[i]]);
        encoder_apply(&lesson->encoder, grid_row(inputs, rows[i]), scratch,
                      pass_row(pass, 0, first + i));
    }
}

void lesson_targets(const struct lesson *lesson, size_t row, float *targets)
{
    const struct model *model = lesson->model;
    const struct column *target = model_target(model);
    if (!target->labels) {
        *targets = (float)((lesson->examples->targets[row] - target->centre) / target->scale);
        return;
    }
    const struct activation *output = network_output(&model->network)->activation;
    size_t class = lesson_class(lesson, row), width = lesson->criterion.width;
    bool entropy = lesson->criterion.loss == LOSS_CROSS_ENTROPY && output->shape != SHAPE_DISCRETE;
    float off = entropy ? lesson->smoothing / (float)width : (float)code_off(output);
    for (size_t i = 0; i < width; i++)
        targets[i] = model->words && code_bit(model, class, i) ? 1 : off;
    if (!model->words)
        targets[class] = entropy ? 1 - lesson->smoothing + off : 1;
}
