/* Decimal text to doubles, a field in each lane of a vector. */
#ifndef SIMD_DECIMALS_H
#define SIMD_DECIMALS_H

#include "simd/isa.h"

#include <stdbool.h>
#include <stdint.h>

enum { DECIMALS_POWERS = 128 };

/* Field i lies between the positions ends[i * end_stride - 1] and ends[i * end_stride] of the
 * text, and its value goes to values[i * value_stride]. */
struct field_series {
    const char *text; /* a line end follows the fields; 16 bytes on both sides are readable */
    const uint32_t *ends;
    double *values;
    size_t count, end_stride, value_stride;
};

static inline struct field_series field_series_after(struct field_series s, size_t fields)
{
    s.count -= fields;
    s.ends += fields * s.end_stride;
    s.values += fields * s.value_stride;
    return s;
}

struct decimal_kernels {
    /* Converts the fields, correctly rounded, and returns whether it took them all; the others get
     * NaN. It takes nearly all numbers with up to 14 whole digits and 24 decimals. A minus or a
     * space may stand before them, and an exponent such as e-05 behind. NULL where the vectors are
     * too narrow for that to pay. */
    bool (*convert)(const struct field_series *fields, char point);
};

extern const struct decimal_kernels ISA_TABLES(decimal_kernels);

/* 10^(i - DECIMALS_POWERS) as the sum of two doubles, to 96 bits or more. */
extern double decimal_powers[2 * DECIMALS_POWERS][2];

/* The first call fills in the powers. */
const struct decimal_kernels *decimal_kernels(void);

#endif
