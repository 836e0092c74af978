/* The head that predicts a number. */
#ifndef MODEL_HEAD_REGRESSION_H
#define MODEL_HEAD_REGRESSION_H

#include "model/head.h"

extern const struct head_ops regression_head;

/* Lets a head predict the targets of these rows too, if they lie beyond its floor or its knee. */
void regression_reach(struct head *head, struct subset rows);

/* Changes a head so that it predicts about what it did, mapped from these predictions[rows] onto
 * the rows' targets. */
void regression_follow(struct head *head, struct subset rows, const double *predictions);

/* A number, from the output of a regression head; and the other way. */
double regression_value(const struct head *head, double output);
double regression_output(const struct head *head, double value);

#endif
