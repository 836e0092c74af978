#include "simd/qgemm.h"

#include "base/memory.h"
#include "simd/vector.h"

/* As in the float product, a tile takes three quarters of the vector registers. */
#if defined __AVX512F__
enum { TILE_VECTORS = 4, TILE_ROWS = 6 };
#elif defined __AVX2__
enum { TILE_VECTORS = 2, TILE_ROWS = 6 };
#else
enum { TILE_VECTORS = 4, TILE_ROWS = 3 };
#endif
enum { SHORT_ROWS = TILE_ROWS / 3 };

/* The norm leaves room for the errors of rounding. The floor keeps a unit above 0. */
#define NORM 32700.f
#define SQUARES_FLOOR 1e-30f

/* add_products() multiplies two pairs of 16-bit integers in each lane, and adds both products to
 * that lane's sum. VNNI is an extension of AVX-512 that does this with one instruction. */
#ifdef __aarch64__
typedef int32x4x2_t pair_sums;

static ALWAYS_INLINE pair_sums add_products(pair_sums sums, uints a, uints b, bool vnni)
{
    (void)vnni;
    sums.val[0] = vmlal_s16(sums.val[0], vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b));
    sums.val[1] = vmlal_high_s16(sums.val[1], (int16x8_t)a, (int16x8_t)b);
    return sums;
}

static ALWAYS_INLINE ints totals(pair_sums sums)
{
    return (ints)vpaddq_s32(sums.val[0], sums.val[1]);
}
#else
typedef ints pair_sums;

static ALWAYS_INLINE pair_sums add_products(pair_sums sums, uints a, uints b, bool vnni)
{
#if defined __AVX2__
    /* With intrinsics, gcc does not keep all the sums in registers. */
    ints products;
    if (vnni)
        __asm__("vpdpwssd %2, %1, %0" : "+v"(sums) : "v"(a), "v"(b));
    else
        __asm__("vpmaddwd %3, %2, %1; vpaddd %1, %0, %0"
                : "+v"(sums), "=&v"(products)
                : "v"(a), "v"(b));
    return sums;
#elif defined __x86_64__
    (void)vnni;
    return sums + (ints)_mm_madd_epi16((integers)a, (integers)b);
#else
    (void)vnni;
    return sums + ((ints)(a << 16) >> 16) * ((ints)(b << 16) >> 16) +
           ((ints)a >> 16) * ((ints)b >> 16);
#endif
}

static ALWAYS_INLINE ints totals(pair_sums sums)
{
    return sums;
}
#endif

/* Adding 1.5 * 2^23 to a float rounds it to an integer, and leaves that in the low bits. */
static ALWAYS_INLINE uints make_pairs(floats low, floats high, floats factor)
{
    const floats rounder = splat(0x1.8p23f);
    return ((uints)fused(low, factor, rounder) & 0xffff) | (uints)fused(high, factor, rounder)
                                                               << 16;
}

/* The squares are added in the same order for any width of the vectors. */
static float sum_of_squares(const float *values, size_t depth)
{
    floats sums[QGEMM_DEPTH_STEP / LANES] = {0};
    for (size_t k = 0; k < depth; k += QGEMM_DEPTH_STEP) {
        UNROLLED
        for (size_t v = 0; v < COUNT(sums); v++)
            sums[v] = fused(load(values + k + v * LANES), load(values + k + v * LANES), sums[v]);
    }
    float parts[QGEMM_DEPTH_STEP];
    memcpy(parts, sums, sizeof parts);
    UNROLLED
    for (size_t half = QGEMM_DEPTH_STEP / 2; half > 0; half /= 2) {
        UNROLLED
        for (size_t i = 0; i < half; i++)
            parts[i] += parts[half + i];
    }
    return *parts;
}

static void quantize(const float *values, size_t stride, size_t rows, size_t depth,
                     struct quantized_row *out)
{
    for (size_t row = 0; row < rows; row++)
        out[row].unit = sqrtf(sum_of_squares(values + row * stride, depth) + SQUARES_FLOOR) / NORM;
    for (size_t row = 0; row < rows; row++, values += stride) {
        floats factor = splat(1 / out[row].unit);
        for (size_t k = 0; k < depth / 2; k += LANES) {
            uints pairs = make_pairs(load(values + k), load(values + k + depth / 2), factor);
            memcpy(out[row].pairs + k, &pairs, sizeof pairs);
        }
    }
}

/* The columns of b. Those beyond its width are 0. */
struct quantized_panel {
    uints pairs[QGEMM_MAX_DEPTH / 2][TILE_VECTORS];
    floats units[TILE_VECTORS];
};

static void quantize_panel(const struct qgemm *p, struct quantized_panel *panel)
{
    size_t half = p->depth / 2;
    if (p->width < TILE_VECTORS * (size_t)LANES)
        memset(panel, 0, sizeof *panel);
    for (size_t v = 0; v < p->width / LANES; v++) {
        const float *low = p->b + v * LANES, *high = low + half * p->width;
        floats sums[4] = {0};
        for (size_t at = 0; at < p->depth * p->width; at += COUNT(sums) * p->width) {
            UNROLLED
            for (size_t i = 0; i < COUNT(sums); i++)
                sums[i] =
                    fused(load(low + at + i * p->width), load(low + at + i * p->width), sums[i]);
        }
        panel->units[v] = root(sums[0] + sums[1] + sums[2] + sums[3] + SQUARES_FLOOR) / NORM;
        floats factor = 1 / panel->units[v];
        for (size_t k = 0, width = p->width; k < half; k++)
            panel->pairs[k][v] = make_pairs(load(low + k * width), load(high + k * width), factor);
    }
}

/* With a constant `height`, the sums live in registers. Where fewer rows are left, the last one is
 * multiplied again, but added to c only once. */
static ALWAYS_INLINE void tile(const struct qgemm *p, const struct quantized_panel *b, size_t first,
                               size_t height, bool vnni)
{
    pair_sums sums[TILE_ROWS][TILE_VECTORS] = {0};
    const struct quantized_row *a[TILE_ROWS];
    UNROLLED
    for (size_t r = 0; r < height; r++)
        a[r] = p->a + (height == TILE_ROWS ? first + r : MIN(first + r, p->rows - 1));
    for (size_t k = 0; k < p->depth / 2; k++) {
        UNROLLED
        for (size_t r = 0; r < height; r++) {
            UNROLLED
            for (size_t v = 0; v < TILE_VECTORS; v++)
                sums[r][v] =
                    add_products(sums[r][v], a[r]->pairs[k] + (uints){0}, b->pairs[k][v], vnni);
        }
    }
    float *c = p->c + first * p->c_stride;
    size_t c_stride = p->c_stride, rows = p->rows - first, vectors = p->width / LANES;
    UNROLLED
    for (size_t r = 0; r < height; r++) {
        UNROLLED
        for (size_t v = 0; v < TILE_VECTORS; v++) {
            floats sum = __builtin_convertvector(totals(sums[r][v]), floats);
            float *at = c + r * c_stride + v * LANES;
            if (r < rows && v < vectors)
                store(at, fused(sum, b->units[v] * a[r]->unit, load(at)));
        }
    }
}

static ALWAYS_INLINE void tiles(const struct qgemm *p, const struct quantized_panel *b, bool vnni)
{
    size_t row = 0;
    for (; row + TILE_ROWS <= p->rows; row += TILE_ROWS)
        tile(p, b, row, TILE_ROWS, vnni);
    for (; row < p->rows; row += SHORT_ROWS)
        tile(p, b, row, SHORT_ROWS, vnni);
}

static void multiply_quantized(const struct qgemm *qgemm)
{
    struct quantized_panel panel;
    quantize_panel(qgemm, &panel);
#ifdef __AVX512F__
    if (__builtin_cpu_supports("avx512vnni")) {
        tiles(qgemm, &panel, true);
        return;
    }
#endif
    tiles(qgemm, &panel, false);
}

const struct qgemm_kernels ISA_TABLE(qgemm_kernels) = {quantize, multiply_quantized};
