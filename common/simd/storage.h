/* The types in which a table's numbers are kept. Each holds all the values of the next. */
#ifndef SIMD_STORAGE_H
#define SIMD_STORAGE_H

#include <stddef.h>

enum storage { AS_DOUBLES, AS_FLOATS, AS_BYTES };

static inline size_t storage_size(enum storage storage)
{
    return storage == AS_DOUBLES ? sizeof(double) : storage == AS_FLOATS ? sizeof(float) : 1;
}

static inline double storage_value(const void *values, enum storage storage, size_t i)
{
    return storage == AS_DOUBLES  ? ((const double *)values)[i]
           : storage == AS_FLOATS ? ((const float *)values)[i]
                                  : ((const unsigned char *)values)[i];
}

#endif
