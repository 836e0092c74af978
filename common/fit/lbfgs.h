/* Minimises a smooth convex function by L-BFGS. Its sums are in a fixed order. */
#ifndef FIT_LBFGS_H
#define FIT_LBFGS_H

#include <stddef.h>

struct lbfgs {
    size_t size; /* of a point */
    void *context;

    /* Returns the function's value at x[size], and fills in gradient[size]. */
    double (*evaluate)(void *context, const float *x, float *gradient);

    size_t history; /* the steps that it remembers */
    size_t max_steps;
    double tolerance; /* it stops once a few steps gain less than this share of the value */
};

/* Moves x[size] downhill, and returns the function's value there. */
double lbfgs_minimise(const struct lbfgs *lbfgs, float *x);

#endif
