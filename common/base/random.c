#include "base/random.h"

#include "base/memory.h"

#include <math.h>

void random_shuffle(struct random *random, size_t *items, size_t count)
{
    for (size_t i = count; i > 1; i--) {
        size_t j = random_below(random, i), item = items[j];
        items[j] = items[i - 1];
        items[i - 1] = item;
    }
}

size_t *random_order(struct random *random, size_t count)
{
    size_t *order = allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = i;
    if (random)
        random_shuffle(random, order, count);
    return order;
}

/* Marsaglia's polar method. */
static double normal(struct random *random)
{
    for (;;) {
        double x = 2 * random_uniform(random) - 1, y = 2 * random_uniform(random) - 1;
        double square = x * x + y * y;
        if (square > 0 && square < 1)
            return x * sqrt(-2 * log(square) / square);
    }
}

/* Marsaglia and Tsang's method, for a shape of at least 1. */
static double gamma_variate(struct random *random, double shape)
{
    double d = shape - 1.0 / 3, c = 1 / sqrt(9 * d);
    for (;;) {
        double x = normal(random), root = 1 + c * x, v = root * root * root;
        if (v > 0 && log(1 - random_uniform(random)) < x * x / 2 + d * (1 - v + log(v)))
            return d * v;
    }
}

/* Inverts the distribution function, for a small mean. */
static double few_successes(struct random *random, double trials, double chance)
{
    double u = random_uniform(random), mass = exp(trials * log1p(-chance)), successes = 0;
    while (u >= mass && mass > 0 && successes < trials) {
        u -= mass;
        mass *= (trials - successes) / (successes + 1) * chance / (1 - chance);
        successes++;
    }
    return successes;
}

double random_binomial(struct random *random, double trials, double chance)
{
    if (trials <= 0 || chance <= 0)
        return 0;
    if (chance > 0.5)
        return trials - random_binomial(random, trials, 1 - chance);
    if (trials * chance < 30)
        return few_successes(random, trials, chance);

    /* Think of each trial as a uniform number. The one of rank k has a beta distribution, and
     * settles all those on one side of it; k is aimed at the mean, so that few are left. */
    double k = floor(trials * chance), below = gamma_variate(random, k);
    double kth = below / (below + gamma_variate(random, trials + 1 - k));
    if (kth <= chance)
        return k + random_binomial(random, trials - k, (chance - kth) / (1 - kth));
    return random_binomial(random, k - 1, chance / kth);
}
