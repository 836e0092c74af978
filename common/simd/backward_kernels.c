#include "simd/backward.h"
#include "simd/functions.h"

/* Added to a moment, so that it never decays into the slow denormal numbers. */
#define TRICKLE 1e-20f
#define EPSILON 1e-8f

/* Sums over a row are in 16 strands, joined in a fixed order, whatever the vector's width. */
enum { STRAND_VECTORS = MATRIX_PAD / LANES };
struct strands {
    floats at[STRAND_VECTORS];
};

static ALWAYS_INLINE ints is_within(size_t at, size_t width)
{
    return lane_numbers() < (int32_t)width - (int32_t)at;
}

static ALWAYS_INLINE void strands_add(struct strands *strands, size_t at, size_t width, floats x)
{
    strands->at[at / LANES % STRAND_VECTORS] += choose(is_within(at, width), x, splat(0));
}

static ALWAYS_INLINE float strands_sum(const struct strands *strands)
{
    float __attribute__((vector_size(16))) quads[4], sum;
    memcpy(quads, strands, sizeof quads);
    sum = (quads[0] + quads[1]) + (quads[2] + quads[3]);
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

/* The loss of an error, and its derivative. */
static ALWAYS_INLINE struct response penalise(enum loss loss, floats error)
{
    if (loss == LOSS_ABSOLUTE)
        return (struct response){magnitude(error), respond(ACT_SIGN, error).value};
    floats slope = loss == LOSS_HUBER ? at_most(at_least(error, splat(-1)), splat(1)) : error;
    return (struct response){slope * fused(slope, splat(-0.5f), error), slope};
}

static ALWAYS_INLINE float largest(const float *values, size_t count)
{
    floats most = splat(-INFINITY);
    for (size_t i = 0; i < count; i += LANES)
        most = at_least(choose(is_within(i, count), load(values + i), most), most);
    float __attribute__((vector_size(16))) quads[LANES / 4];
    memcpy(quads, &most, sizeof quads);
    float result = -INFINITY;
    UNROLLED
    for (size_t i = 0; i < LANES; i++)
        result = quads[i / 4][i % 4] > result ? quads[i / 4][i % 4] : result;
    return result;
}

/* `deltas` hold the probabilities meanwhile. */
static float judge_softmax(const struct criterion *c, const float *nets, const float *targets,
                           float share, float *deltas)
{
    struct strands total = {0}, loss = {0}, pull = {0};
    float top = largest(nets, c->width);
    for (size_t i = 0; i < c->width; i += LANES) {
        floats x = (load(nets + i) - top) * c->steepness, power = exp_negative(x);
        store(deltas + i, power);
        strands_add(&total, i, c->width, power);
        if (c->loss == LOSS_CROSS_ENTROPY)
            strands_add(&loss, i, c->width, -x * load(targets + i));
    }
    float sum = strands_sum(&total), inverse = 1 / sum;
    bool entropy = c->loss == LOSS_CROSS_ENTROPY;
    for (size_t i = 0; i < c->width && !entropy; i += LANES) {
        floats p = load(deltas + i) * inverse;
        struct response penalty = penalise(c->loss, p - load(targets + i));
        strands_add(&loss, i, c->width, penalty.value);
        strands_add(&pull, i, c->width, penalty.slope * p);
    }
    for (size_t i = 0; i < c->width; i += LANES) {
        floats p = load(deltas + i) * inverse, delta = p - load(targets + i);
        if (!entropy)
            delta = p * (penalise(c->loss, delta).slope - strands_sum(&pull));
        store(deltas + i, choose(is_within(i, c->width), delta * (share * c->steepness), splat(0)));
    }
    return strands_sum(&loss) + (entropy ? log_positive(splat(sum))[0] : 0);
}

static float judge(const struct criterion *c, const float *nets, const float *targets, float share,
                   float *deltas)
{
    if (c->function == ACT_SOFTMAX)
        return judge_softmax(c, nets, targets, share, deltas);
    struct strands loss = {0};
    bool doubled = c->loss == LOSS_CROSS_ENTROPY && c->function == ACT_TANH;
    float steepness = doubled ? 2 * c->steepness : c->steepness;
    for (size_t i = 0; i < c->width; i += LANES) {
        floats x = load(nets + i) * steepness, target = load(targets + i);
        struct response penalty;
        if (c->loss == LOSS_CROSS_ENTROPY) {
            penalty = (struct response){softplus(x) - target * x, sigmoid(x).value - target};
        } else {
            struct response output = respond(c->function, x);
            penalty = penalise(c->loss, output.value - target);
            penalty.slope *= output.slope;
        }
        strands_add(&loss, i, c->width, penalty.value);
        store(deltas + i,
              choose(is_within(i, c->width), penalty.slope * (share * steepness), splat(0)));
    }
    return strands_sum(&loss);
}

static void gate(float *deltas, const float *slopes, size_t count)
{
    for (size_t i = 0; i < count; i += LANES)
        store(deltas + i, load(deltas + i) * load(slopes + i));
}

/* 1 / sqrt(x) to 5 parts in 10^6: a guess from the exponent, and two of Newton's steps. It is
 * several times quicker than a root and a division, and unlike the processors' own estimates it is
 * the same everywhere. */
static ALWAYS_INLINE floats inverse_root(floats x)
{
    floats y = (floats)(0x5f375a86 - ((words)x >> 1)), half = -0.5f * x;
    y *= fused(half * y, y, splat(1.5f));
    return y * fused(half * y, y, splat(1.5f));
}

static void adam(const struct update *update, const float *gradients, float *weights, float *means,
                 float *squares, size_t count)
{
    struct update u = *update;
    floats least = splat(EPSILON * EPSILON * (1 - u.memory));
    for (size_t i = 0; i < count; i += LANES) {
        floats g = load(gradients + i);
        floats mean = fused(load(means + i), splat(u.momentum),
                            fused(g, splat(1 - u.momentum), splat(TRICKLE)));
        floats square =
            fused(g * (1 - u.memory), g, fused(load(squares + i), splat(u.memory), least));
        store(means + i, mean);
        store(squares + i, square);
        store(weights + i,
              fused(mean * -u.rate, inverse_root(square), load(weights + i) * u.decay));
    }
}

static void sgd(const struct update *update, const float *gradients, float *weights,
                float *velocities, size_t count)
{
    struct update u = *update;
    for (size_t i = 0; i < count; i += LANES) {
        floats velocity =
            fused(load(velocities + i), splat(u.momentum), load(gradients + i) + TRICKLE);
        store(velocities + i, velocity);
        store(weights + i, fused(velocity, splat(-u.rate), load(weights + i) * u.decay));
    }
}

const struct backward_kernels ISA_TABLE(backward_kernels) = {judge, gate, adam, sgd};
