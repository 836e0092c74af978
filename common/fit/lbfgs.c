#include "fit/lbfgs.h"

#include "base/memory.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define ARMIJO 1e-4 /* the share of the slope's promise that a step must keep */

enum { MAX_BACKTRACKS = 12, WINDOW = 4 };

struct search {
    const struct lbfgs *lbfgs;
    float *x, *gradient, *direction;
    float *steps, *changes;      /* [history][size], a ring: of x, and of the gradient */
    double *curvatures, *alphas; /* [history]; a curvature is step . change */
    size_t pairs;                /* so far */
    double value;
};

static double dot(const float *a, const float *b, size_t size)
{
    double sums[4] = {0};
    for (size_t i = 0; i < size; i++)
        sums[i % 4] += (double)a[i] * b[i];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/* to += factor * from */
static void add_scaled(float *to, double factor, const float *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        to[i] += (float)factor * from[i];
}

/* direction = -H gradient, by the two-loop recursion. */
static void find_direction(const struct search *search)
{
    size_t size = search->lbfgs->size, history = search->lbfgs->history;
    size_t oldest = search->pairs - MIN(search->pairs, history);
    float *q = memcpy(search->direction, search->gradient, size * sizeof *q);
    double scale = 1 / MAX(sqrt(dot(q, q, size)), 1);
    for (size_t pair = search->pairs; pair-- > oldest;) {
        size_t k = pair % history;
        const float *change = search->changes + k * size;
        search->alphas[k] = dot(search->steps + k * size, q, size) / search->curvatures[k];
        add_scaled(q, -search->alphas[k], change, size);
        if (pair + 1 == search->pairs)
            scale = search->curvatures[k] / dot(change, change, size);
    }
    for (size_t i = 0; i < size; i++)
        q[i] *= (float)-scale;
    for (size_t pair = oldest; pair < search->pairs; pair++) {
        size_t k = pair % history;
        double beta = dot(search->changes + k * size, q, size) / search->curvatures[k];
        add_scaled(q, -search->alphas[k] - beta, search->steps + k * size, size);
    }
}

/* The ring's next pair holds the trial point and its gradient meanwhile. False if no step gains. */
static bool take_step(struct search *search)
{
    const struct lbfgs *lbfgs = search->lbfgs;
    size_t size = lbfgs->size, k = search->pairs % lbfgs->history;
    float *step = search->steps + k * size, *change = search->changes + k * size;
    double slope = dot(search->gradient, search->direction, size), length = 1, value;
    for (int tries = 0;; tries++, length *= 0.3) {
        if (!(slope < 0) || tries == MAX_BACKTRACKS)
            return false;
        add_scaled(memcpy(step, search->x, size * sizeof *step), length, search->direction, size);
        value = lbfgs->evaluate(lbfgs->context, step, change);
        if (value <= search->value + ARMIJO * length * slope)
            break;
    }
    for (size_t i = 0; i < size; i++) {
        float x = step[i], gradient = change[i];
        step[i] -= search->x[i];
        change[i] -= search->gradient[i];
        search->x[i] = x;
        search->gradient[i] = gradient;
    }
    search->value = value;
    search->curvatures[k] = dot(step, change, size);
    search->pairs++;
    return search->curvatures[k] > 0;
}

double lbfgs_minimise(const struct lbfgs *lbfgs, float *x)
{
    size_t size = lbfgs->size, history = lbfgs->history;
    float *vectors = allocate((2 * history + 2) * size, sizeof *vectors);
    struct search search = {
        .lbfgs = lbfgs,
        .x = x,
        .gradient = vectors,
        .direction = vectors + size,
        .steps = vectors + 2 * size,
        .changes = vectors + (2 + history) * size,
        .curvatures = allocate(history, sizeof(double)),
        .alphas = allocate(history, sizeof(double)),
    };
    double recent[WINDOW];
    search.value = lbfgs->evaluate(lbfgs->context, x, search.gradient);
    for (size_t step = 0; step < lbfgs->max_steps; step++) {
        if (step >= WINDOW &&
            recent[step % WINDOW] - search.value <= lbfgs->tolerance * search.value)
            break;
        recent[step % WINDOW] = search.value;
        find_direction(&search);
        if (!take_step(&search))
            break;
    }
    free(vectors);
    free(search.curvatures);
    free(search.alphas);
    return search.value;
}
