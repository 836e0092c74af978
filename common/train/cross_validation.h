/* Cross-validation. */
#ifndef TRAIN_CROSS_VALIDATION_H
#define TRAIN_CROSS_VALIDATION_H

#include "plan/request.h"
#include "predict/prediction_table.h"
#include "split/folds.h"

/* Each row's prediction by the model that did not learn from it. */
struct cross_validation {
    struct subset rows; /* a row of a table of counts stands here once for each of its folds */
    double *weights;    /* of each */
    size_t *folds;      /* of each; FOLD_NONE if it is never tested */
    double *results;    /* [rows][targets][width], with a score for each class of the dataset */
    size_t width;
    struct prediction_table table;
};

struct cross_validation cross_validate(const struct dataset *dataset,
                                       const struct train_request *request,
                                       struct fold_config folds, struct details details);

#endif
