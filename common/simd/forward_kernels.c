#include "simd/functions.h"

static ALWAYS_INLINE uints scramble(uints x)
{
    x = (x ^ x >> 16) * 0x7feb352d;
    return (x ^ x >> 15) * 0x846ca68b;
}

static ALWAYS_INLINE void activate_as(enum activation_id function, struct activate_args f)
{
    int32_t cut = (int32_t)(f.dropout * 0x1p24f);
    floats boost = splat(1 / (1 - f.dropout));
    for (size_t row = 0; row < f.rows; row++) {
        for (size_t at = row * f.stride, end = at + f.width; at < end; at += LANES) {
            struct dual y = evaluate_activation(function, load(f.values + at) * f.steepness);
            if (cut) {
                uints hash = scramble((uints)lane_numbers() + (f.key + (uint32_t)at));
                floats kept = choose((ints)(hash >> 8) >= cut, boost, splat(0));
                y.value *= kept;
                y.slope *= kept;
            }
            store(f.values + at, y.value);
            if (f.slopes)
                store(f.slopes + at, y.slope * f.steepness);
        }
    }
}

/* The usual function gets a loop of its own. */
static void activate(const struct activate_args *args)
{
    if (args->function == ACT_RELU)
        activate_as(ACT_RELU, *args);
    else
        activate_as(args->function, *args);
}

typedef double wide __attribute__((vector_size(2 * VECTOR_BYTES)));

/* Centring in double precision keeps the signal of a large value with a small spread. */
static void scale(const struct scaling *scaling, const void *raw, bool narrow, float *out)
{
    const float huge = 1e18f; /* its square is a float */
    struct scaling s = *scaling;
    for (size_t i = 0; i < s.count; i += LANES) {
        wide x, centre, factor;
        if (narrow)
            x = __builtin_convertvector(load((const float *)raw + i), wide);
        else
            memcpy(&x, (const double *)raw + i, sizeof x);
        memcpy(&centre, s.centre + i, sizeof centre);
        memcpy(&factor, s.factor + i, sizeof factor);
        floats u = __builtin_convertvector((x - centre) * factor, floats);
        u = choose(magnitude(u) >= 0, u, load(s.fill + i));
        if (s.squashes) {
            floats held = at_most(at_least(u, splat(-huge)), splat(huge));
            floats softness = load(s.softness + i);
            u = choose(softness > 0, held / root(fused(softness * held, held, splat(1))), u);
        }
        store(out + i, u);
    }
}

static void ramps(float x, const float *starts, const float *slopes, size_t count, float *out)
{
    for (size_t i = 0; i < count; i += LANES)
        store(out + i,
              at_most(at_least((x - load(starts + i)) * load(slopes + i), splat(0)), splat(1)));
}

const struct forward_kernels ISA_TABLE(forward_kernels) = {activate, scale, ramps};
