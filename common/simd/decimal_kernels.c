/* Each lane walks through one field: its sign, whole digits, point, decimals and exponent. A step
 * takes up to eight bytes, the first of them lowest. A field is a number if the walk stops exactly
 * at its end. */
#include "simd/decimals.h"

#include "base/memory.h"
#include "simd/short_decimals.h"
#include "simd/vector.h"

#ifdef __AVX2__

enum { WORD_BYTES = 8, MAX_DECIMALS = 3 * WORD_BYTES, EXPONENT_BYTES = 4, SMALL_BYTES = 4 };
enum { BATCH_VECTORS = 128 / DOUBLE_LANES };

/* A count of 64 or more gives 0. */
#define SHIFT_DOWN(x, bits) ((words)NATIVE(srlv_epi64)((integers)(x), bits))
#define SHIFT_UP(x, bits) ((words)NATIVE(sllv_epi64)((integers)(x), bits))

/* A field in each lane. */
struct walk {
    words word; /* the bytes at `at` */
    integers at, end;
    integers bare; /* where `at` would be if the field had no digit */
    words sign;
    doubles high, low; /* their sum is the value, to twice a double's precision */
    doubles power, power_low;
};

/* Each step is a loop of its own over a batch of fields. In one loop, the processor would wait on
 * their long chain. A step that no field of the batch needs is left out. */
struct batch {
    const char *text;
    struct walk *first, *end;
};

static ALWAYS_INLINE bool any(integers x)
{
#ifdef __AVX512F__
    return _mm512_test_epi64_mask(x, x);
#else
    return !_mm256_testz_si256(x, x);
#endif
}

static ALWAYS_INLINE void set_lane(void *vector, size_t lane, uint64_t bits)
{
    memcpy((uint64_t *)vector + lane, &bits, sizeof bits);
}

static ALWAYS_INLINE uint64_t get_lane(const void *vector, size_t lane)
{
    return bits_load((const char *)((const uint64_t *)vector + lane));
}

/* The digits with which a word starts: their values, followed by zeros, and how many they are. */
struct run {
    words digits;
    integers count;
};

static ALWAYS_INLINE struct run find_run(words word)
{
    words values = word ^ EVERY_BYTE('0');
    words others = (((values + EVERY_BYTE(0x80 - 10)) | values) & EVERY_BYTE(0x80)) >> 7;
    words before = (others - 1) & ~others;
    return (struct run){values & before,
                        NATIVE(sad_epu8)((integers)(before & EVERY_BYTE(1)), (integers){0})};
}

/* The value of each four digits from 0 to 9, by joining neighbours twice. */
static ALWAYS_INLINE integers join_fours(integers digits)
{
    integers twos = NATIVE(maddubs_epi16)(digits, NATIVE(set1_epi16)(10 | 1 << 8));
    return NATIVE(madd_epi16)(twos, NATIVE(set1_epi32)(100 | 1 << 16));
}

static ALWAYS_INLINE doubles join_digits(words digits)
{
    integers fours = join_fours((integers)digits);
    integers eights =
        NATIVE(madd_epi16)(NATIVE(packus_epi32)(fours, fours), NATIVE(set1_epi32)(10000 | 1 << 16));
    return (doubles)NATIVE(unpacklo_epi32)(eights, NATIVE(set1_epi32)(bits_of(0x1p52) >> 32)) -
           0x1p52;
}

static ALWAYS_INLINE doubles whole_number(struct run run)
{
    return join_digits(SHIFT_UP(run.digits, 64 - 8 * run.count));
}

/* For now, `end` gets the delimiters on both sides. Spare lanes repeat the last field. */
static ALWAYS_INLINE void start_walk(struct walk *w, struct field_series s, size_t fields)
{
    UNROLLED
    for (size_t i = 0; i < DOUBLE_LANES; i++) {
        uint64_t sides = bits_load((const char *)(s.ends + MIN(i, fields - 1) * s.end_stride - 1));
        set_lane(&w->end, i, sides);
        set_lane(&w->word, i, bits_load(s.text + (uint32_t)(sides + 1)));
    }
}

static void start_walks(struct walk *w, struct field_series s)
{
    for (; s.count >= DOUBLE_LANES; s.count -= DOUBLE_LANES, s.ends += DOUBLE_LANES * s.end_stride)
        start_walk(w++, s, DOUBLE_LANES);
    if (s.count)
        start_walk(w, s, s.count);
}

static void load_words(struct batch b)
{
    for (struct walk *w = b.first; w < b.end; w++) {
        UNROLLED
        for (size_t i = 0; i < DOUBLE_LANES; i++)
            set_lane(&w->word, i, bits_load(b.text + get_lane(&w->at, i)));
    }
}

static void load_powers(struct batch b, const integers *exponents)
{
    for (struct walk *w = b.first; w < b.end; w++, exponents++) {
        UNROLLED
        for (size_t i = 0; i < DOUBLE_LANES; i++) {
            const double *power = decimal_powers[DECIMALS_POWERS + get_lane(exponents, i)];
            set_lane(&w->power, i, bits_of(power[0]));
            set_lane(&w->power_low, i, bits_of(power[1]));
        }
    }
}

/* What the fields of a batch still have after a step. */
enum rest { REST_NONE, REST_OTHER, REST_MAYBE_DIGITS };

/* The bits of all the fields together: of the bytes that are left, and of the digits just taken. */
struct progress {
    integers left, taken;
};

static ALWAYS_INLINE void advance(struct walk *w, struct run run, struct progress *progress)
{
    w->at += run.count;
    progress->left |= w->at ^ w->end;
    progress->taken |= run.count;
}

static ALWAYS_INLINE enum rest rest_of(struct progress progress)
{
    if (!any(progress.left))
        return REST_NONE;
    return any(progress.taken & WORD_BYTES) ? REST_MAYBE_DIGITS : REST_OTHER;
}

/* A minus or a space before the digits is read as a 0. */
static enum rest read_whole(struct batch b)
{
    struct progress progress = {(integers){0}, (integers){0}};
    for (struct walk *w = b.first; w < b.end; w++) {
        words word = w->word, first = word & 0xff;
        integers negative = first == '-', prefixed = negative | (first == ' ');
        w->sign = (words)negative << 63;
        w->at = (w->end + 1) & UINT32_MAX;
        w->end = (integers)((words)w->end >> 32);
        w->bare = w->at - prefixed;

        struct run run = find_run(word ^ ((words)prefixed & (first ^ '0')));
        w->high = whole_number(run);
        w->low = (doubles){0};
        w->word = SHIFT_DOWN(word, 8 * run.count);
        advance(w, run, &progress);
    }
    return rest_of(progress);
}

/* Up to 15 whole digits are exact. A sign counts as one, and a field with more is refused. */
static void read_more_whole(struct batch b)
{
    integers counts[BATCH_VECTORS];
    load_words(b);
    for (struct walk *w = b.first; w < b.end; w++)
        counts[w - b.first] = find_run(w->word).count;
    load_powers(b, counts);
    for (struct walk *w = b.first; w < b.end; w++) {
        struct run run = find_run(w->word);
        w->high = fused_doubles(w->high, w->power, whole_number(run));
        w->word = SHIFT_DOWN(w->word, 8 * run.count);
        w->at += run.count;
        w->bare += (run.count == WORD_BYTES) & UINT32_MAX;
    }
}

static bool skip_points(struct batch b, char point)
{
    integers all = {0};
    for (struct walk *w = b.first; w < b.end; w++) {
        integers points = ((w->word & 0xff) == (unsigned char)point) & (w->at < w->end);
        w->at -= points;
        w->bare -= points;
        all |= points;
    }
    return any(all);
}

/* The eight decimals up to this place. They are less than `high`, unless that is 0, so the
 * difference between the old and the new `high` is exact. */
static enum rest read_decimals(struct batch b, size_t place)
{
    const double *power = decimal_powers[DECIMALS_POWERS - place];
    const doubles unit = power[0] - (doubles){0}, unit_low = power[1] - (doubles){0};
    struct progress progress = {(integers){0}, (integers){0}};
    load_words(b);
    for (struct walk *w = b.first; w < b.end; w++) {
        struct run run = find_run(w->word);
        doubles digits = join_digits(run.digits), before = w->high;
        w->high = fused_doubles(digits, unit, before);
        w->low += fused_doubles(digits, unit_low, fused_doubles(digits, unit, before - w->high));
        advance(w, run, &progress);
    }
    return rest_of(progress);
}

/* Of an ending such as e-05. */
static void read_exponents(struct batch b)
{
    integers exponents[BATCH_VECTORS], all = {0};
    load_words(b);
    for (struct walk *w = b.first; w < b.end; w++) {
        words start = (w->word & 0xffff) | ' ';
        struct run run = find_run(w->word >> 16);
        integers minus = start == ('e' | '-' << 8);
        integers present = (minus | (start == ('e' | '+' << 8))) & (run.count == 2);
        integers size = (integers)((run.digits & 0xff) * 10 + (run.digits >> 8));
        exponents[w - b.first] = present & ((size ^ minus) - minus);
        w->at += present & EXPONENT_BYTES;
        w->bare += present & EXPONENT_BYTES;
        all |= present;
    }
    if (!any(all))
        return;
    load_powers(b, exponents);
    for (struct walk *w = b.first; w < b.end; w++) {
        doubles product = w->high * w->power;
        doubles error = fused_doubles(w->low, w->power, fused_doubles(w->high, w->power, -product));
        w->low = fused_doubles(w->high, w->power_low, error);
        w->high = product;
    }
}

/* Where even twice a double's precision leaves the rounding in doubt, the field is refused. Returns
 * whether it took them all. */
static bool round_values(struct batch b, double *values)
{
    integers all = ~(integers){0};
    for (const struct walk *w = b.first; w < b.end; w++, values += DOUBLE_LANES) {
        doubles doubt = w->high * 0x1p-88;
        doubles above = w->high + (w->low + doubt), below = w->high + (w->low - doubt);
        integers taken =
            (above == below) & (above < 0x1p53) & (w->at == w->end) & (w->at > w->bare);
        doubles value = choose_doubles((words)taken, (doubles)((words)above | w->sign),
                                       (double)NAN - (doubles){0});
        memcpy(values, &value, sizeof value);
        all &= taken;
    }
    return !any(~all);
}

static void walk_fields(struct batch b, char point)
{
    enum rest rest = read_whole(b);
    if (rest == REST_MAYBE_DIGITS)
        read_more_whole(b);
    if (rest && skip_points(b, point)) {
        rest = REST_MAYBE_DIGITS;
        for (size_t place = 0; place < MAX_DECIMALS && rest == REST_MAYBE_DIGITS;)
            rest = read_decimals(b, place += WORD_BYTES);
    }
    if (rest)
        read_exponents(b);
}

static void scatter(const double *values, struct field_series s)
{
    if (s.value_stride == 1) {
        memcpy(s.values, values, s.count * sizeof *values);
        return;
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < s.count; i++)
        s.values[i * s.value_stride] = values[i];
}

/* Of fields that are at most four digits. False if any is something else. */
static ALWAYS_INLINE bool convert_small(const uint32_t *heads, const uint32_t *ends, double *values)
{
    uints head, before, end;
    memcpy(&head, heads, sizeof head);
    memcpy(&before, ends - 1, sizeof before);
    memcpy(&end, ends, sizeof end);
    uints spare = before + 1 + SMALL_BYTES - end;
    uints digits = (head ^ (uint32_t)EVERY_BYTE('0')) << (spare % SMALL_BYTES * 8);
    uints others =
        ((digits + (uint32_t)EVERY_BYTE(0x80 - 10)) | digits) & (uint32_t)EVERY_BYTE(0x80);
    ints numbers = (ints)join_fours((integers)digits);
    typedef double all_lanes __attribute__((vector_size(2 * VECTOR_BYTES)));
    all_lanes converted = __builtin_convertvector(numbers, all_lanes);
    memcpy(values, &converted, sizeof converted);
    return !any((integers)(others | spare / SMALL_BYTES));
}

/* The rows of a wide table often hold only counts, flags or pixels. Twice as many of those fit in a
 * vector, and they need one step. Returns the fields that it did not convert. */
static struct field_series take_small(struct field_series s)
{
    uint32_t heads[BATCH_VECTORS * DOUBLE_LANES];
    while (s.count >= LANES && s.ends[LANES - 1] - s.ends[-1] <= LANES * (SMALL_BYTES + 1)) {
        size_t count = MIN(s.count, COUNT(heads)) / LANES * LANES;
#pragma GCC unroll 16
        for (size_t i = 0; i < count; i++)
            memcpy(&heads[i], s.text + (uint32_t)((s.ends - 1)[i] + 1), sizeof *heads);
        for (size_t i = 0; i < count; i += LANES) {
            if (!convert_small(heads + i, s.ends, s.values))
                return s;
            s = field_series_after(s, LANES);
        }
    }
    return s;
}

static bool convert(const struct field_series *fields, char point)
{
    bool is_row = fields->end_stride == 1 && fields->value_stride == 1;
    struct field_series s = is_row ? take_small(*fields) : *fields;
    struct walk walks[BATCH_VECTORS];
    _Alignas(CACHE_LINE) double values[BATCH_VECTORS * DOUBLE_LANES];
    bool all = true;
    while ((s = take_short(s, point)).count) {
        struct field_series some = s;
        some.count = MIN(s.count, COUNT(values));
        struct batch batch = {s.text, walks, walks + divide_up(some.count, DOUBLE_LANES)};
        for (size_t i = 0; i < some.count; i += 4) /* another core may have read them last */
            __builtin_prefetch(some.values + i * some.value_stride, 1);
        start_walks(walks, some);
        walk_fields(batch, point);
        all &= round_values(batch, values);
        scatter(values, some);
        s = field_series_after(s, some.count);
    }
    return all;
}

const struct decimal_kernels ISA_TABLE(decimal_kernels) = {convert};
#else
const struct decimal_kernels ISA_TABLE(decimal_kernels) = {NULL};
#endif
