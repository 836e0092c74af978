/* The vectors of the instruction set that a kernel is being compiled for. Each operation rounds as
 * IEEE 754 says, lane by lane, so the width of a vector never shows in a result. */
#ifndef SIMD_VECTOR_H
#define SIMD_VECTOR_H

#include "simd/bytes.h"
#include "simd/storage.h"

#include <math.h>

#ifndef ISA
#define ISA baseline
#endif
#define ISA_PASTE(name, isa) name##_##isa
#define ISA_EXPAND(name, isa) ISA_PASTE(name, isa)
#define ISA_TABLE(name) ISA_EXPAND(name, ISA)

/* For a loop with a small constant count. clang needs its own pragma. With gcc's pragma it keeps
 * the vectors of such a loop in memory, and the kernels run at half their speed. */
#ifdef __clang__
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 16")
#endif

/* Hides from the compiler how a pointer was calculated. Otherwise gcc uses one register for each
 * offset from that pointer. */
#define OPAQUE(pointer) __asm__("" : "+r"(pointer))

#if defined __AVX512F__
#include <immintrin.h>
#define VECTOR_BYTES 64
#define NATIVE(name) _mm512_##name
#elif defined __AVX2__
#include <immintrin.h>
#define VECTOR_BYTES 32
#define NATIVE(name) _mm256_##name
#elif defined __x86_64__
#include <immintrin.h>
#define VECTOR_BYTES 16
#define NATIVE(name) _mm_##name
#else
#define VECTOR_BYTES 16
#endif
#ifdef __aarch64__
#include <arm_neon.h>
#endif

enum { LANES = VECTOR_BYTES / sizeof(float), DOUBLE_LANES = VECTOR_BYTES / sizeof(double) };

typedef float floats __attribute__((vector_size(VECTOR_BYTES)));
typedef double doubles __attribute__((vector_size(VECTOR_BYTES)));
typedef float halves __attribute__((vector_size(VECTOR_BYTES / 2)));
typedef int32_t ints __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t uints __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t words __attribute__((vector_size(VECTOR_BYTES)));
typedef unsigned char octets __attribute__((vector_size(VECTOR_BYTES)));
typedef long long integers __attribute__((vector_size(VECTOR_BYTES))); /* as NATIVE takes them */

static ALWAYS_INLINE floats load(const float *from)
{
    floats x;
    memcpy(&x, from, sizeof x);
    return x;
}

static ALWAYS_INLINE doubles load_doubles(const double *from)
{
    doubles x;
    memcpy(&x, from, sizeof x);
    return x;
}

/* The values from number `i` on. Compilers make poor code of this and the next function in their
 * generic form. */
static ALWAYS_INLINE doubles load_stored(const void *values, enum storage storage, size_t i)
{
    if (storage == AS_DOUBLES)
        return load_doubles((const double *)values + i);
#ifdef __AVX2__
    if (storage == AS_FLOATS) {
        halves x;
        memcpy(&x, (const float *)values + i, sizeof x);
        return NATIVE(cvtps_pd)(x);
    }
    __m128i eight = _mm_cvtsi64_si128((long long)bits_load((const char *)values + i));
#ifdef __AVX512F__
    return _mm512_cvtepi32_pd(_mm256_cvtepu8_epi32(eight));
#else
    return _mm256_cvtepi32_pd(_mm_cvtepu8_epi32(eight));
#endif
#else
    return (doubles){storage_value(values, storage, i), storage_value(values, storage, i + 1)};
#endif
}

static ALWAYS_INLINE floats join_halves(halves low, halves high)
{
#if defined __AVX512F__
    return _mm512_insertf32x8(_mm512_castps256_ps512(low), high, 1);
#elif defined __AVX2__
    return _mm256_set_m128(high, low);
#else
    return (floats){low[0], low[1], high[0], high[1]};
#endif
}

static ALWAYS_INLINE void store(float *to, floats x)
{
    memcpy(to, &x, sizeof x);
}

static ALWAYS_INLINE floats splat(float x)
{
    return x - (floats){0};
}

/* a * b + c, rounded once where the processor can. */
static ALWAYS_INLINE floats fused(floats a, floats b, floats c)
{
#if defined __FMA__
    return NATIVE(fmadd_ps)(a, b, c);
#elif defined __aarch64__
    return (floats)vfmaq_f32((float32x4_t)c, (float32x4_t)a, (float32x4_t)b);
#else
    return a * b + c;
#endif
}

static ALWAYS_INLINE doubles fused_doubles(doubles a, doubles b, doubles c)
{
#if defined __FMA__
    return NATIVE(fmadd_pd)(a, b, c);
#elif defined __aarch64__
    return (doubles)vfmaq_f64((float64x2_t)c, (float64x2_t)a, (float64x2_t)b);
#else
    return a * b + c;
#endif
}

static ALWAYS_INLINE floats root(floats x)
{
#ifdef NATIVE
    return NATIVE(sqrt_ps)(x);
#else
    UNROLLED
    for (int i = 0; i < LANES; i++)
        x[i] = sqrtf(x[i]);
    return x;
#endif
}

static ALWAYS_INLINE doubles root_doubles(doubles x)
{
#ifdef NATIVE
    return NATIVE(sqrt_pd)(x);
#else
    return (doubles){sqrt(x[0]), sqrt(x[1])};
#endif
}

/* `mask` is the result of a comparison. */
static ALWAYS_INLINE floats choose(ints mask, floats yes, floats no)
{
    return (floats)((mask & (ints)yes) | (~mask & (ints)no));
}

static ALWAYS_INLINE doubles choose_doubles(words mask, doubles yes, doubles no)
{
    return (doubles)((mask & (words)yes) | (~mask & (words)no));
}

/* These two keep an x that is NaN. */
static ALWAYS_INLINE floats at_least(floats x, floats low)
{
#ifdef NATIVE
    return NATIVE(max_ps)(low, x);
#else
    return choose(low > x, low, x);
#endif
}

static ALWAYS_INLINE floats at_most(floats x, floats high)
{
#ifdef NATIVE
    return NATIVE(min_ps)(high, x);
#else
    return choose(high < x, high, x);
#endif
}

static ALWAYS_INLINE floats magnitude(floats x)
{
    return (floats)((uints)x & 0x7fffffff);
}

static ALWAYS_INLINE doubles least(doubles a, doubles b)
{
#ifdef NATIVE
    return NATIVE(min_pd)(a, b);
#else
    return choose_doubles((words)(a < b), a, b);
#endif
}

static ALWAYS_INLINE doubles greatest(doubles a, doubles b)
{
#ifdef NATIVE
    return NATIVE(max_pd)(a, b);
#else
    return choose_doubles((words)(a > b), a, b);
#endif
}

static ALWAYS_INLINE doubles size_of(doubles x)
{
    return (doubles)((words)x & INT64_MAX);
}

#endif
