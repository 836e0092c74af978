/* Sixteen bytes at a time, on the vectors that every 64-bit processor has. */
#ifndef SIMD_BYTES_H
#define SIMD_BYTES_H

#include "base/bits.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef unsigned char bytes __attribute__((vector_size(16)));
typedef uint64_t byte_halves __attribute__((vector_size(16)));

static ALWAYS_INLINE bytes bytes_load(const void *from)
{
    bytes some;
    memcpy(&some, from, sizeof some);
    return some;
}

/* All ones in the last `count` bytes, from 0 to 16. */
static ALWAYS_INLINE bytes bytes_last(size_t count)
{
    static const uint64_t window[] = {0, 0, UINT64_MAX, UINT64_MAX};
    return bytes_load((const char *)window + count);
}

/* A bit for each byte of the result of a comparison. */
static ALWAYS_INLINE uint64_t bytes_mask(bytes set)
{
#ifdef __SSE2__
    return (unsigned)_mm_movemask_epi8((__m128i)set);
#else
    byte_halves bits = (byte_halves)set & 0x8040201008040201;
    return bits[0] * EVERY_BYTE(1) >> 56 | bits[1] * EVERY_BYTE(1) >> 56 << 8;
#endif
}

/* The value of sixteen digits from 0 to 9, by joining neighbours four times. */
static ALWAYS_INLINE uint64_t bytes_decimal(bytes digits)
{
    typedef uint16_t pairs __attribute__((vector_size(16)));
    pairs twos = (pairs)digits * (1 + (10 << 8)) >> 8;
#ifdef __SSE2__
    __m128i fours = _mm_madd_epi16((__m128i)twos, _mm_set1_epi32(100 | 1 << 16));
    __m128i eights = _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(10000 | 1 << 16));
    uint64_t both = ((byte_halves)eights)[0];
    return (both & UINT32_MAX) * 100000000 + (both >> 32);
#else
    typedef uint32_t quads __attribute__((vector_size(16)));
    quads fours = (quads)twos * (1 + (100 << 16)) >> 16;
    return (fours[0] * 10000 + fours[1]) * UINT64_C(100000000) + (fours[2] * 10000 + fours[3]);
#endif
}

#endif
