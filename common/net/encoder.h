/* Turns a row into a network's inputs: first the value of each quantity, and then, column by
 * column, its flag for a missing value and its bins or indicators. */
#ifndef NET_ENCODER_H
#define NET_ENCODER_H

#include "net/model.h"

struct encoder {
    const struct forward_kernels *kernels;
    struct scaling scaling; /* of every value in a row, whatever it is */
    size_t *quantities;     /* their places in a row */
    size_t quantity_count;
    struct extra *extras;
    size_t extra_count;
};

/* A row has a value for each input of `source`, or of the model if that is NULL. The source's may
 * be more, if the model has dropped some. */
struct encoder encoder_new(const struct model *model, const struct examples *source);
void encoder_free(struct encoder *encoder);

/* The floats of scratch that encoder_apply needs. */
size_t encoder_scratch(const struct encoder *encoder);

/* It may write MATRIX_PAD floats beyond the inputs. */
void encoder_apply(const struct encoder *encoder, struct grid_row row, float *scratch,
                   float *inputs);

#endif
