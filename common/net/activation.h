/* The one table of activation functions, for nn-act and for networks. */
#ifndef NET_ACTIVATION_H
#define NET_ACTIVATION_H

#include "simd/forward.h"

enum activation_shape { SHAPE_OPEN, SHAPE_DISCRETE, SHAPE_SIGMOID, SHAPE_ROW };

struct activation {
    const char *name;
    enum activation_id function; /* the same in float32, on vectors */
    enum activation_shape shape;
    double low, high; /* of its range */

    /* In double precision, with no overflow. At a kink the slope is the left one. Both are NULL for
     * a function of the whole row. */
    double (*value)(double x), (*slope)(double x);
    double leak; /* unless 0, the slope left of 0; a network's kernels know only DEFAULT_LEAK */
};

/* Ends with a row that has no name. */
extern const struct activation activations[];

/* Whether it never falls. */
static inline bool activation_is_monotone(const struct activation *activation)
{
    return activation->function != ACT_SILU && activation->function != ACT_GELU;
}

/* NULL if there is none of that name, in any ASCII case. */
const struct activation *activation_find(const char *name);

/* Bad usage unless there is one of that name that `allows` (NULL allows all). */
const struct activation *activation_choose(const char *what, const char *name,
                                           bool allows(const struct activation *));

/* An x at which a sigmoid-shaped function, or softmax, gives y. */
double activation_invert(const struct activation *activation, double y);

/* Replaces each value x by f(steepness * x), or by its derivative in x. */
void activation_apply(const struct activation *activation, double steepness, bool derivative,
                      double *values, size_t count);

#endif
