/* The processor's limit: nothing but fused multiply-adds, on the widest vectors. */
#ifndef BENCH_PEAK_H
#define BENCH_PEAK_H

#include "simd/isa.h"

struct peak_kernels {
    /* Returns the floating-point operations that it made. */
    double (*spin)(size_t rounds);
};

extern const struct peak_kernels ISA_TABLES(peak_kernels);

#endif
