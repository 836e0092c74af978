/* The sums and the ranges of a strip of a table's columns. */
#ifndef SIMD_STRIP_H
#define SIMD_STRIP_H

#include "simd/isa.h"
#include "simd/storage.h"

enum { STRIP_COLUMNS = 64 };

/* Of neighbouring columns, without their missing values. */
struct strip_sums {
    _Alignas(64) double origin[STRIP_COLUMNS];
    double count[STRIP_COLUMNS], low[STRIP_COLUMNS], high[STRIP_COLUMNS];
    double sum[STRIP_COLUMNS], squares[STRIP_COLUMNS]; /* of the distances from the origin */
    size_t width;
};

struct strip_kernels {
    /* Adds the rows in their order. Each can be read up to a multiple of 8 values. */
    void (*add_rows)(struct strip_sums *sums, const void *const *rows, size_t count,
                     enum storage storage);
};

extern const struct strip_kernels ISA_TABLES(strip_kernels);

static inline const struct strip_kernels *strip_kernels(void)
{
    return ISA_CHOICE(strip_kernels);
}

#endif
