/* What the unit tests share. Each is a program that ends with status 1 at its first failure. */
#ifndef UNIT_CHECK_H
#define UNIT_CHECK_H

#include "base/memory.h"
#include "base/message.h"
#include "base/random.h"

#include <math.h>
#include <stdlib.h>

#define CHECK(condition, ...) ((condition) ? (void)0 : die(__VA_ARGS__))

/* Within `tolerance` of 1 or of the expected value, whichever is larger. */
static inline bool is_close(double got, double expected, double tolerance)
{
    return fabs(got - expected) <= tolerance * fmax(1, fabs(expected));
}

/* A new array of values from -reach to reach, with room for a vector beyond its end. */
static inline float *random_floats(struct random *random, size_t count, double reach)
{
    float *values = allocate(count + 16, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(reach * (2 * random_uniform(random) - 1));
    return values;
}

#endif
