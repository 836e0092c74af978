/* The tables that show a struct roc in full: `write_names` and `write_rows` for an evaluator. */
#ifndef EVAL_CURVES_H
#define EVAL_CURVES_H

#include "eval/evaluator.h"

void curves_write_class_names(const struct side *side, struct writer *out);
void curves_write_classes(const struct subject *subject, struct writer *out);

void curves_write_point_names(const struct side *side, struct writer *out);

/* At most `most` points of each curve, evenly spread along it. */
void curves_write_points(const struct subject *subject, size_t most, struct writer *out);

void curves_write_bin_names(const struct side *side, struct writer *out);
void curves_write_bins(const struct subject *subject, struct writer *out);

#endif
