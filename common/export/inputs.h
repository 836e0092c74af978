/* Exports a model's columns and features, as the steps of runtime_inputs.h. */
#ifndef EXPORT_INPUTS_H
#define EXPORT_INPUTS_H

#include "export/source.h"

/* The steps that read an input's field. */
void inputs_add_column(struct source *source, const struct column *column);

/* The steps that list the dense inputs, the bias and the lookups, numbered in that order. */
void inputs_add_features(struct source *source, const struct encoder *encoder);

/* The step of a feature that is not scaled. A sparse one has weights, and these have a `width`. */
void inputs_add_lookup(struct source *source, const struct feature *f, size_t first, size_t width);

#endif
