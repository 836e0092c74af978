/* Measures a model on rows, without learning from them. */
#ifndef TRAIN_EXAM_H
#define TRAIN_EXAM_H

#include "train/lesson.h"

/* Weighted means. The error is the share of wrong classes, or the RMSE in the target's units. */
struct marks {
    double loss, error;
};

struct exam;

struct exam *exam_new(const struct lesson *lesson);
void exam_free(struct exam *exam);

struct marks exam_take(struct exam *exam);

/* The factor on a softmax's net inputs that would have given the last exam its least loss. */
float exam_best_sharpness(struct exam *exam);

#endif
