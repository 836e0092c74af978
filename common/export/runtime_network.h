/* The runtime's steps, and those of networks, heads and intervals. nn-model(5) has the formulas. A
 * loop over neurons runs for whole blocks and has no branch, so that compilers vectorise it. */
#ifndef EXPORT_RUNTIME_NETWORK_H
#define EXPORT_RUNTIME_NETWORK_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* A layer has `count` blocks of neurons. Its arrays have room for the whole of the last block. */
enum { RT_BLOCK = 16 };

/* An input that is not 0. */
struct rt_entry {
    uint32_t index;
    float value;
};

struct model_pair {
    uint32_t index;
    double value;
};

/* A row on its way through the model. */
struct rt_row {
    const char *fields;
    const struct model_pair *pairs; /* of a LIBSVM row */
    size_t pair_count;
    double *values;  /* of the fields, and then the outputs; a label's is its id, or -1 if unseen */
    float *sums, *y; /* the next layer's sums so far, and the last layer's outputs */
    uint32_t *seen;  /* a bit for each token */
    struct rt_entry *entries; /* the networks' inputs, and then room for those of a later layer */
    size_t count;             /* of the networks' inputs */
    bool overflowed;
};

/* A model is a list of steps. Most take values[slot], and give inputs from `first` on. */
struct rt_step {
    void (*run)(const struct rt_step *step, struct rt_row *row);
    uint32_t slot, other, first, count, width;
    const double *x;         /* its settings */
    const int16_t *integers; /* its weights [inputs][width], as these or as floats */
    const float *floats;
};

/* sums[width] += entries[count] * weights */
static inline void rt_multiply(const struct rt_step *step, const struct rt_entry *entries,
                               size_t count, float *sums)
{
    for (size_t at = 0, width = step->width; at < width; at += RT_BLOCK, sums += RT_BLOCK) {
        float block[RT_BLOCK] = {0};
        for (size_t i = 0; step->integers && i < count; i++) {
            const int16_t *weights = step->integers + entries[i].index * width + at;
#pragma GCC unroll 16
            for (size_t j = 0; j < RT_BLOCK; j++)
                block[j] += entries[i].value * (float)weights[j];
        }
        for (size_t i = 0; step->floats && i < count; i++) {
            const float *weights = step->floats + entries[i].index * width + at;
#pragma GCC unroll 16
            for (size_t j = 0; j < RT_BLOCK; j++)
                block[j] += entries[i].value * weights[j];
        }
        for (int32_t j = 0, rest = (int32_t)(width - at); j < RT_BLOCK; j++)
            sums[j] += j < rest ? block[j] : 0;
    }
}

/* y[width] = x[0] * (inputs * weights). Unless it is the first layer, it has `other` inputs and a
 * bias. The last layer has a `first` of 1. */
static inline void rt_layer(const struct rt_step *step, struct rt_row *row)
{
    struct rt_entry *entries = row->entries + (step->other ? row->count : 0);
    size_t count = step->other ? 0 : row->count;
    float *y = row->y, factor = (float)step->x[0];
    y[step->other] = 1;
    for (uint32_t i = 0, last = step->other; last && i <= last; i++) {
        struct rt_entry entry = {i, y[i]};
        entries[count] = entry;
        count += entry.value != 0;
    }
    rt_multiply(step, entries, count, row->sums);
    memcpy(y, row->sums, step->count * sizeof(float[RT_BLOCK]));
    memset(row->sums, 0, step->count * sizeof(float[RT_BLOCK]));
    for (size_t j = 0; j < RT_BLOCK * (size_t)step->count; j++)
        y[j] *= factor;
    for (size_t j = 0; j < step->width && step->first; j++)
        row->overflowed |= !isfinite(y[j]);
}

/* max(x, 0) */
static inline float rt_positive(float x)
{
    return x / 2 + fabsf(x / 2);
}

/* exp(-|x|), or exp(-80) if that is more. It is 2^-n * exp(r), with a series for the small r. */
static inline float rt_decay(float x)
{
    int32_t bits, most = 0x42a00000; /* those of 80 */
    float power;
    memcpy(&bits, &x, sizeof x);
    bits = (bits & INT32_MAX) < most ? bits & INT32_MAX : most;
    memcpy(&x, &bits, sizeof x);
    int32_t n = (int32_t)(x * 1.44269504f + 0.5f);
    float r = (float)n * 0.693359375f - x - (float)n * 2.12194440e-4f;
    float tail = 1 / 6.f + r * (1 / 24.f + r * (1 / 120.f + r * (1 / 720.f)));
    bits = (127 - n) << 23;
    memcpy(&power, &bits, sizeof power);
    return power * (1 + r * (1 + r * (0.5f + r * tail)));
}

/* x[0] is the slope below 0. */
static inline void rt_relu(const struct rt_step *step, struct rt_row *row)
{
    for (size_t j = 0; j < RT_BLOCK * (size_t)step->count; j++)
        row->y[j] = rt_positive(row->y[j]) - (float)step->x[0] * rt_positive(-row->y[j]);
}

/* x has the outputs below 0 and at 0. */
static inline void rt_threshold(const struct rt_step *step, struct rt_row *row)
{
    for (size_t j = 0; j < RT_BLOCK * (size_t)step->count; j++)
        row->y[j] = row->y[j] > 0 ? 1 : (float)step->x[row->y[j] == 0];
}

/* It rises from x[0] to 1. */
static inline void rt_sigmoid(const struct rt_step *step, struct rt_row *row)
{
    for (size_t j = 0; j < RT_BLOCK * (size_t)step->count; j++) {
        float x = row->y[j], low = (float)step->x[0], tail = rt_decay(x) / (1 + rt_decay(x));
        row->y[j] = low + (1 - low) * (0.5f + copysignf(0.5f, x) - copysignf(tail, x));
    }
}

static inline void rt_elu(const struct rt_step *step, struct rt_row *row)
{
    for (size_t j = 0; j < RT_BLOCK * (size_t)step->count; j++)
        row->y[j] = rt_positive(row->y[j]) + (rt_decay(rt_positive(-row->y[j])) - 1);
}

static inline void rt_softplus(const struct rt_step *step, struct rt_row *row)
{
    for (size_t j = 0; j < RT_BLOCK * (size_t)step->count; j++)
        row->y[j] = rt_positive(row->y[j]) + log1pf(rt_decay(row->y[j]));
}

static inline void rt_silu(const struct rt_step *step, struct rt_row *row)
{
    for (size_t j = 0; j < RT_BLOCK * (size_t)step->count; j++) {
        float x = row->y[j], decay = rt_decay(x);
        row->y[j] = rt_positive(x) - fabsf(x) * decay / (1 + decay);
    }
}

/* The normal distribution's tail is formula 26.2.17 of Abramowitz and Stegun. */
static inline void rt_gelu(const struct rt_step *step, struct rt_row *row)
{
    for (size_t j = 0; j < RT_BLOCK * (size_t)step->count; j++) {
        float x = row->y[j], t = 1 / (1 + 0.2316419f * fabsf(x));
        float series = -0.356563782f + t * (1.781477937f + t * (-1.821255978f + t * 1.330274429f));
        float tail = 0.398942280f * rt_decay(x * x / 2) * t * (0.319381530f + t * series);
        row->y[j] = rt_positive(x) - fabsf(x) * tail;
    }
}

/* A head takes the neurons from y[first] on, and adds x[0] times its result to values[slot]. Here x
 * goes on with the centre, the scale, the knee and the floor. `other` is 1 for log, 2 for log1p. */
static inline void rt_regress(const struct rt_step *step, struct rt_row *row)
{
    const double *x = step->x, output = (double)row->y[step->first];
    double y = step->other == 1 ? output : x[1] + x[2] * output;
    if (step->other)
        y = y > x[3] ? exp(x[3]) * (1 + y - x[3]) : exp(y);
    y = step->other == 1 ? x[1] + x[2] * y : y - (step->other == 2);
    row->values[step->slot] += x[0] * (y < x[4] ? x[4] : y);
}

/* x goes on with the place of each class, after values[slot]. */
static inline void rt_scores(const struct rt_step *step, struct rt_row *row)
{
    for (size_t i = 0; i < step->count; i++)
        row->values[step->slot + (size_t)step->x[1 + i]] +=
            step->x[0] * (double)row->y[step->first + i];
}

static inline void rt_softmax(const struct rt_step *step, struct rt_row *row)
{
    float *y = row->y + step->first, most = *y, sum = 0;
    for (size_t i = 0; i < step->count; i++)
        most = y[i] > most ? y[i] : most;
    for (size_t i = 0; i < step->count; i++)
        sum += rt_decay(y[i] - most);
    for (size_t i = 0; i < step->count; i++)
        y[i] = rt_decay(y[i] - most) / sum;
    rt_scores(step, row);
}

/* After the places, x has the word of each class, with `other` bits; the output for a 0; and the
 * power of the distance. That is 2, or 1 for the probability of a logistic output. */
static inline void rt_code(const struct rt_step *step, struct rt_row *row)
{
    size_t bits = step->other, all = step->count * bits;
    const double *x = step->x, *words = x + 1 + step->count, off = words[all];
    for (size_t i = 0; i < all; i++) {
        double gap = fabs(((double)row->y[step->first + i % bits] - off) / (1 - off) - words[i]);
        double score = 1 - (words[all + 1] > 1 ? gap * gap : gap);
        row->values[step->slot + (size_t)x[1 + i / bits]] += x[0] * score / (double)bits;
    }
}

/* Adds x[0] to the variance values[other] if the value is below x[1], above x[2], or blank where
 * x[3] says so. A wild value adds NaN, which leaves the row without quantiles. */
static inline void rt_doubt(const struct rt_step *step, struct rt_row *row)
{
    const double *x = step->x, value = row->values[step->slot];
    if (isnan(value) ? x[3] > 0 : value < x[1] || value > x[2])
        row->values[step->other] += x[0];
}

/* Adds a part of the quantile values[first] of the prediction values[slot]. values[other] is the
 * variance, and the noise follows it. x has: the weight, the level, its score, its normal quantile,
 * the power, the offset, the floor, a constant noise, and `count` steps of the share of zeros. */
static inline void rt_quantile(const struct rt_step *step, struct rt_row *row)
{
    const double *x = step->x, *own = row->values + step->other;
    double mean = row->values[step->slot], growth = pow(fmax(mean, 0) + x[5], x[4]), zeros = 0;
    double error = x[2] * growth * pow(own[1] + x[7], 2), more = x[3] * growth * sqrt(own[0]);
    double y = mean + error + copysign(sqrt(error * error + more * more) - fabs(error), more);
    for (size_t i = 0; i < step->count; i++)
        zeros = i == 0 || mean > x[6 + 2 * i] ? fmin(x[9 + 2 * i], 0.5) : zeros;
    y = (x[1] <= zeros && y > 0) || (1 - x[1] <= zeros && y < 0) ? 0 : y;
    y = row->values[step->first] + x[0] * y;
    row->values[step->first] = y < x[6] ? x[6] : y;
}

#endif
