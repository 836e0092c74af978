#include "base/memory.h"
#include "simd/functions.h"
#include "simd/gemm.h"

static ALWAYS_INLINE uints scramble(uints x)
{
    x = (x ^ x >> 16) * 0x7feb352d;
    return (x ^ x >> 15) * 0x846ca68b;
}

enum { STRETCH = 256 };

/* An activation is a long chain of steps. With each half in a loop of its own, the processor can
 * work on more vectors at once. */
static ALWAYS_INLINE void activate_stretch(enum activation_id function, struct activate_args f,
                                           size_t first, size_t count)
{
    int32_t cut = (int32_t)(f.dropout * 0x1p24f);
    floats boost = splat(1 / (1 - f.dropout));
    floats powers[STRETCH / LANES];
    for (size_t i = 0; i * LANES < count; i++)
        powers[i] = activation_power(function, load(f.values + first + i * LANES) * f.steepness);
    for (size_t i = 0, at = first; i * LANES < count; i++, at += LANES) {
        struct dual y = finish_activation(function, load(f.values + at) * f.steepness, powers[i]);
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

static ALWAYS_INLINE void activate_as(enum activation_id function, struct activate_args f)
{
    for (size_t row = 0; row < f.rows; row++)
        for (size_t done = 0; done < f.width; done += STRETCH)
            activate_stretch(function, f, row * f.stride + done, MIN(f.width - done, STRETCH));
}

/* Prediction needs no slopes and no dropout, and seldom a steepness. So its loop can be
 * shorter. */
static ALWAYS_INLINE void activate_usual(enum activation_id function, struct activate_args f)
{
    if (f.slopes || f.steepness != 1) {
        activate_as(function, f);
        return;
    }
    f.slopes = NULL;
    f.dropout = 0;
    f.steepness = 1;
    activate_as(function, f);
}

/* The functions of the default model get loops of their own. */
static void activate(const struct activate_args *args)
{
    if (args->function == ACT_RELU)
        activate_usual(ACT_RELU, *args);
    else if (args->function == ACT_GELU)
        activate_usual(ACT_GELU, *args);
    else if (args->function == ACT_SILU)
        activate_usual(ACT_SILU, *args);
    else
        activate_as(args->function, *args);
}

/* (x - centre) * factor, of half a vector of floats from `i` on. */
static ALWAYS_INLINE halves centre_half(const struct scaling *s, const void *raw,
                                        enum storage storage, size_t i)
{
    doubles x = load_stored(raw, storage, i);
    return __builtin_convertvector((x - load_doubles(s->centre + i)) * load_doubles(s->factor + i),
                                   halves);
}

/* Centring in double precision keeps the signal of a large value with a small spread. */
static ALWAYS_INLINE void scale_as(const struct scaling *scaling, size_t first, size_t count,
                                   const void *raw, enum storage storage, float *out)
{
    const float huge = 1e18f; /* its square is a float */
    struct scaling s = {.centre = scaling->centre + first,
                        .factor = scaling->factor + first,
                        .fill = scaling->fill + first,
                        .softness = scaling->softness + first,
                        .squashes = scaling->squashes};
    for (size_t i = 0; i < count; i += LANES) {
        floats u = join_halves(centre_half(&s, raw, storage, i),
                               centre_half(&s, raw, storage, i + DOUBLE_LANES));
        if (storage != AS_BYTES) /* a byte is never missing */
            u = choose(magnitude(u) >= 0, u, load(s.fill + i));
        if (s.squashes) {
            floats held = at_most(at_least(u, splat(-huge)), splat(huge));
            floats softness = load(s.softness + i);
            u = choose(softness > 0, held / root(fused(softness * held, held, splat(1))), u);
        }
        store(out + i, u);
    }
}

static void scale(const struct scaling *scaling, size_t first, size_t count, const void *raw,
                  enum storage storage, float *out)
{
    if (storage == AS_DOUBLES)
        scale_as(scaling, first, count, raw, AS_DOUBLES, out);
    else if (storage == AS_FLOATS)
        scale_as(scaling, first, count, raw, AS_FLOATS, out);
    else
        scale_as(scaling, first, count, raw, AS_BYTES, out);
}

static bool all_within(const double *values, const double *low, const double *high, size_t count)
{
    doubles x, lows, highs;
    ints within = ~(ints){0};
    bool all = true;
    size_t i = 0;
    for (; i + DOUBLE_LANES <= count; i += DOUBLE_LANES) {
        memcpy(&x, values + i, sizeof x);
        memcpy(&lows, low + i, sizeof x);
        memcpy(&highs, high + i, sizeof x);
        within &= (ints)(x >= lows) & (ints)(x <= highs);
    }
    for (; i < count; i++)
        all &= values[i] >= low[i] && values[i] <= high[i];
    for (i = 0; i < LANES; i++)
        all &= within[i] != 0;
    return all;
}

static void axpy(float a, const float *x, float *y, size_t count)
{
    for (size_t i = 0; i < count; i += LANES)
        store(y + i, fused(splat(a), load(x + i), load(y + i)));
}

static void running_sums(float *values, ptrdiff_t step, size_t rows, size_t width)
{
    for (size_t at = 0; at < width; at += GEMM_PAD) {
        floats sums[GEMM_PAD / LANES];
        memcpy(sums, values + at, sizeof sums);
        for (size_t i = 1; i < rows; i++) {
            float *row = values + (ptrdiff_t)i * step + at;
            UNROLLED
            for (size_t v = 0; v < COUNT(sums); v++)
                store(row + v * LANES, sums[v] += load(row + v * LANES));
        }
    }
}

static void differences(float *values, ptrdiff_t step, size_t rows, size_t width)
{
    for (size_t i = rows; i-- > 1;) {
        float *row = values + (ptrdiff_t)i * step;
        for (size_t at = 0; at < width; at += GEMM_PAD) {
            UNROLLED
            for (size_t v = 0; v < GEMM_PAD; v += LANES)
                store(row + at + v, load(row + at + v) - load(row - step + at + v));
        }
    }
}

/* With a constant number of vectors, the sums live in registers. */
static ALWAYS_INLINE void gather_block(const struct sparse_entry *entries, size_t count,
                                       const float *table, size_t width, float *out, size_t vectors)
{
    floats sums[BLOCK_FLOATS / LANES];
    UNROLLED
    for (size_t v = 0; v < vectors; v++)
        sums[v] = load(out + v * LANES);
    for (const struct sparse_entry *entry = entries; entry < entries + count; entry++) {
        const float *row = table + entry->index * width;
        OPAQUE(row);
        UNROLLED
        for (size_t v = 0; v < vectors; v++)
            sums[v] = fused(splat(entry->value), load(row + v * LANES), sums[v]);
    }
    UNROLLED
    for (size_t v = 0; v < vectors; v++)
        store(out + v * LANES, sums[v]);
}

static void gather(const struct sparse_row *in, size_t rows, const float *table, size_t width,
                   float *out, size_t out_stride)
{
    size_t at = 0;
    for (; at + BLOCK_FLOATS <= width; at += BLOCK_FLOATS)
        for (size_t row = 0; row < rows; row++)
            gather_block(in[row].entries, in[row].count, table + at, width,
                         out + row * out_stride + at, BLOCK_FLOATS / LANES);
    for (; at < width; at += GEMM_PAD)
        for (size_t row = 0; row < rows; row++)
            gather_block(in[row].entries, in[row].count, table + at, width,
                         out + row * out_stride + at, GEMM_PAD / LANES);
}

static void ramps(const struct ramps *ramps, float x, float *out)
{
    struct ramps r = *ramps;
    for (size_t i = 0; i < r.count; i += LANES) {
        floats edges = load(r.edges + i);
        floats y = at_most(at_least((x - edges) * load(r.slopes + i), splat(0)), splat(1));
        store(out + i, choose(edges < r.pivot, y - 1, y) * r.height);
    }
}

/* Counting the edges has no long chain and no branch, so it beats a binary search. */
static ALWAYS_INLINE void find_bins(const struct ramps *ramps, const float *x, uint32_t *bins)
{
    ints reached[GEMM_PAD / LANES] = {0};
#pragma GCC unroll 4
    for (size_t i = 1; i < ramps->count; i++) {
        UNROLLED
        for (size_t v = 0; v < COUNT(reached); v++)
            reached[v] -= ramps->edges[i] <= load(x + v * LANES);
    }
    memcpy(bins, reached, sizeof reached);
}

static void knots(const struct knotted *numbers, size_t count, const float *x, size_t stride,
                  size_t rows, struct sparse_entry *const *out)
{
    float column[ENCODED_ROWS] = {0};
    uint32_t bins[ENCODED_ROWS];
    for (size_t i = 0; i < count; i++) {
        const struct knotted number = numbers[i];
        const struct ramps ramps = number.ramps;
        for (size_t row = 0; row < rows; row++)
            column[row] = x[row * stride + number.at];
        for (size_t row = 0; row < rows; row += GEMM_PAD)
            find_bins(&ramps, column + row, bins + row);
        for (size_t row = 0; row < rows; row++)
            column[row] = (column[row] - ramps.edges[bins[row]]) * ramps.slopes[bins[row]];
        for (size_t row = 0; row < rows; row += LANES)
            store(column + row, at_most(at_least(load(column + row), splat(0)), splat(1)));
        for (size_t row = 0; row < rows; row++) {
            struct sparse_entry *pair = out[row] + 2 * i;
            uint32_t knot = number.first + bins[row];
            float share = column[row];
            pair[0] = (struct sparse_entry){knot, (1 - share) * ramps.height};
            pair[1] = (struct sparse_entry){knot + 1, share * ramps.height};
        }
    }
}

const struct forward_kernels ISA_TABLE(forward_kernels) = {.activate = activate,
                                                           .knots = knots,
                                                           .scale = scale,
                                                           .all_within = all_within,
                                                           .axpy = axpy,
                                                           .running_sums = running_sums,
                                                           .differences = differences,
                                                           .gather = gather,
                                                           .ramps = ramps};
