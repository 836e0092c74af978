/* Turns the fields of one column into doubles. A missing value is NaN. */
#ifndef TEXT_VALUE_H
#define TEXT_VALUE_H

#include "text/value_reader.h"

/* The decimal mark with which a plain number below 2^53 needs no reader, or 0 if there is none. It
 * may still be a missing value. If only whole numbers need none, the mark is a line end. */
char value_plain_mark(const struct value_reader *reader);

/* Converts a field that needs nothing to be learned or said. It changes nothing, so any thread
 * may call it. */
bool value_lookup(const struct value_reader *reader, const struct value_rules *rules,
                  struct field field, double *value);

/* Converts any field. Returns NULL, or what is wrong with it: "is not a number". */
const char *value_read(struct value_reader *reader, const struct value_rules *rules,
                       struct field field, double *value);

void value_reader_free(struct value_reader *reader);

/* A boxed label is a NaN that carries the id. Its low 22 bits survive conversion to float. */
static inline double value_box(size_t id)
{
    uint64_t payload = id + 1;
    return bits_to_double(UINT64_C(0x7ff8) << 48 | (payload & 0x3fffff) << 29 | payload >> 22);
}

/* The id in a NaN, or NOT_FOUND for a missing value. */
static inline size_t value_unbox(double value)
{
    uint64_t bits = bits_of(value);
    return (size_t)((bits >> 29 & 0x3fffff) | (bits & 0x1fffffff) << 22) - 1;
}

#endif
