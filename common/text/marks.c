#include "text/marks.h"

#include "base/bits.h"

typedef unsigned char bytes __attribute__((vector_size(16)));
typedef char flags __attribute__((vector_size(16)));

/* A bit for each byte that is set. */
static ALWAYS_INLINE uint64_t gather(flags set)
{
#ifdef __SSE2__
    return (uint64_t)__builtin_ia32_pmovmskb128(set);
#else
    uint64_t halves[2];
    memcpy(halves, &set, sizeof halves);
    return (halves[0] & 0x8040201008040201) * EVERY_BYTE(1) >> 56 |
           (halves[1] & 0x8040201008040201) * EVERY_BYTE(1) >> 56 << 8;
#endif
}

/* Baseline x86-64 has no instruction for this. */
static ALWAYS_INLINE size_t count_bits(uint64_t bits)
{
    bits -= bits >> 1 & EVERY_BYTE(0x55);
    bits = (bits & EVERY_BYTE(0x33)) + (bits >> 2 & EVERY_BYTE(0x33));
    return ((bits + (bits >> 4)) & EVERY_BYTE(0x0f)) * EVERY_BYTE(1) >> 56;
}

uint32_t *marks_find(const char *text, size_t size, char separator, uint32_t *marks)
{
    for (size_t at = 0; at < size; at += 64) {
        uint64_t bits = 0;
#pragma GCC unroll 4
        for (size_t part = 0; part < 64; part += sizeof(bytes)) {
            bytes some;
            memcpy(&some, text + at + part, sizeof some);
            bits |= gather((flags)((some <= '\r') | (some == (unsigned char)separator) |
                                   (some == '"')))
                    << part;
        }
        if (size - at < 64)
            bits &= (UINT64_C(1) << (size - at)) - 1;

        /* Eight at a time, needed or not: a loop that stops exactly is hard to predict. */
        uint32_t *next = marks;
        marks += count_bits(bits);
        do {
#pragma GCC unroll 8
            for (int i = 0; i < 8; i++, bits &= bits - 1)
                *next++ = (uint32_t)at + (uint32_t)__builtin_ctzll(bits | UINT64_C(1) << 63);
        } while (bits);
    }
    return marks;
}
