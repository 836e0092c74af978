/* Picks the instruction set. A source named *_kernels.c is compiled once for each, with ISA defined
 * as its name, and gives a table of functions. */
#ifndef SIMD_ISA_H
#define SIMD_ISA_H

#include <stddef.h>

/* The tables of one source. On x86-64, "fma" is the baseline of a processor that has FMA. */
#ifdef __x86_64__
#define ISA_TABLES(name) name##_baseline, name##_fma, name##_avx2, name##_avx512
#define ISA_CHOICE(name)                                                                           \
    (const void *[]){&name##_baseline, &name##_fma, &name##_avx2, &name##_avx512}[isa_chosen()]
#else
#define ISA_TABLES(name) name##_baseline
#define ISA_CHOICE(name) (isa_chosen(), &name##_baseline)
#endif

/* The place in ISA_TABLES of the best set that the processor has, or of the one in NN_ISA. */
size_t isa_chosen(void);

#endif
