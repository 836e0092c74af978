#include "table/delimiters.h"

#include "simd/bytes.h"

struct delimiter_counts delimiters_find(const char *text, size_t size, char separator,
                                        uint32_t *delimiters)
{
    size_t count = 0, separators = 0;
    uint64_t adjacent = 0, carry = 1;
    char last[64];
    for (size_t at = 0; at < size; at += 64) {
        const char *chunk = text + at;
        uint64_t bits = 0;
        bytes delimiter_sums = {0}, separator_sums = {0};
        if (size - at < 64)
            chunk =
                memcpy(memset(last, separator == 'x' ? 'y' : 'x', sizeof last), chunk, size - at);
#pragma GCC unroll 4
        for (size_t part = 0; part < 64; part += sizeof(bytes)) {
            bytes some = bytes_load(chunk + part),
                  is_separator = (bytes)(some == (unsigned char)separator);
            bytes is_delimiter = (bytes)((some <= '\r') | (some == '"')) | is_separator;
            bits |= bytes_mask(is_delimiter) << part;
            delimiter_sums -= is_delimiter;
            separator_sums -= is_separator;
        }
        adjacent |= bits & (bits << 1 | carry);
        carry = bits >> 63;

        /* Four at a time, needed or not: a loop that stops exactly is hard to predict. */
        uint32_t *next = delimiters + count;
        count += bytes_sum(delimiter_sums);
        separators += bytes_sum(separator_sums);
        do {
#pragma GCC unroll 4
            for (int i = 0; i < 4; i++, bits &= bits - 1)
                *next++ = (uint32_t)at + (uint32_t)__builtin_ctzll(bits | UINT64_C(1) << 63);
        } while (bits);
    }
    return (struct delimiter_counts){count, separators, adjacent != 0};
}
