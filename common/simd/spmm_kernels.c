/* Each multiply-add needs a load of its own, so this product is quick only with AVX2. The cache is
 * too slow for wider vectors. With narrower ones, a row does not fit in the registers. */
#include "simd/spmm.h"

#include "base/memory.h"
#include "simd/vector.h"

#if defined __AVX2__ && !defined __AVX512F__

enum { ROW_VECTORS = SPMM_BLOCK / LANES, PANEL_VECTORS = GEMM_PAD / LANES };

static ALWAYS_INLINE uint64_t mask_of(const float *values, size_t columns)
{
    uint64_t bits = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < columns; i += LANES)
        bits |= (uint64_t)_mm256_movemask_ps((floats)(load(values + i) != 0)) << i;
    return bits & UINT64_MAX >> (SPMM_BLOCK - columns);
}

static void mask(const float *values, size_t stride, size_t rows, size_t columns, uint64_t *masks)
{
    for (size_t row = 0; row < rows; row++, values += stride)
        masks[row] = columns == SPMM_BLOCK ? mask_of(values, SPMM_BLOCK) : mask_of(values, columns);
}

static ALWAYS_INLINE void prefetch_row(uintptr_t start)
{
    UNROLLED
    for (size_t at = 0; at < SPMM_BLOCK * sizeof(float); at += CACHE_LINE)
        __builtin_prefetch((const void *)(start + at), 0, 2);
}

/* With a constant stride between the panels, all addresses are offsets from one pointer. */
static ALWAYS_INLINE void multiply_rows(const struct spmm *spmm, bool constant_stride)
{
    size_t panel_stride = constant_stride ? SPMM_SQUARE_STRIDE : spmm->panel_stride;
    struct spmm p = *spmm;
    for (size_t row = 0; row < p.rows; row++, p.a += p.a_stride, p.c += p.c_stride) {
        floats sums[ROW_VECTORS];
        UNROLLED
        for (size_t v = 0; v < ROW_VECTORS; v++)
            sums[v] = p.add ? load(p.c + v * LANES) : splat(0);
        if (p.prefetch.start)
            prefetch_row(p.prefetch.start + row * p.prefetch.stride);
        for (uint64_t bits = p.masks[row]; bits; bits &= bits - 1) {
            size_t k = (size_t)__builtin_ctzll(bits);
            floats value = splat(p.a[k]);
            const float *b = p.b + k * GEMM_PAD;
            UNROLLED
            for (size_t v = 0; v < ROW_VECTORS; v += PANEL_VECTORS, b += panel_stride) {
                if (v == 0 || !constant_stride)
                    OPAQUE(b);
                sums[v] = fused(value, load(b), sums[v]);
                sums[v + 1] = fused(value, load(b + LANES), sums[v + 1]);
            }
        }
        UNROLLED
        for (size_t v = 0; v < ROW_VECTORS; v++)
            store(p.c + v * LANES, sums[v]);
    }
}

static void multiply_sparse(const struct spmm *spmm)
{
    if (spmm->panel_stride == SPMM_SQUARE_STRIDE)
        multiply_rows(spmm, true);
    else
        multiply_rows(spmm, false);
}

const struct spmm_kernels ISA_TABLE(spmm_kernels) = {mask, multiply_sparse};
#else
const struct spmm_kernels ISA_TABLE(spmm_kernels) = {NULL};
#endif
