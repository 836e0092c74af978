#include "simd/strip.h"

#include "simd/vector.h"

static ALWAYS_INLINE void store_doubles(double *to, doubles x)
{
    memcpy(to, &x, sizeof x);
}

static ALWAYS_INLINE void add_rows_as(struct strip_sums *s, const void *const *rows, size_t count,
                                      enum storage storage)
{
    const doubles zero = {0};
    for (size_t i = 0, width = s->width; i < width; i += DOUBLE_LANES) {
        doubles origin = load_doubles(s->origin + i), known_count = load_doubles(s->count + i);
        doubles sum = load_doubles(s->sum + i), squares = load_doubles(s->squares + i);
        doubles low = load_doubles(s->low + i), high = load_doubles(s->high + i);
        for (size_t row = 0; row < count; row++) {
            doubles x = load_stored(rows[row], storage, i);
            words known = storage == AS_BYTES ? ~(words){0} : (words)(size_of(x) >= 0);
            doubles distance = choose_doubles(known, x - origin, zero);
            known_count += choose_doubles(known, 1 - zero, zero);
            sum += distance;
            squares += distance * distance;
            low = choose_doubles(known, least(low, x), low);
            high = choose_doubles(known, greatest(high, x), high);
        }
        store_doubles(s->count + i, known_count);
        store_doubles(s->sum + i, sum);
        store_doubles(s->squares + i, squares);
        store_doubles(s->low + i, low);
        store_doubles(s->high + i, high);
    }
}

/* A byte is never missing, so bytes get a shorter loop. */
static void add_rows(struct strip_sums *sums, const void *const *rows, size_t count,
                     enum storage storage)
{
    if (storage == AS_BYTES)
        add_rows_as(sums, rows, count, AS_BYTES);
    else
        add_rows_as(sums, rows, count, storage);
}

const struct strip_kernels ISA_TABLE(strip_kernels) = {add_rows};
