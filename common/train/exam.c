#include "train/exam.h"

#include "base/memory.h"
#include "base/pool.h"
#include "net/answer.h"

#include <math.h>
#include <stdlib.h>

/* The rows are cut into a fixed number of parts, so that no sum depends on the threads. */
enum { PARTS = 16 };

struct exam {
    const struct lesson *lesson;
    struct criterion criterion;
    size_t step, parts;
    float *nets; /* [rows][step] */
    bool has_nets;
    struct marks sums[PARTS];
};

struct exam *exam_new(const struct lesson *lesson)
{
    struct exam exam = {lesson, lesson->criterion, round_up(lesson->criterion.width, MATRIX_PAD),
                        MIN(divide_up(lesson->rows.count, 2 * (size_t)ANSWER_ROWS), PARTS)};
    exam.nets = allocate(lesson->rows.count, exam.step * sizeof *exam.nets);
    return duplicate(&exam, 1, sizeof exam);
}

void exam_free(struct exam *exam)
{
    free(exam->nets);
    free(exam);
}

static void answer(struct exam *exam, size_t first, size_t end)
{
    const struct lesson *lesson = exam->lesson;
    struct answerer answerer = answerer_new(lesson->model, &lesson->encoder);
    for (size_t count; first < end; first += count) {
        count = MIN(ANSWER_ROWS, end - first);
        lesson_inputs(lesson, lesson->rows.rows + first, count, &answerer.pass, 0,
                      answerer.scratch);
        pass_forward(&answerer.pass, 0, count);
        for (size_t i = 0; i < count; i++)
            memcpy(exam->nets + (first + i) * exam->step, answerer_nets(&answerer, i),
                   exam->step * sizeof(float));
    }
    answerer_free(&answerer);
}

static double error_of(const struct lesson *lesson, size_t row, const float *nets,
                       struct decision *decision)
{
    if (model_classes(lesson->model))
        return code_class(lesson->model, nets, decision) != lesson_class(lesson, row);
    code_decide(lesson->model, nets, decision);
    double miss = decision->quantity - lesson->examples->targets[row];
    return miss * miss;
}

static void mark_part(void *context, size_t part)
{
    struct exam *exam = context;
    const struct lesson *lesson = exam->lesson;
    const struct backward_kernels *kernels = backward_kernels();
    size_t first = lesson->rows.count * part / exam->parts;
    size_t end = lesson->rows.count * (part + 1) / exam->parts;
    float *targets = allocate(2 * exam->step, sizeof *targets);
    struct decision decision = code_new_decision(lesson->model);
    struct marks sum = {0};

    if (!exam->has_nets)
        answer(exam, first, end);
    for (size_t i = first; i < end; i++) {
        size_t row = lesson->rows.rows[i];
        const float *nets = exam->nets + i * exam->step;
        double weight = lesson_weight(lesson, row);
        lesson_targets(lesson, row, targets);
        sum.loss +=
            weight * kernels->judge(&exam->criterion, nets, targets, 1, targets + exam->step);
        sum.error += weight * error_of(lesson, row, nets, &decision);
    }
    exam->sums[part] = sum;
    code_free_decision(&decision);
    free(targets);
}

static struct marks mark(struct exam *exam)
{
    struct marks marks = {0};
    pool_run(mark_part, exam, exam->parts);
    for (size_t i = 0; i < exam->parts; i++) {
        marks.loss += exam->sums[i].loss / (double)exam->lesson->rows.count;
        marks.error += exam->sums[i].error / (double)exam->lesson->rows.count;
    }
    if (!model_classes(exam->lesson->model))
        marks.error = sqrt(marks.error);
    return marks;
}

struct marks exam_take(struct exam *exam)
{
    exam->has_nets = false;
    exam->criterion = exam->lesson->criterion;
    return mark(exam);
}

/* The loss is convex in the factor. The search has bounds, since without a wrong row it would go on
 * to certainty. */
float exam_best_sharpness(struct exam *exam)
{
    float best = 1, usual = exam->lesson->criterion.steepness, stride = 1.5f;
    double least = INFINITY;
    exam->has_nets = true;
    for (int round = 0; round < 5; round++) {
        float centre = best;
        for (int side = round ? 1 : 0; side < 3; side++) {
            float factor = (float[]){centre, centre * stride, centre / stride}[side];
            exam->criterion.steepness = usual * factor;
            double loss = mark(exam).loss;
            best = loss < least ? factor : best;
            least = MIN(loss, least);
        }
        stride = sqrtf(stride);
    }
    return best;
}
