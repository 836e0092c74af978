/* The tables that show a struct roc in full: `write_names` and `write_rows` for an evaluator. */
#ifndef EVAL_CURVES_H
#define EVAL_CURVES_H

#include "eval/evaluator.h"

void curves_write_class_names(const struct predictions *predictions, struct writer *out);
void curves_write_classes(const struct result *result, struct writer *out);

void curves_write_point_names(const struct predictions *predictions, struct writer *out);

/* At most `max_points` points of each curve, evenly spread along it. */
void curves_write_points(const struct result *result, size_t max_points, struct writer *out);

void curves_write_bin_names(const struct predictions *predictions, struct writer *out);
void curves_write_bins(const struct result *result, struct writer *out);

#endif
