/* L-BFGS finds known minima, in far fewer evaluations than the thousands of steepest descent. */
#include "fit/lbfgs.h"
#include "check.h"

enum { BOWL_SIZE = 30 };

struct function {
    double height; /* multiplies the value */
    size_t evaluations;
};

/* A narrow valley along the diagonal. Its sides are almost straight, so a full step overshoots. */
static double valley(void *context, const float *x, float *gradient)
{
    struct function *function = context;
    double along = x[0] + x[1] - 2.0, across = 30.0 * (x[0] - x[1]);
    double along_slope = along / hypot(1, along), across_slope = 30 * across / hypot(1, across);
    function->evaluations++;
    gradient[0] = (float)(function->height * (along_slope + across_slope));
    gradient[1] = (float)(function->height * (along_slope - across_slope));
    return function->height * (hypot(1, along) + hypot(1, across) - 2);
}

/* A bowl that is 900 times as steep in its last direction as in its first. */
static double bowl(void *context, const float *x, float *gradient)
{
    struct function *function = context;
    double value = 0;
    function->evaluations++;
    for (size_t i = 0; i < BOWL_SIZE; i++) {
        double curvature = function->height * (double)((i + 1) * (i + 1)), off = x[i] - 1.0;
        gradient[i] = (float)(curvature * off);
        value += curvature * off * off / 2;
    }
    return value;
}

/* Both functions have their minimum of 0 where every coordinate is 1. */
static void check_minimum(struct lbfgs lbfgs, double height, size_t max_evaluations)
{
    struct function function = {height};
    float x[BOWL_SIZE] = {-1.2f, 1};
    lbfgs.context = &function;
    lbfgs.history = 8;
    double value = lbfgs_minimise(&lbfgs, x);
    CHECK(value < 1e-4 * height, "size %zu, height %g: the value is %g", lbfgs.size, height, value);
    for (size_t i = 0; i < lbfgs.size; i++)
        CHECK(is_close(x[i], 1, 0.02), "size %zu: coordinate %zu is %g", lbfgs.size, i, x[i]);
    CHECK(function.evaluations <= max_evaluations, "size %zu, height %g: %zu evaluations",
          lbfgs.size, height, function.evaluations);
}

int main(void)
{
    static const double heights[] = {1, 1e6};
    for (size_t i = 0; i < COUNT(heights); i++) {
        check_minimum((struct lbfgs){.size = 2, .evaluate = valley, .max_steps = 60}, heights[i],
                      90);
        check_minimum((struct lbfgs){.size = BOWL_SIZE, .evaluate = bowl, .max_steps = 180},
                      heights[i], 220);
    }
}
