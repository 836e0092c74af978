/* Examples as a network learns from them: encoded inputs, targets for the outputs, and weights. */
#ifndef TRAIN_LESSON_H
#define TRAIN_LESSON_H

#include "net/encoder.h"
#include "train/recipe.h"

struct lesson {
    const struct model *model;
    const struct examples *examples;
    struct subset rows; /* each has a target that the model knows */
    struct encoder encoder;
    double *class_weights; /* scaled so that a row's weight is 1 on average */
    struct criterion criterion;
    float smoothing;
};

/* It takes the subset over. */
struct lesson lesson_new(const struct model *model, const struct examples *examples,
                         struct subset rows, const struct recipe *recipe);
void lesson_free(struct lesson *lesson);

/* The row's class in the model; 0 for regression. */
static inline size_t lesson_class(const struct lesson *lesson, size_t row)
{
    const struct column *target = model_target(lesson->model);
    return target->labels ? target->place_of[(size_t)lesson->examples->targets[row]] : 0;
}

static inline double lesson_weight(const struct lesson *lesson, size_t row)
{
    return lesson->class_weights[lesson_class(lesson, row)] *
           examples_weight(lesson->examples, row);
}

/* Fills in the first level of a pass, from row `first` on. */
void lesson_inputs(const struct lesson *lesson, const size_t *rows, size_t count,
                   const struct pass *pass, size_t first, float *scratch);

void lesson_targets(const struct lesson *lesson, size_t row, float *targets);

#endif
