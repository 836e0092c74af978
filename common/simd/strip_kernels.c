#include "simd/strip.h"

#include "simd/vector.h"

static ALWAYS_INLINE void store_doubles(double *to, doubles x)
{
    memcpy(to, &x, sizeof x);
}

static void add_row(struct strip_sums *s, const void *row, enum storage storage)
{
    const doubles zero = {0};
    for (size_t i = 0, width = s->width; i < width; i += DOUBLE_LANES) {
        doubles x = load_stored(row, storage, i);
        doubles low = load_doubles(s->low + i), high = load_doubles(s->high + i);
        words known = (words)(size_of(x) >= 0);
        doubles distance = choose_doubles(known, x - load_doubles(s->origin + i), zero);
        store_doubles(s->count + i,
                      load_doubles(s->count + i) + choose_doubles(known, 1 - zero, zero));
        store_doubles(s->sum + i, load_doubles(s->sum + i) + distance);
        store_doubles(s->squares + i, load_doubles(s->squares + i) + distance * distance);
        store_doubles(s->low + i, choose_doubles(known, least(low, x), low));
        store_doubles(s->high + i, choose_doubles(known, greatest(high, x), high));
    }
}

const struct strip_kernels ISA_TABLE(strip_kernels) = {add_row};
