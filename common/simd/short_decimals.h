/* A shortcut for decimal_kernels.c. Most numbers in a table fit in 16 bytes, which is half a vector
 * of AVX2. Without its point, such a number is an exact integer, and one division by a power of 10
 * rounds it correctly. AVX-512 uses these same narrow vectors. */
#ifndef SIMD_SHORT_DECIMALS_H
#define SIMD_SHORT_DECIMALS_H

#include "simd/decimals.h"

#include "base/memory.h"
#include "simd/vector.h"

#ifdef __AVX2__

enum { FIELD_BYTES = 16, GROUP_FIELDS = 4, BATCH_GROUPS = 32 };

#define BOTH_HALVES(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)
#define ZERO _mm256_setzero_si256()

/* Four fields. A lane of 64 bits belongs to each. Their bytes are in two vectors, with fields 0 and
 * 2 in the first, and each field ends where its half does. */
struct group {
    __m256i digits[2]; /* the values of the digits; the bytes before them are 0 */
    __m256i point;     /* its place among the 16 bytes, from 1; or 0 */
    __m256i positive;
    __m256i whole; /* the value of all digits, without the point */
};

/* Fills each half with the low byte of the first or the second of its lanes. */
static ALWAYS_INLINE __m256i spread(__m256i lanes, size_t second)
{
    return _mm256_shuffle_epi8(lanes, _mm256_set1_epi8((char)(8 * second)));
}

static ALWAYS_INLINE __m128i load_sides(const uint32_t *end, size_t stride)
{
    return (__m128i)(byte_halves){bits_load((const char *)(end - 1)),
                                  bits_load((const char *)(end + stride - 1))};
}

/* False if a field is empty or too long. A minus or a point in the last byte stays among the
 * digits, so no field passes without a digit. */
static ALWAYS_INLINE bool read_group(struct group *group, const char *text, const uint32_t *ends,
                                     size_t stride, char point)
{
    const __m256i from_end = BOTH_HALVES(16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1);
    const __m256i as_first = BOTH_HALVES(17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 0);
    const __m256i places = BOTH_HALVES(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0);
    __m256i sides =
        _mm256_set_m128i(load_sides(ends + 2 * stride, stride), load_sides(ends, stride));
    __m256i spans = _mm256_sub_epi32(_mm256_srli_epi64(sides, 32), sides); /* the length plus 1 */
    __m256i minus[2], points[2];
    UNROLLED
    for (size_t i = 0; i < 2; i++) {
        __m256i x =
            _mm256_set_m128i((__m128i)bytes_load(text + ends[(i + 2) * stride] - FIELD_BYTES),
                             (__m128i)bytes_load(text + ends[i * stride] - FIELD_BYTES));
        __m256i span = spread(spans, i);
        x = (x ^ _mm256_set1_epi8('0')) & _mm256_cmpgt_epi8(span, from_end);
        minus[i] =
            _mm256_cmpeq_epi8(x, _mm256_set1_epi8('-' ^ '0')) & _mm256_cmpeq_epi8(span, as_first);
        points[i] = _mm256_sad_epu8(
            _mm256_cmpeq_epi8(x, _mm256_set1_epi8((char)(point ^ '0'))) & places, ZERO);
        group->digits[i] = x & ~minus[i];
    }
    group->point =
        _mm256_unpacklo_epi64(points[0], points[1]) + _mm256_unpackhi_epi64(points[0], points[1]);
    group->positive = _mm256_cmpeq_epi64(_mm256_packs_epi16(minus[0], minus[1]), ZERO);
    return _mm256_testz_si256(spans - 2, _mm256_set1_epi64x(UINT32_MAX - (FIELD_BYTES - 1)));
}

/* The digits before the point move up over it. False if anything but digits is left, such as a
 * second point, or if the value is too large to be exact. */
static ALWAYS_INLINE bool join_group(struct group *group)
{
    const __m256i bytes_before = BOTH_HALVES(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    __m256i fours[2], wrong = ZERO;
    UNROLLED
    for (size_t i = 0; i < 2; i++) {
        __m256i moves = _mm256_cmpgt_epi8(spread(group->point, i), bytes_before);
        __m256i x = _mm256_shuffle_epi8(group->digits[i], _mm256_add_epi8(bytes_before, moves));
        wrong |= _mm256_subs_epu8(x, _mm256_set1_epi8(9));
        fours[i] = _mm256_madd_epi16(_mm256_maddubs_epi16(x, _mm256_set1_epi16(10 | 1 << 8)),
                                     _mm256_set1_epi32(100 | 1 << 16));
    }
    __m256i eights = _mm256_madd_epi16(_mm256_packus_epi32(fours[0], fours[1]),
                                       _mm256_set1_epi32(10000 | 1 << 16));
    group->whole =
        _mm256_mul_epu32(eights, _mm256_set1_epi32(100000000)) + _mm256_srli_epi64(eights, 32);
    wrong |= _mm256_srli_epi64(group->whole, 52);
    return _mm256_testz_si256(wrong, wrong);
}

/* 10 to the number of decimals. The low word of the small powers is 0, so one lookup finds them. */
static ALWAYS_INLINE __m256d power_of(__m256i point)
{
    const __m256i high_words =
        _mm256_setr_epi32(0x3ff00000, 0x416312d0, 0x412e8480, 0x40f86a00, 0x40c38800, 0x408f4000,
                          0x40590000, 0x40240000); /* 1, and then 10^7 down to 10 */
    __m256d small = (__m256d)_mm256_slli_epi64(_mm256_permutevar8x32_epi32(high_words, point), 32);
    return _mm256_blendv_pd(small, small * 1e8, (__m256d)_mm256_slli_epi64(-point, 60));
}

/* Returns how many groups it converted. Each step is a long chain, and has a loop of its own. */
static size_t convert_batch(struct field_series s, size_t count, char point)
{
    struct group groups[BATCH_GROUPS];
    for (size_t i = 0; i < count; i++, s.ends += GROUP_FIELDS * s.end_stride) {
        __builtin_prefetch(s.values + i * GROUP_FIELDS * s.value_stride, 1);
        if (!read_group(&groups[i], s.text, s.ends, s.end_stride, point))
            count = i;
    }
    for (size_t i = 0; i < count; i++)
        if (!join_group(&groups[i]))
            count = i;
    for (size_t i = 0; i < count; i++, s.values += GROUP_FIELDS * s.value_stride) {
        __m256i whole = groups[i].whole;
        __m256d size = ((__m256d)(whole | (__m256i)_mm256_set1_pd(0x1p52)) - 0x1p52) /
                       power_of(groups[i].point);
        __m256d value =
            (__m256d)((__m256i)size | (~groups[i].positive & (__m256i)_mm256_set1_pd(-0.0)));
        UNROLLED
        for (size_t lane = 0; lane < GROUP_FIELDS; lane++)
            s.values[lane * s.value_stride] = value[lane];
    }
    return count;
}

/* Converts groups of fields for as long as they are short, and returns the fields that are left. A
 * short field has only a minus, digits and a point, and its digits are less than 2^52. */
static struct field_series take_short(struct field_series s, char point)
{
    for (size_t done = BATCH_GROUPS; done == BATCH_GROUPS;) {
        done = convert_batch(s, MIN(s.count / GROUP_FIELDS, BATCH_GROUPS), point);
        s = field_series_after(s, done * GROUP_FIELDS);
    }
    return s;
}

#endif
#endif
