#include "simd/backward.h"
#include "simd/functions.h"

/* Added to a moment, so that it never decays into the slow denormal numbers. */
#define MOMENT_FLOOR 1e-20f
#define EPSILON 1e-8f

/* The loss of an error, and its derivative. */
static ALWAYS_INLINE struct dual error_loss(enum loss loss, floats error)
{
    if (loss == LOSS_ABSOLUTE)
        return (struct dual){magnitude(error), evaluate_activation(ACT_SIGN, error).value};
    floats slope = loss == LOSS_HUBER ? at_most(at_least(error, splat(-1)), splat(1)) : error;
    return (struct dual){slope * fused(slope, splat(-0.5f), error), slope};
}

/* The logits hold the probabilities meanwhile. */
static floats softmax_loss_grad(const struct criterion *c, float *logits, const float *targets)
{
    size_t end = c->width * LOSS_ROWS;
    floats top = load(logits), sum = splat(0), loss = splat(0), dot = splat(0);
    for (size_t i = LOSS_ROWS; i < end; i += LOSS_ROWS)
        top = at_least(load(logits + i), top);
    for (size_t i = 0; i < end; i += LOSS_ROWS) {
        floats x = (load(logits + i) - top) * c->steepness, power = exponential(x);
        store(logits + i, power);
        sum += power;
        loss -= x * load(targets + i);
    }
    floats inverse = 1 / sum;
    if (c->loss == LOSS_CROSS_ENTROPY) {
        for (size_t i = 0; i < end; i += LOSS_ROWS)
            store(logits + i, (load(logits + i) * inverse - load(targets + i)) * c->steepness);
        return loss + log_positive(sum);
    }
    loss = splat(0);
    for (size_t i = 0; i < end; i += LOSS_ROWS) {
        floats p = load(logits + i) * inverse;
        struct dual term = error_loss(c->loss, p - load(targets + i));
        loss += term.value;
        dot += term.slope * p;
    }
    for (size_t i = 0; i < end; i += LOSS_ROWS) {
        floats p = load(logits + i) * inverse;
        store(logits + i,
              p * (error_loss(c->loss, p - load(targets + i)).slope - dot) * c->steepness);
    }
    return loss;
}

/* x is the logarithm of the mean. Far out the exponential stops rising, so that sums
 * stay finite. */
static ALWAYS_INLINE struct dual half_deviance(enum loss loss, floats x, floats target)
{
    floats excess = x - log_positive(at_least(target, splat(1e-30f)));
    if (loss == LOSS_GAMMA) {
        floats ratio = exponential(at_most(-excess, splat(30)));
        return (struct dual){ratio - 1 + excess, 1 - ratio};
    }
    floats mean = exponential(at_most(x, splat(30)));
    return (struct dual){mean - target - target * excess, mean - target};
}

/* The loss of one neuron with the net input x, and its derivative in x. */
static ALWAYS_INLINE struct dual neuron_loss(const struct criterion *c, floats x, floats target)
{
    if (c->loss == LOSS_CROSS_ENTROPY) {
        struct dual soft = evaluate_activation(ACT_SOFTPLUS, x);
        return (struct dual){soft.value - target * x, soft.slope - target};
    }
    if (c->loss == LOSS_POISSON || c->loss == LOSS_GAMMA)
        return half_deviance(c->loss, x, target);
    struct dual output = evaluate_activation(c->function, x);
    if (c->exponential)
        output.value = output.slope = exponential(at_most(x, splat(30)));
    struct dual term = error_loss(c->loss, output.value - target);
    return (struct dual){term.value, term.slope * output.slope};
}

static floats neurons_loss_grad(const struct criterion *c, float *logits, const float *targets)
{
    bool doubled = c->loss == LOSS_CROSS_ENTROPY && c->function == ACT_TANH;
    float steepness = doubled ? 2 * c->steepness : c->steepness;
    floats loss = splat(0);
    for (size_t i = 0; i < c->width * LOSS_ROWS; i += LOSS_ROWS) {
        struct dual term = neuron_loss(c, load(logits + i) * steepness, load(targets + i));
        loss += term.value;
        store(logits + i, term.slope * steepness);
    }
    return loss;
}

static void loss_grad(const struct criterion *c, float *logits, const float *targets, float *losses)
{
    for (size_t row = 0; row < LOSS_ROWS; row += LANES)
        store(losses + row, (c->function == ACT_SOFTMAX ? softmax_loss_grad : neurons_loss_grad)(
                                c, logits + row, targets + row));
}

static ALWAYS_INLINE void scatter_block(const struct sparse_entry *entries, size_t count,
                                        const float *deltas, size_t width, float *table,
                                        size_t vectors)
{
    floats held[BLOCK_FLOATS / LANES];
    UNROLLED
    for (size_t v = 0; v < vectors; v++)
        held[v] = load(deltas + v * LANES);
    for (const struct sparse_entry *entry = entries; entry < entries + count; entry++) {
        float *row = table + entry->index * width;
        floats value = splat(entry->value);
        OPAQUE(row);
        UNROLLED
        for (size_t v = 0; v < vectors; v++)
            store(row + v * LANES, fused(value, held[v], load(row + v * LANES)));
    }
}

static void scatter(const struct sparse_row *in, size_t rows, const float *deltas, size_t stride,
                    size_t width, float *table)
{
    size_t at = 0;
    for (; at + BLOCK_FLOATS <= width; at += BLOCK_FLOATS)
        for (size_t row = 0; row < rows; row++)
            scatter_block(in[row].entries, in[row].count, deltas + row * stride + at, width,
                          table + at, BLOCK_FLOATS / LANES);
    for (; at < width; at += GEMM_PAD)
        for (size_t row = 0; row < rows; row++)
            scatter_block(in[row].entries, in[row].count, deltas + row * stride + at, width,
                          table + at, GEMM_PAD / LANES);
}

static void activate_backward(float *deltas, const float *slopes, size_t rows, size_t width,
                              size_t stride)
{
    for (size_t row = 0; row < rows; row++, deltas += stride, slopes += stride)
        for (size_t i = 0; i < width; i += LANES)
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
                                                             .scatter = scatter,
                                                             .activate_backward = activate_backward,
                                                             .adam = adam,
                                                             .average = average,
                                                             .sgd = sgd};
