/* exp, log and the activations on vectors, made of exactly rounded operations alone. They are good
 * to a few parts in 10^7 of 1 or of the result, whichever is larger. */
#ifndef SIMD_FUNCTIONS_H
#define SIMD_FUNCTIONS_H

#include "simd/forward.h"
#include "simd/vector.h"

/* A stretch of a row that fits in the vector registers. */
enum { BLOCK_FLOATS = LANES == 4 ? 32 : 64 };

static ALWAYS_INLINE floats polynomial(floats x, const float *coefficients, int count)
{
    floats sum = splat(coefficients[count - 1]);
    UNROLLED
    for (int i = count - 2; i >= 0; i--)
        sum = fused(sum, x, splat(coefficients[i]));
    return sum;
}

/* For x <= 80. It stops falling at e^-40, so that its products never become denormal and slow. A
 * NaN that arithmetic has made stays NaN: its low bits are 0, so nothing is added to it. */
static ALWAYS_INLINE floats exponential(floats x)
{
    static const float taylor[] = {1, 1, 1 / 2.f, 1 / 6.f, 1 / 24.f, 1 / 120.f, 1 / 720.f};
    const float rounder = 0x1.8p23f;
    x = at_least(x, splat(-40));
    floats shifted = fused(x, splat(1.44269504f), splat(rounder)), twos = shifted - rounder;
    floats rest = fused(twos, splat(2.12194440e-4f), fused(twos, splat(-0.693359375f), x));
    return (floats)((uints)polynomial(rest, taylor, 7) + ((uints)shifted << 23));
}

/* For a normal, positive x: log x = e log 2 + 2 atanh((m - 1) / (m + 1)), with m near 1. */
static ALWAYS_INLINE floats log_positive(floats x)
{
    static const float series[] = {2, 2 / 3.f, 2 / 5.f, 2 / 7.f, 2 / 9.f};
    ints exponent = (ints)((uints)x - 0x3f3504f3) >> 23;
    floats m = (floats)((uints)x - ((uints)exponent << 23)), s = (m - 1) / (m + 1);
    floats result = fused(__builtin_convertvector(exponent, floats), splat(0.693147181f),
                          s * polynomial(s * s, series, 5));
    return result + 0 * x; /* keeps a NaN */
}

/* A function's value, and its derivative. */
struct dual {
    floats value, slope;
};

/* In sigmoid() and softplus(), `small` is e^-|x|. */
static ALWAYS_INLINE struct dual sigmoid(floats x, floats small)
{
    floats large = 1 / (1 + small);
    return (struct dual){choose(x < 0, small * large, large), small * large * large};
}

static ALWAYS_INLINE floats softplus(floats x, floats small)
{
    return at_least(x, splat(0)) + log_positive(1 + small);
}

/* The normal distribution's tail is formula 26.2.17 of Abramowitz and Stegun. The power
 * is e^(-x^2 / 2). */
static ALWAYS_INLINE struct dual gelu(floats x, floats power)
{
    static const float tail[] = {0.319381530f, -0.356563782f, 1.781477937f, -1.821255978f,
                                 1.330274429f};
    floats density = 0.398942280f * power;
    floats t = 1 / fused(magnitude(x), splat(0.2316419f), splat(1));
    floats beyond = density * t * polynomial(t, tail, 5), below = choose(x < 0, beyond, 1 - beyond);
    return (struct dual){x * below, fused(x, density, below)};
}

/* The first half of an activation: the power of e that it needs, if any. */
static ALWAYS_INLINE floats activation_power(enum activation_id function, floats x)
{
    switch (function) {
    case ACT_SIGMOID:
    case ACT_BIPOLAR_SIGMOID:
    case ACT_SILU:
    case ACT_SOFTPLUS:
        x = -magnitude(x);
        break;
    case ACT_TANH:
        x = -magnitude(x + x);
        break;
    case ACT_ELU:
        x = at_most(x, splat(0));
        break;
    case ACT_GELU:
        x = -0.5f * x * x;
        break;
    default:
        return x;
    }
    return exponential(x);
}

/* The second half of an activation: its value and its slope, from that power. */
static ALWAYS_INLINE struct dual finish_activation(enum activation_id function, floats x,
                                                   floats power)
{
    const floats zero = splat(0), one = splat(1);
    struct dual s;
    switch (function) {
    case ACT_STEP:
        return (struct dual){choose(x > 0, one, zero), zero};
    case ACT_BIPOLAR_STEP:
        return (struct dual){choose(x > 0, one, -one), zero};
    case ACT_SIGN:
        return (struct dual){choose(x > 0, one, choose(x < 0, -one, zero)), zero};
    case ACT_SIGMOID:
    case ACT_BIPOLAR_SIGMOID:
    case ACT_TANH:
    case ACT_SILU:
    case ACT_SOFTPLUS:
        s = sigmoid(x, power);
        if (function == ACT_SILU)
            return (struct dual){x * s.value, fused(x, s.slope, s.value)};
        if (function == ACT_SOFTPLUS)
            return (struct dual){softplus(x, power), s.value};
        if (function == ACT_SIGMOID)
            return s;
        return (struct dual){2 * s.value - 1, (function == ACT_TANH ? 4.f : 2.f) * s.slope};
    case ACT_RELU:
        return (struct dual){at_least(x, zero), choose(x > 0, one, zero)};
    case ACT_LEAKY_RELU:
        s.slope = choose(x > 0, one, splat((float)DEFAULT_LEAK));
        return (struct dual){x * s.slope, s.slope};
    case ACT_ELU:
        return (struct dual){choose(x > 0, x, power - 1), power};
    case ACT_GELU:
        return gelu(x, power);
    default:
        return (struct dual){x, one};
    }
}

static ALWAYS_INLINE struct dual evaluate_activation(enum activation_id function, floats x)
{
    return finish_activation(function, x, activation_power(function, x));
}

static ALWAYS_INLINE ints lane_numbers(void)
{
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    ints lanes;
    memcpy(&lanes, numbers, sizeof lanes);
    return lanes;
}

#endif
