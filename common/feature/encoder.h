/* Turns a row into a network's inputs: first the scaled value of each feature that has one, and
 * then, feature by feature, its flag and its other inputs. Lookups and sparse inputs are numbered
 * apart. */
#ifndef FEATURE_ENCODER_H
#define FEATURE_ENCODER_H

#include "feature/feature.h"
#include "net/layer.h"

/* A zeroed one has no features. */
struct encoder {
    struct feature *features; /* in the order of their inputs */
    size_t count;
    struct layer inputs; /* the shape of a first layer that takes them, without its neurons */

    /* For speed, one kernel scales a whole row, another finds the knots of neighbouring numbers,
     * and features with no other inputs are passed over. */
    const struct forward_kernels *kernels;
    struct scaling scaling;
    const struct feature **scaled;
    size_t scaled_count;
    size_t direct; /* the first so many scaled features are the first slots of a row, in order */
    const struct feature **others; /* that have inputs besides a scaled value and knots */
    size_t other_count;
    struct knotted *knotted;
    size_t knotted_count;
};

/* It takes the feature over. */
void encoder_add(struct encoder *encoder, struct feature feature);

static inline bool encoder_is_empty(const struct encoder *encoder)
{
    return layer_inputs(&encoder->inputs) == 0;
}

/* A new array that has, for each dense input, the rule of the number that it rises with, or 0. NULL
 * if no feature has a rule. */
signed char *encoder_directions(const struct encoder *encoder);

/* Readies an encoder whose features are all there. */
void encoder_prepare(struct encoder *encoder);

void encoder_free(struct encoder *encoder);

/* Encodes rows[count] as the inputs' rows from `at` on. The columns hold the rows' bags. */
void encoder_apply(const struct encoder *encoder, const struct column *columns,
                   const struct grid_row *rows, size_t count, const struct layer_input *inputs,
                   size_t at);

/* The same in two halves. Knots take much room but little time, so a caller may keep the rows
 * without them. */
void encoder_apply_without_knots(const struct encoder *encoder, const struct column *columns,
                                 const struct grid_row *rows, size_t count,
                                 const struct layer_input *inputs, size_t at);
void encoder_insert_knots(const struct encoder *encoder, size_t count,
                          const struct layer_input *inputs, size_t at);

#endif
