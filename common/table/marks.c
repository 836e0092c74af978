#include "table/marks.h"

#include "simd/bytes.h"

struct marks_found marks_find(const char *text, size_t size, char separator, uint32_t *marks)
{
    size_t count = 0, separators = 0;
    uint64_t touching = 0, carry = 1;
    char last[64];
    for (size_t at = 0; at < size; at += 64) {
        const char *chunk = text + at;
        uint64_t bits = 0;
        bytes marked = {0}, parted = {0};
        if (size - at < 64)
            chunk =
                memcpy(memset(last, separator == 'x' ? 'y' : 'x', sizeof last), chunk, size - at);
#pragma GCC unroll 4
        for (size_t part = 0; part < 64; part += sizeof(bytes)) {
            bytes some = bytes_load(chunk + part),
                  parts = (bytes)(some == (unsigned char)separator);
            bytes is_mark = (bytes)((some <= '\r') | (some == '"')) | parts;
            bits |= bytes_mask(is_mark) << part;
            marked -= is_mark;
            parted -= parts;
        }
        touching |= bits & (bits << 1 | carry);
        carry = bits >> 63;

        /* Four at a time, needed or not: a loop that stops exactly is hard to predict. */
        uint32_t *next = marks + count;
        count += bytes_sum(marked);
        separators += bytes_sum(parted);
        do {
#pragma GCC unroll 4
            for (int i = 0; i < 4; i++, bits &= bits - 1)
                *next++ = (uint32_t)at + (uint32_t)__builtin_ctzll(bits | UINT64_C(1) << 63);
        } while (bits);
    }
    return (struct marks_found){count, separators, touching != 0};
}
