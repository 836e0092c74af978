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
    if (storage == AS_DOUBLES)
        return ((const double *)values)[i];
    if (storage == AS_FLOATS)
        return ((const float *)values)[i];
    return ((const unsigned char *)values)[i];
}

#endif
