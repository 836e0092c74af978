/* A lane holds eight bytes of one field, the first of them lowest. Word 0 of a field is its last
 * eight bytes, word 1 the eight before those, and so on. */
#include "simd/decimals.h"

#include "base/memory.h"
#include "simd/vector.h"

#ifdef __AVX2__

enum { MAX_WORDS = 3, EXPONENT_BYTES = 4, BATCH_VECTORS = 128 / DOUBLE_LANES };

/* A count of 64 or more, or below 0, gives 0. */
#define SHIFT_DOWN(x, bits) ((words)NATIVE(srlv_epi64)((integers)(x), (integers)(bits)))
#define SHIFT_UP(x, bits) ((words)NATIVE(sllv_epi64)((integers)(x), (integers)(bits)))

static ALWAYS_INLINE bool any(words x)
{
#ifdef __AVX512F__
    return _mm512_test_epi64_mask((__m512i)x, (__m512i)x);
#else
    return !_mm256_testz_si256((__m256i)x, (__m256i)x);
#endif
}

static ALWAYS_INLINE words pick(words mask, words yes, words no)
{
    return (mask & yes) | (~mask & no);
}

/* The value of eight digits from 0 to 9, by joining neighbours three times. */
static ALWAYS_INLINE doubles join_digits(words digits)
{
    integers twos = NATIVE(maddubs_epi16)((integers)digits, NATIVE(set1_epi16)(10 | 1 << 8));
    integers fours = NATIVE(madd_epi16)(twos, NATIVE(set1_epi32)(100 | 1 << 16));
    words eights =
        (words)NATIVE(mul_epu32)(fours, NATIVE(set1_epi32)(10000)) + ((words)fours >> 32);
    return (doubles)(eights | bits_of(0x1p52)) - 0x1p52;
}

struct lanes {
    words text[MAX_WORDS + 1], length;
    words exponent, negative, refused; /* the last two are masks, or at least not 0 */
};

/* Takes an ending such as e-05 off the text. */
static ALWAYS_INLINE void take_exponent(struct lanes *f)
{
    words ending = f->text[0] >> 32, start = (ending & 0xffff) | ' ';
    words tens = (ending >> 16 & 0xff) - '0', ones = (ending >> 24) - '0';
    words minus = (words)(start == ('e' | '-' << 8));
    words present =
        (minus | (words)(start == ('e' | '+' << 8))) & (words)(f->length > EXPONENT_BYTES);
    f->refused |= present & (words)((tens > 9) | (ones > 9));
    f->exponent = present & (((tens * 10 + ones) ^ minus) - minus);
    f->length -= present & EXPONENT_BYTES;
    UNROLLED
    for (size_t w = 0; w < MAX_WORDS; w++)
        f->text[w] = pick(present, f->text[w] << 32 | f->text[w + 1] >> 32, f->text[w]);
}

/* Leaves the digits' values and the point, behind zeros. */
static ALWAYS_INLINE void take_sign(struct lanes *f, size_t count)
{
    words first = {0};
    UNROLLED
    for (size_t w = 0; w < count; w++)
        first |= SHIFT_DOWN(f->text[w], 64 * (w + 1) - 8 * f->length);
    f->negative = (words)((first & 0xff) == '-');
    f->length += f->negative | (words)((first & 0xff) == ' ');
    UNROLLED
    for (size_t w = 0; w < count; w++) {
        words before = (words)NATIVE(subs_epu16)((integers)((words){0} + 64 * (w + 1)),
                                                 (integers)(8 * f->length));
        f->text[w] = (f->text[w] ^ EVERY_BYTE('0')) & SHIFT_UP(~(words){0}, before);
    }
}

/* Moves the bytes before the last word's first point up over it. Any other point stays. */
static ALWAYS_INLINE void take_point(struct lanes *f, size_t count, char point)
{
    words seen = {0};
    octets decimals = {0};
    UNROLLED
    for (size_t w = 0; w < count; w++) {
        words points = (words)((octets)f->text[w] == (unsigned char)(point ^ '0')) & EVERY_BYTE(1);
        words here = (words)(points != 0), moved = seen | (here & ((points << 8) - 1));
        words carried = w + 1 < count ? f->text[w + 1] >> 56 : (words){0};
        f->text[w] = pick(moved, f->text[w] << 8 | carried, f->text[w]);
        f->refused |= (words)NATIVE(subs_epu8)((integers)f->text[w], NATIVE(set1_epi8)(9));
        decimals += (octets)(~moved & EVERY_BYTE(1));
        seen |= here;
    }
    f->exponent -= seen & (words)NATIVE(sad_epu8)((integers)decimals, (integers){0});
    f->refused |= (words)(f->length + seen == 0);
}

/* Each stage is a loop of its own over a batch of fields. In one loop, the processor would wait on
 * their long chain. */
struct batch {
    words text[MAX_WORDS + 1][BATCH_VECTORS], length[BATCH_VECTORS];
    words exponent[BATCH_VECTORS], signs[BATCH_VECTORS], refused[BATCH_VECTORS];
    doubles high[BATCH_VECTORS], low[BATCH_VECTORS]; /* their sum is the digits, exactly */
    doubles power[2][BATCH_VECTORS];
    size_t vectors;
};

static ALWAYS_INLINE void set_lane(void *vectors, size_t i, uint64_t bits)
{
    memcpy((uint64_t *)vectors + i, &bits, sizeof bits);
}

static ALWAYS_INLINE uint64_t get_lane(const void *vectors, size_t i)
{
    return bits_load((const char *)((const uint64_t *)vectors + i));
}

static ALWAYS_INLINE void gather_field(struct batch *b, size_t i, const char *text,
                                       const uint32_t *end, size_t count)
{
    const char *after = text + *end;
    set_lane(b->length, i, (uint32_t)(*end - end[-1] - 1));
    UNROLLED
    for (size_t w = 0; w < count + (count == MAX_WORDS); w++)
        set_lane(b->text[w], i, bits_load(after - 8 * (w + 1)));
}

/* Of fields that fit in `count` words; with the most, they may have an exponent besides. Returns
 * whether any has decimals or an exponent. */
static ALWAYS_INLINE bool read_digits(struct batch *b, struct field_series s, size_t count,
                                      char point)
{
    const doubles shift = 1e8 - (doubles){0};
    words exponents = {0};
#pragma GCC unroll 2
    for (size_t i = 0; i < s.count; i++)
        gather_field(b, i, s.text, s.ends + i * s.end_stride, count);
    for (size_t i = s.count; i % DOUBLE_LANES; i++)
        gather_field(b, i, s.text, s.ends, count);
    for (size_t v = 0; v < b->vectors; v++) {
        struct lanes f = {.length = b->length[v]};
        UNROLLED
        for (size_t w = 0; w < count + (count == MAX_WORDS); w++)
            f.text[w] = b->text[w][v];
        if (count == MAX_WORDS)
            take_exponent(&f);
        f.refused |= (words)(f.length > 8 * count);
        take_sign(&f, count);
        take_point(&f, count, point);

        doubles last = join_digits(f.text[0]),
                front = count > 1 ? join_digits(f.text[1]) : (doubles){0};
        if (count > 2)
            front = fused_doubles(join_digits(f.text[2]), shift, front);
        b->high[v] = fused_doubles(front, shift, last);
        b->low[v] = fused_doubles(front, shift, -b->high[v]) + last;
        b->refused[v] = f.refused | (words)(front >= 0x1p53);
        b->signs[v] = f.negative << 63;
        b->exponent[v] = (f.exponent + DECIMALS_POWERS) % (2 * (uint64_t)DECIMALS_POWERS);
        exponents |= f.exponent;
    }
    return any(exponents);
}

/* high = (high + low) * 10^exponent, in twice a double's precision. Where even that leaves the
 * rounding in doubt, the field is refused. */
static void apply_exponents(struct batch *b)
{
#pragma GCC unroll 4
    for (size_t i = 0, lanes = b->vectors * DOUBLE_LANES; i < lanes; i++) {
        const double *power = decimal_powers[get_lane(b->exponent, i)];
        set_lane(b->power[0], i, bits_of(power[0]));
        set_lane(b->power[1], i, bits_of(power[1]));
    }
    for (size_t v = 0; v < b->vectors; v++) {
        doubles high = b->high[v], power = b->power[0][v], x = high * power;
        doubles error = fused_doubles(b->low[v], power, fused_doubles(high, power, -x));
        error = fused_doubles(high, b->power[1][v], error);
        doubles doubt = x * 0x1p-88, above = x + (error + doubt), below = x + (error - doubt);
        b->refused[v] |= (words)(above != below);
        b->high[v] = above;
    }
}

/* Leaves the values in `high`, and returns whether it took them all. */
static bool convert_batch(struct batch *b, struct field_series s, size_t count, char point)
{
    words any_refused = {0};
    b->vectors = divide_up(s.count, DOUBLE_LANES);
    if (count == 1   ? read_digits(b, s, 1, point)
        : count == 2 ? read_digits(b, s, 2, point)
                     : read_digits(b, s, MAX_WORDS, point))
        apply_exponents(b);
    for (size_t v = 0; v < b->vectors; v++) {
        words refused = (words)(b->refused[v] != 0) | (words)(b->high[v] >= 0x1p53);
        b->high[v] =
            (doubles)pick(refused, bits_of(NAN) - (words){0}, (words)b->high[v] | b->signs[v]);
        any_refused |= refused;
    }
    return !any(any_refused);
}

/* The words that would serve the batch's refused fields better, if any. A field of five bytes may
 * end in an exponent. */
static size_t words_needed(const struct batch *b, size_t count)
{
    words too_long = {0}, others = {0};
    for (size_t v = 0; v < b->vectors; v++) {
        too_long |= (words)(b->length[v] > 8 * count);
        others |= (words)(b->length[v] > EXPONENT_BYTES) & b->refused[v];
    }
    return any(too_long) ? MIN(count + 1, MAX_WORDS) : any(others) ? MAX_WORDS : count;
}

static void scatter(const struct batch *b, struct field_series s)
{
    if (s.value_stride == 1) {
        memcpy(s.values, b->high, s.count * sizeof *s.values);
        return;
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < s.count; i++)
        s.values[i * s.value_stride] = bits_to_double(get_lane(b->high, i));
}

static bool convert(const struct field_series *fields, char point)
{
    struct field_series s = *fields;
    struct batch batch;
    size_t count = MIN((uint32_t)(*s.ends - s.ends[-1]) / 9 + 1, MAX_WORDS);
    bool all = true;
    for (size_t left = s.count; left; left -= s.count) {
        s.count = MIN(left, BATCH_VECTORS * (size_t)DOUBLE_LANES);
        bool taken = false;
        for (size_t tried = 0; tried < count; count = taken ? count : words_needed(&batch, count))
            taken = convert_batch(&batch, s, tried = count, point);
        all &= taken;
        scatter(&batch, s);
        s.ends += s.count * s.end_stride;
        s.values += s.count * s.value_stride;
    }
    return all;
}

const struct decimal_kernels ISA_TABLE(decimal_kernels) = {convert};
#else
const struct decimal_kernels ISA_TABLE(decimal_kernels) = {NULL};
#endif
