/* Turns the fields of one column into doubles. A missing value is NaN. */
#ifndef TEXT_VALUE_H
#define TEXT_VALUE_H

#include "text/labels.h"
#include "text/missing.h"

enum value_kind {
    VALUE_NUMBER,   /* finite */
    VALUE_EXTENDED, /* a number, which may be infinite */
    VALUE_MIXED,    /* a finite number, or a boxed label */
    VALUE_LABEL,    /* a label's id */
    VALUE_KNOWN,    /* the same, but a label that is not in the set is VALUE_UNSEEN */
    VALUE_TARGET,   /* a boxed label; once they are too many for classes, numbers come bare */
};

#define VALUE_UNSEEN (-1.0)

/* What holds for every column of a table. */
struct value_rules {
    const struct missing *missing;
    bool comma;        /* may be a decimal mark */
    bool empty_quotes; /* are a missing value, as in CSV; else they are a label */
};

struct value_reader {
    size_t column, field; /* the field also counts a row name */
    enum value_kind kind;
    struct labels *labels;
    struct dict spellings; /* from a field as written to its value */
    struct dict numbers;   /* from the id of a label that is a number to its first spelling */
    bool comma_seen;       /* in a number */
    bool comma_is_decimal; /* some comma cannot have marked thousands */
    const char *respelled; /* a label that was written in two ways */
};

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
