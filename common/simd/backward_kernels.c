#include "simd/backward.h"
#include "simd/functions.h"

/* Added to a moment, so that it never decays into the slow denormal numbers. */
#define MOMENT_FLOOR 1e-20f
#define EPSILON 1e-8f

/* Sums over a row are in 16 partial sums, joined in a fixed order, whatever the vector's width. */
enum { SUM_VECTORS = GEMM_PAD / LANES };
struct partial_sums {
    floats at[SUM_VECTORS];
};

static ALWAYS_INLINE ints is_within(size_t at, size_t width)
{
    return lane_numbers() < (int32_t)width - (int32_t)at;
}

static ALWAYS_INLINE void partial_sums_add(struct partial_sums *partial_sums, size_t at,
                                           size_t width, floats x)
{
    partial_sums->at[at / LANES % SUM_VECTORS] += choose(is_within(at, width), x, splat(0));
}

static ALWAYS_INLINE float partial_sums_total(const struct partial_sums *partial_sums)
{
    float __attribute__((vector_size(16))) quads[4], sum;
    memcpy(quads, partial_sums, sizeof quads);
    sum = (quads[0] + quads[1]) + (quads[2] + quads[3]);
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

/* The loss of an error, and its derivative. */
static ALWAYS_INLINE struct dual error_loss(enum loss loss, floats error)
{
    if (loss == LOSS_ABSOLUTE)
        return (struct dual){magnitude(error), evaluate_activation(ACT_SIGN, error).value};
    floats slope = loss == LOSS_HUBER ? at_most(at_least(error, splat(-1)), splat(1)) : error;
    return (struct dual){slope * fused(slope, splat(-0.5f), error), slope};
}

static ALWAYS_INLINE float largest(const float *values, size_t count)
{
    floats high = splat(-INFINITY);
    for (size_t i = 0; i < count; i += LANES)
        high = at_least(choose(is_within(i, count), load(values + i), high), high);
    float __attribute__((vector_size(16))) quads[LANES / 4];
    memcpy(quads, &high, sizeof quads);
    float result = -INFINITY;
    UNROLLED
    for (size_t i = 0; i < LANES; i++)
        result = quads[i / 4][i % 4] > result ? quads[i / 4][i % 4] : result;
    return result;
}

/* `deltas` hold the probabilities meanwhile. */
static float softmax_loss_grad(const struct criterion *c, const float *logits, const float *targets,
                               float weight, float *deltas)
{
    struct partial_sums total = {0}, loss = {0}, dot = {0};
    float top = largest(logits, c->width);
    for (size_t i = 0; i < c->width; i += LANES) {
        floats x = (load(logits + i) - top) * c->steepness, power = exp_negative(x);
        store(deltas + i, power);
        partial_sums_add(&total, i, c->width, power);
        if (c->loss == LOSS_CROSS_ENTROPY)
            partial_sums_add(&loss, i, c->width, -x * load(targets + i));
    }
    float sum = partial_sums_total(&total), inverse = 1 / sum;
    bool entropy = c->loss == LOSS_CROSS_ENTROPY;
    for (size_t i = 0; i < c->width && !entropy; i += LANES) {
        floats p = load(deltas + i) * inverse;
        struct dual term = error_loss(c->loss, p - load(targets + i));
        partial_sums_add(&loss, i, c->width, term.value);
        partial_sums_add(&dot, i, c->width, term.slope * p);
    }
    for (size_t i = 0; i < c->width; i += LANES) {
        floats p = load(deltas + i) * inverse, delta = p - load(targets + i);
        if (!entropy)
            delta = p * (error_loss(c->loss, delta).slope - partial_sums_total(&dot));
        store(deltas + i,
              choose(is_within(i, c->width), delta * (weight * c->steepness), splat(0)));
    }
    return partial_sums_total(&loss) + (entropy ? log_positive(splat(sum))[0] : 0);
}

static float loss_grad(const struct criterion *c, const float *logits, const float *targets,
                       float weight, float *deltas)
{
    if (c->function == ACT_SOFTMAX)
        return softmax_loss_grad(c, logits, targets, weight, deltas);
    struct partial_sums loss = {0};
    bool doubled = c->loss == LOSS_CROSS_ENTROPY && c->function == ACT_TANH;
    float steepness = doubled ? 2 * c->steepness : c->steepness;
    for (size_t i = 0; i < c->width; i += LANES) {
        floats x = load(logits + i) * steepness, target = load(targets + i);
        struct dual term;
        if (c->loss == LOSS_CROSS_ENTROPY) {
            term = (struct dual){softplus(x) - target * x, sigmoid(x).value - target};
        } else {
            struct dual output = evaluate_activation(c->function, x);
            term = error_loss(c->loss, output.value - target);
            term.slope *= output.slope;
        }
        partial_sums_add(&loss, i, c->width, term.value);
        store(deltas + i,
              choose(is_within(i, c->width), term.slope * (weight * steepness), splat(0)));
    }
    return partial_sums_total(&loss);
}

static void activate_backward(float *deltas, const float *slopes, size_t count)
{
    for (size_t i = 0; i < count; i += LANES)
        store(deltas + i, load(deltas + i) * load(slopes + i));
}

/* 1 / sqrt(x) to 5 parts in 10^6: a guess from the exponent, and two of Newton's steps. It is
 * several times quicker than a root and a division, and unlike the processors' own estimates it is
 * the same everywhere. */
static ALWAYS_INLINE floats inverse_root(floats x)
{
    floats y = (floats)(0x5f375a86 - ((uints)x >> 1)), half = -0.5f * x;
    y *= fused(half * y, y, splat(1.5f));
    return y * fused(half * y, y, splat(1.5f));
}

static void adam(const struct update *update, const float *gradients, float *weights, float *means,
                 float *squares, size_t count)
{
    struct update u = *update;
    floats low = splat(EPSILON * EPSILON * (1 - u.beta2));
    for (size_t i = 0; i < count; i += LANES) {
        floats g = load(gradients + i);
        floats mean = fused(load(means + i), splat(u.beta1),
                            fused(g, splat(1 - u.beta1), splat(MOMENT_FLOOR)));
        floats square = fused(g * (1 - u.beta2), g, fused(load(squares + i), splat(u.beta2), low));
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
            fused(load(velocities + i), splat(u.beta1), load(gradients + i) + MOMENT_FLOOR);
        store(velocities + i, velocity);
        store(weights + i, fused(velocity, splat(-u.rate), load(weights + i) * u.decay));
    }
}

static void average(float *means, const float *weights, float share, size_t count)
{
    for (size_t i = 0; i < count; i += LANES)
        store(means + i, fused(load(weights + i) - load(means + i), splat(share), load(means + i)));
}

const struct backward_kernels ISA_TABLE(backward_kernels) = {.loss_grad = loss_grad,
                                                             .activate_backward = activate_backward,
                                                             .adam = adam,
                                                             .average = average,
                                                             .sgd = sgd};
