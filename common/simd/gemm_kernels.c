#include "simd/gemm.h"

#include "base/memory.h"
#include "simd/vector.h"

/* A tile takes three quarters of the vector registers. A block of b stays in the first cache. */
#if defined __AVX512F__ || defined __aarch64__
enum { TILE_VECTORS = 4, TILE_ROWS = 6, SHORT_ROWS = 4 };
#elif defined __AVX2__
enum { TILE_VECTORS = 2, TILE_ROWS = 6, SHORT_ROWS = 4 };
#else
enum { TILE_VECTORS = 4, TILE_ROWS = 3, SHORT_ROWS = 2 };
#endif
enum { PANEL = TILE_VECTORS * LANES, BLOCK_DEPTH = PANEL == GEMM_MAX_PANEL ? 128 : 256 };

#if defined __AVX2__ && !defined __AVX512F__
_Static_assert((int)PANEL == GEMM_PAD, "the sparse product reads panels of this width");
#endif

enum { UNROLL = 4 };

/* Where a tile has come to in a and in b, and in what it prefetches. */
struct place {
    size_t k, a_stride;
    const float *b;
    size_t b_stride;
    struct prefetch prefetch;
};

static ALWAYS_INLINE void tile_step(floats sums[TILE_ROWS][TILE_VECTORS], const float *const *a,
                                    struct place *at, size_t height, size_t vectors,
                                    bool prefetches)
{
    if (prefetches) {
        __builtin_prefetch((const void *)at->prefetch.start, 0, 2);
        at->prefetch.start += at->prefetch.stride;
    }
    UNROLLED
    for (size_t r = 0; r < height; r++) {
        UNROLLED
        for (size_t v = 0; v < vectors; v++)
            sums[r][v] = fused(splat(a[r][at->k]), load(at->b + v * LANES), sums[r][v]);
    }
    at->k += at->a_stride;
    at->b += at->b_stride;

    /* This hides their values. Else gcc keeps a pair for each step, and runs out of registers. */
    __asm__("" : "+r"(at->k), "+r"(at->b));
}

/* The distance to row r of a tile from the row before it. Only a short tile can pass the last of
 * the rows that are left, and then it stays on that one. */
static ALWAYS_INLINE size_t step_to(size_t r, size_t height, size_t left, size_t stride)
{
    return r > 0 && (height == TILE_ROWS || r < left) ? stride : 0;
}

/* With constant `height` and `vectors`, the sums live in registers. */
static ALWAYS_INLINE void tile(const struct gemm *p, size_t first, size_t height, size_t vectors,
                               struct prefetch prefetch)
{
    floats sums[TILE_ROWS][TILE_VECTORS];
    size_t left = p->rows - first;
    const float *a[TILE_ROWS] = {p->a + first * p->a_row_stride};
    float *c = p->c + first * p->c_stride, *row = c;
    UNROLLED
    for (size_t r = 0; r < height; r++) {
        if (r > 0) {
            a[r] = a[r - 1] + step_to(r, height, left, p->a_row_stride);
            OPAQUE(a[r]);
        }
        UNROLLED
        for (size_t v = 0; v < vectors; v++)
            sums[r][v] = splat(0);
    }
    if (p->add) {
        UNROLLED
        for (size_t r = 0; r < height; r++) {
            row += step_to(r, height, left, p->c_stride);
            OPAQUE(row);
            UNROLLED
            for (size_t v = 0; v < vectors; v++)
                sums[r][v] = load(row + v * LANES);
        }
    }
    /* Only the widest tile has so many multiply-adds to each k that a prefetch costs it nothing. */
    bool widest = (int)PANEL == GEMM_MAX_PANEL;
    struct place at = {0, p->a_depth_stride, p->b, p->b_stride, prefetch};
    for (size_t whole = p->depth / UNROLL * UNROLL * at.a_stride; at.k != whole;) {
        tile_step(sums, a, &at, height, vectors, true);
        tile_step(sums, a, &at, height, vectors, widest);
        tile_step(sums, a, &at, height, vectors, widest);
        tile_step(sums, a, &at, height, vectors, widest);
    }
    while (at.k != p->depth * at.a_stride)
        tile_step(sums, a, &at, height, vectors, false);
    size_t c_stride = p->c_stride;
    UNROLLED
    for (size_t r = 0; r < height; r++) {
        c += step_to(r, height, left, c_stride);
        OPAQUE(c);
        UNROLLED
        for (size_t v = 0; v < vectors; v++)
            store(c + v * LANES, sums[r][v]);
    }
}

static ALWAYS_INLINE void tiles(const struct gemm *p, size_t vectors)
{
    for (size_t row = 0, i = 0; row < p->rows; i++) {
        struct prefetch prefetch = i < GEMM_PREFETCHES && p->prefetch[i].start
                                       ? p->prefetch[i]
                                       : (struct prefetch){(uintptr_t)p->b, 0};
        size_t left = p->rows - row;
        if (left < TILE_ROWS || (left > TILE_ROWS && left <= 2 * (size_t)SHORT_ROWS)) {
            tile(p, row, SHORT_ROWS, vectors, prefetch);
            row += SHORT_ROWS;
        } else {
            tile(p, row, TILE_ROWS, vectors, prefetch);
            row += TILE_ROWS;
        }
    }
}

static void multiply(const struct gemm *gemm)
{
    struct gemm block = *gemm;
    size_t blocks = gemm->rows > TILE_ROWS ? MAX(gemm->depth / BLOCK_DEPTH, 1) : 1;
    for (size_t i = 0, done = 0; i < blocks; i++, done += block.depth) {
        block.depth = (gemm->depth - done) / (blocks - i);
        block.a = gemm->a + done * gemm->a_depth_stride;
        block.b = gemm->b + done * gemm->b_stride;
        for (size_t t = 0; t < GEMM_PREFETCHES && !gemm->prefetch[0].start; t++)
            block.prefetch[t] = (struct prefetch){
                (uintptr_t)block.b +
                    block.depth * (block.b_stride * sizeof(float) + t * CACHE_LINE),
                CACHE_LINE};
        if ((size_t)PANEL == GEMM_PAD || block.width == PANEL)
            tiles(&block, TILE_VECTORS);
        else if (block.width == LANES)
            tiles(&block, 1);
        else if (block.width == 2 * (size_t)LANES)
            tiles(&block, 2);
        else
            tiles(&block, TILE_VECTORS - 1);
        block.add = true;
    }
}

#ifdef __AVX2__
enum { BLOCK_ROWS = 8 };

/* Two squares of four rows and four columns, one in each half of the vectors. */
static ALWAYS_INLINE void transpose_block(const float *from, size_t from_stride, float *to,
                                          size_t to_stride)
{
    __m256 rows[4];
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        rows[i] = _mm256_loadu2_m128(from + (i + 4) * from_stride, from + i * from_stride);
    __m256 low[] = {_mm256_unpacklo_ps(rows[0], rows[1]), _mm256_unpacklo_ps(rows[2], rows[3])};
    __m256 high[] = {_mm256_unpackhi_ps(rows[0], rows[1]), _mm256_unpackhi_ps(rows[2], rows[3])};
    _mm256_storeu_ps(to, _mm256_shuffle_ps(low[0], low[1], 0x44));
    _mm256_storeu_ps(to + to_stride, _mm256_shuffle_ps(low[0], low[1], 0xee));
    _mm256_storeu_ps(to + 2 * to_stride, _mm256_shuffle_ps(high[0], high[1], 0x44));
    _mm256_storeu_ps(to + 3 * to_stride, _mm256_shuffle_ps(high[0], high[1], 0xee));
}
#else
enum { BLOCK_ROWS = 4 };
typedef float quad __attribute__((vector_size(16)));

static ALWAYS_INLINE void transpose_block(const float *from, size_t from_stride, float *to,
                                          size_t to_stride)
{
    quad q[4];
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        memcpy(&q[i], from + i * from_stride, sizeof *q);
#ifdef __x86_64__
    _MM_TRANSPOSE4_PS(q[0], q[1], q[2], q[3]);
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        memcpy(to + i * to_stride, &q[i], sizeof *q);
#else
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        memcpy(to + i * to_stride, &(quad){q[0][i], q[1][i], q[2][i], q[3][i]}, sizeof *q);
#endif
}

#endif

static void transpose(const float *from, size_t from_stride, float *to, size_t to_stride,
                      size_t rows, size_t columns)
{
    size_t whole_rows = rows / BLOCK_ROWS * BLOCK_ROWS, whole_columns = columns / 4 * 4;
    for (size_t r = 0; r < whole_rows; r += BLOCK_ROWS)
        for (size_t c = 0; c < whole_columns; c += 4)
            transpose_block(from + r * from_stride + c, from_stride, to + c * to_stride + r,
                            to_stride);
    for (size_t r = whole_columns < columns ? 0 : whole_rows; r < rows; r++)
        for (size_t c = r < whole_rows ? whole_columns : 0; c < columns; c++)
            to[c * to_stride + r] = from[r * from_stride + c];
}

static void add_squares(const float *values, size_t rows, size_t width, float *sums)
{
    for (size_t row = 0; row < rows; row++, values += width, sums += GEMM_PAD) {
        for (size_t lane = 0; lane < GEMM_PAD; lane += LANES) {
            floats sum = load(sums + lane);
            for (size_t at = lane; at < width; at += GEMM_PAD)
                sum += load(values + at) * load(values + at);
            store(sums + lane, sum);
        }
    }
}

static void scale_rows(float *values, size_t rows, size_t width, const float *factors)
{
    for (size_t row = 0; row < rows; row++, values += width) {
        floats factor = splat(factors[row]);
        for (size_t at = 0; at < width; at += LANES)
            store(values + at, load(values + at) * factor);
    }
}

const struct gemm_kernels ISA_TABLE(gemm_kernels) = {PANEL, multiply, transpose, add_squares,
                                                     scale_rows};
