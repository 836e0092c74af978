#include "simd/delimiters.h"
#include "simd/vector.h"

enum { CHUNK = 64, PARTS = CHUNK / VECTOR_BYTES, PREFETCH_BYTES = 2048 };

/* A bit for each byte of a chunk. */
struct masks {
    uint64_t separators, controls, quotes;
};

#ifdef __AVX512F__
static ALWAYS_INLINE struct masks classify(const char *chunk, struct delimiter_rules rules)
{
    __m512i all = _mm512_loadu_si512(chunk);
    return (struct masks){_mm512_cmpeq_epi8_mask(all, _mm512_set1_epi8(rules.separators[0])) |
                              _mm512_cmpeq_epi8_mask(all, _mm512_set1_epi8(rules.separators[1])),
                          _mm512_cmple_epu8_mask(all, _mm512_set1_epi8('\r')),
                          _mm512_cmpeq_epi8_mask(all, _mm512_set1_epi8('"'))};
}
#else
static ALWAYS_INLINE uint64_t mask_of(const octets set[PARTS])
{
#ifdef __aarch64__
    const uint8x16_t bits = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t sums = vpaddq_u8(vpaddq_u8((uint8x16_t)set[0] & bits, (uint8x16_t)set[1] & bits),
                                vpaddq_u8((uint8x16_t)set[2] & bits, (uint8x16_t)set[3] & bits));
    return ((words)vpaddq_u8(sums, sums))[0];
#else
    uint64_t mask = 0;
    UNROLLED
    for (size_t part = 0; part < PARTS; part++)
#ifdef NATIVE
        mask |= (uint64_t)(uint32_t)NATIVE(movemask_epi8)((integers)set[part])
                << part * VECTOR_BYTES;
#else
        mask |= bytes_mask(set[part]) << part * VECTOR_BYTES;
#endif
    return mask;
#endif
}

static ALWAYS_INLINE struct masks classify(const char *chunk, struct delimiter_rules rules)
{
    octets separators[PARTS], controls[PARTS], quotes[PARTS];
#ifdef __AVX2__
    /* Another core will write the next text here. That is quicker if our caches have dropped it. */
    __builtin_prefetch((const void *)((uintptr_t)chunk + PREFETCH_BYTES), 0, 0);
#endif
    UNROLLED
    for (size_t part = 0; part < PARTS; part++) {
        octets some;
        memcpy(&some, chunk + part * VECTOR_BYTES, sizeof some);
        separators[part] = (octets)((some == (unsigned char)rules.separators[0]) |
                                    (some == (unsigned char)rules.separators[1]));
        controls[part] = (octets)(some <= '\r');
        quotes[part] = (octets)(some == '"');
    }
    return (struct masks){mask_of(separators), mask_of(controls), mask_of(quotes)};
}
#endif

/* Bit i becomes the parity of the bits up to i. */
static ALWAYS_INLINE uint64_t running_parity(uint64_t bits)
{
    UNROLLED
    for (int shift = 1; shift < CHUNK; shift *= 2)
        bits ^= bits << shift;
    return bits;
}

/* The bits of the bytes that follow those of `bits`; `before` is the last chunk's. */
static ALWAYS_INLINE uint64_t after(uint64_t bits, uint64_t before)
{
    return bits << 1 | before >> (CHUNK - 1);
}

/* Four places, needed or not: a loop that stops exactly is hard to predict. Returns the rest. */
static ALWAYS_INLINE uint64_t list_four_bits(uint64_t bits, uint32_t at, uint32_t *next)
{
    UNROLLED
    for (int i = 0; i < 4; i++, bits &= bits - 1) {
#ifdef __BMI__
        next[i] = at + (uint32_t)_tzcnt_u64(bits);
#else
        next[i] = at + (uint32_t)__builtin_ctzll(bits | UINT64_C(1) << (CHUNK - 1));
#endif
    }
    return bits;
}

#ifdef __AVX512F__
static ALWAYS_INLINE void list_many_bits(uint64_t bits, uint32_t at, uint32_t *next)
{
    uints places = (uints){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} + at;
    UNROLLED
    for (size_t i = 0; i < CHUNK; i += LANES, bits >>= LANES, places += LANES) {
        _mm512_storeu_si512(next, _mm512_maskz_compress_epi32((uint16_t)bits, (__m512i)places));
        next += __builtin_popcount((uint16_t)bits);
    }
}
#elif defined __AVX2__
/* For each byte, the places of its set bits: four bits for each, and the first is lowest. */
#define PLACE(byte, i)                                                                             \
    (((byte) >> (i) & 1u) * (i) << 4 * __builtin_popcount((byte) & ((1 << (i)) - 1)))
#define PLACES_1(b)                                                                                \
    (PLACE(b, 1) | PLACE(b, 2) | PLACE(b, 3) | PLACE(b, 4) | PLACE(b, 5) | PLACE(b, 6) |           \
     PLACE(b, 7))
#define PLACES_4(b) PLACES_1(b), PLACES_1((b) + 1), PLACES_1((b) + 2), PLACES_1((b) + 3)
#define PLACES_16(b) PLACES_4(b), PLACES_4((b) + 4), PLACES_4((b) + 8), PLACES_4((b) + 12)
#define PLACES_64(b) PLACES_16(b), PLACES_16((b) + 16), PLACES_16((b) + 32), PLACES_16((b) + 48)
static const uint32_t places_of_bits[] = {PLACES_64(0), PLACES_64(64), PLACES_64(128),
                                          PLACES_64(192)};

static ALWAYS_INLINE void list_many_bits(uint64_t bits, uint32_t at, uint32_t *next)
{
    const uints shifts = {0, 4, 8, 12, 16, 20, 24, 28};
    uints start = at + (uints){0};
    UNROLLED
    for (size_t i = 0; i < CHUNK; i += LANES, bits >>= LANES, start += LANES) {
        uints places = ((places_of_bits[(uint8_t)bits] + (uints){0}) >> shifts & 7) | start;
        memcpy(next, &places, sizeof places);
        next += __builtin_popcount((uint8_t)bits);
    }
}
#endif

static ALWAYS_INLINE void list_bits(uint64_t bits, uint32_t at, uint32_t *next)
{
#ifdef __AVX2__
    if (__builtin_popcountll(bits) > 8) {
        list_many_bits(bits, at, next);
        return;
    }
#endif
    while ((bits = list_four_bits(bits, at, next)))
        next += 4;
}

/* What one chunk tells the next about quotes. */
struct quoting {
    uint64_t inside, closing, stray;
};

/* Takes all that lies from an opening quote up to its closing one out of the chunk's separators and
 * delimiters. A doubled quote closes and opens. Returns whether the next chunk must be seen too. */
static ALWAYS_INLINE bool hide_quoted(struct quoting *quoting, struct masks found,
                                      uint64_t last_delimiters, uint64_t *separators,
                                      uint64_t *delimiters)
{
    uint64_t inside = running_parity(found.quotes) ^ (0 - (quoting->inside >> (CHUNK - 1)));
    uint64_t opening = found.quotes & inside, closing = found.quotes & ~inside;
    uint64_t after_closing = after(closing, quoting->closing);
    *separators &= ~inside;
    *delimiters &= ~(inside | found.quotes);
    quoting->stray |= opening & ~(after(*delimiters, last_delimiters) | after_closing);
    quoting->stray |= after_closing & ~(*delimiters | opening);
    quoting->stray |= found.controls & inside;
    quoting->inside = inside;
    quoting->closing = closing;
    return (inside | closing) >> (CHUNK - 1);
}

static struct delimiter_counts find(const char *text, size_t size, struct delimiter_rules rules,
                                    uint32_t *positions)
{
    uint32_t *next = positions;
    size_t separator_count = 0;
    uint64_t empty = 0, last_delimiters = UINT64_MAX, last_separators = 0;
    struct quoting quoting = {0};
    bool quote_goes_on = false;
    for (size_t at = 0; at < size; at += CHUNK) {
        struct masks found = classify(text + at, rules);
        if (__builtin_expect(size - at < CHUNK, 0)) {
            uint64_t within = (UINT64_C(1) << (size - at)) - 1;
            found = (struct masks){found.separators & within, found.controls & within,
                                   found.quotes & within};
        }
        uint64_t separators = found.separators, delimiters = separators | found.controls;
        if (__builtin_expect((found.quotes | quote_goes_on) != 0, 0)) {
            delimiters |= found.quotes;
            quote_goes_on = rules.quoted_fields &&
                            hide_quoted(&quoting, found, last_delimiters, &separators, &delimiters);
        }
        empty |= separators & after(delimiters, last_delimiters);
        empty |= delimiters & after(separators, last_separators);
        last_delimiters = delimiters;
        last_separators = separators;
        list_bits(delimiters, (uint32_t)at, next);
        next += __builtin_popcountll(delimiters);
        separator_count += (size_t)__builtin_popcountll(separators);
    }
    return (struct delimiter_counts){.count = (size_t)(next - positions),
                                     .separators = separator_count,
                                     .empty_fields = empty,
                                     .stray_quotes = quoting.stray};
}

const struct delimiter_kernels ISA_TABLE(delimiter_kernels) = {find};
