#include "train/perceptron.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/random.h"
#include "train/snapshot.h"

#include <math.h>
#include <stdlib.h>

struct learner {
    const struct lesson *lesson;
    const struct layer *layer;
    struct pass pass;
    float *scratch, *steps;
    double rate;
};

/* A neuron that should fire and does not gains the inputs, and one that fires and should not loses
 * them. Returns whether any was wrong. */
static bool learn_row(const struct learner *learner, size_t row)
{
    const struct layer *layer = learner->layer;
    const struct packed *weights = &layer->weights;
    float step = (float)(learner->rate * lesson_weight(learner->lesson, row));
    bool wrong = false;

    lesson_inputs(learner->lesson, &row, 1, &learner->pass, 0, learner->scratch);
    pass_forward(&learner->pass, 0, 1);
    lesson_targets(learner->lesson, row, learner->steps);
    for (size_t n = 0; n < layer->width; n++) {
        double miss =
            learner->steps[n] - layer->activation->value(pass_row(&learner->pass, 1, 0)[n]);
        learner->steps[n] = miss == 0 ? 0 : miss > 0 ? step : -step;
        wrong |= miss != 0;
    }
    for (size_t column = 0; column < weights->columns && wrong; column += weights->kernels->panel) {
        size_t span = packed_span(weights, column);
        weights->kernels->multiply(&(struct product){
            pass_row(&learner->pass, 0, 0), 1, 1, learner->steps + column, span,
            packed_at(weights, 0, column), span, weights->rows, 1, span, .add = true});
    }
    return wrong;
}

void perceptron_fit(const struct lesson *lesson, struct network *network,
                    const struct recipe *recipe, struct journal *journal)
{
    struct learner learner = {lesson,
                              network->layers,
                              pass_new(network, 1, false),
                              allocate(encoder_scratch(&lesson->encoder), sizeof(float)),
                              allocate(network->layers->weights.columns, sizeof(float)),
                              recipe->rate};
    size_t count = lesson->rows.count, mistakes = 1;
    size_t *order = duplicate(lesson->rows.rows, count, sizeof *order);
    struct random random = random_start((uint64_t)recipe->seed, 0);
    struct exam *exam = exam_new(lesson);
    struct snapshot pocket = {0};
    double least = INFINITY;

    for (long epoch = 1; epoch <= recipe->epochs && mistakes; epoch++) {
        random_shuffle(&random, order, count);
        mistakes = 0;
        for (size_t i = 0; i < count; i++)
            mistakes += learn_row(&learner, order[i]);
        double error = exam_take(exam).error;
        if (error <= least) {
            least = error;
            snapshot_take(&pocket, network);
        }
        journal_epoch(journal, (double)mistakes / (double)count, (struct marks){NAN, NAN});
    }
    journal_clear(journal);
    snapshot_restore(&pocket, network);
    if (mistakes)
        warning("the perceptrons still made mistakes after %ld epoch%s, so the classes may not be "
                "linearly separable; the best weights get %.3g%% of the rows wrong",
                recipe->epochs, plural((double)recipe->epochs), 100 * least);
    exam_free(exam);
    pass_free(&learner.pass);
    free(learner.scratch);
    free(learner.steps);
    free(order);
}
