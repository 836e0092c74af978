/* Turns the labels in the counts into classes, and checks that they make sense as such. */
#ifndef EVAL_COUNT_CLASSES_H
#define EVAL_COUNT_CLASSES_H

#include "eval/counts.h"

enum counts_use {
    COUNTS_SHOWN,    /* labels that do not match get a warning */
    COUNTS_SCORED,   /* they are an error; and only the classes of --labels are reported */
    COUNTS_CLUSTERS, /* they are expected */
};

/* An evaluator's `trim`: dies before memory fills with scores that were taken for labels. */
void count_classes_trim(const struct predictions *predictions, void *state);

/* Sets the classes and the positive one, and numbers each group's cells by its own classes. */
void count_classes_finish(struct predictions *predictions, enum counts_use use);

/* Limits the report to the classes of --labels, if it is given, and says what that leaves out. The
 * arrays flag the labels in the truth and in the predictions. */
void count_classes_limit(struct predictions *predictions, const bool *actual,
                         const bool *predicted);

#endif
