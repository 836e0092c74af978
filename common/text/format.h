/* Double to decimal text, correctly rounded and whatever the locale. NaN is always "nan". */
#ifndef TEXT_FORMAT_H
#define TEXT_FORMAT_H

#include "base/buffer.h"

enum { FORMAT_MAX_DIGITS = 17 };

/* As "%.*g", for 1 to 17 digits. */
void format_number(struct buffer *out, double x, int digits);

/* Several such numbers, each with a tab after it, and with NA for a NaN. This is about twice as
 * fast as one by one. */
void format_fields(struct buffer *out, const double *x, size_t count, int digits);

/* With the digits that read back as the same double; a whole number below 10^21 in full. */
void format_exact(struct buffer *out, double x);

/* With the digits that read back as the same float. */
void format_float(struct buffer *out, float x);

/* A sum of weights: in full if whole, else without the noise of its last bits. */
void format_count(struct buffer *out, double x);

#endif
