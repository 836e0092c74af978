/* The runtime's steps that turn the fields into values, and those into a network's inputs. */
#ifndef EXPORT_RUNTIME_INPUTS_H
#define EXPORT_RUNTIME_INPUTS_H

#include "export/runtime_network.h"
#include "text/tokens.h"

/* Weights are given only to a step of sparse inputs. These go into the sums at once. */
static inline void rt_give(const struct rt_step *step, struct rt_row *row, size_t at, double value)
{
    struct rt_entry entry = {step->first + (uint32_t)at, (float)value};
    if (step->width)
        rt_multiply(step, &entry, 1, row->sums);
    else if (value != 0)
        row->entries[row->count++] = entry;
}

/* Starts a new list of inputs, with the 1 that the biases multiply. */
static inline void rt_begin(const struct rt_step *step, struct rt_row *row)
{
    row->count = 0;
    rt_give(step, row, 0, 1);
}

/* A vocabulary x[count][3] has a rising key, a place and a scale. Returns the key's row or NULL. */
static inline const double *rt_find(const struct rt_step *step, double key)
{
    size_t at = 0;
    for (size_t span = step->count; span > 1; span -= span / 2)
        at += step->x[3 * (at + span / 2)] <= key ? span / 2 : 0;
    return step->count && step->x[3 * at] == key ? &step->x[3 * at] : NULL;
}

/* The key of a text is 2^32 plus 51 bits of its FNV-1a hash, and 1/2 more if it is for any case. */
static inline double rt_key(const char *text, size_t length, bool any_case)
{
    uint64_t hash = 14695981039346656037U;
    for (size_t i = 0; i < length; i++) {
        bool lowered = any_case && text[i] >= 'A' && text[i] <= 'Z';
        hash = (hash ^ (unsigned char)(lowered ? text[i] | ' ' : text[i])) * 1099511628211U;
    }
    return 4294967296.0 + (double)(int64_t)((hash ^ hash >> 51) << 13 >> 13) + any_case / 2.0;
}

/* A key below 0 that 7, +07 and 7.0 have in common. NaN if the text is no such number. */
static inline double rt_number_key(const char *text)
{
    const char *digits = text + (*text == '+' || *text == '-'), *decimal = "0123456789";
    size_t first = strspn(digits, "0"), whole = strspn(digits, decimal);
    size_t point = digits[whole] == '.';
    size_t end = whole + point + strspn(digits + whole + point, decimal);
    if (end == point || digits[end])
        return NAN;
    while (end > whole && (digits[end - 1] == '0' || digits[end - 1] == '.'))
        end--;
    return -2 * rt_key(digits + first, end - first, false) - (*text == '-' && end > first);
}

/* A step that reads a field has its offset in `other`. */
static inline const char *rt_field(const struct rt_step *step, const struct rt_row *row)
{
    const char *text = *(const char *const *)(const void *)(row->fields + step->other);
    return text ? text : "";
}

/* Its vocabulary has the numbers that stand for a missing value. */
static inline void rt_read_number(const struct rt_step *step, struct rt_row *row)
{
    double value = *(const double *)(const void *)(row->fields + step->other);
    row->values[step->slot] = rt_find(step, value) ? (double)NAN : value;
}

/* Its vocabulary has the words for a missing value. */
static inline void rt_read_text(const struct rt_step *step, struct rt_row *row)
{
    const char *text = rt_field(step, row);
    bool missing = !*text || rt_find(step, rt_key(text, strlen(text), true)) ||
                   rt_find(step, rt_number_key(text));
    row->values[step->slot] = missing ? (double)NAN : -1;
}

static inline void rt_read_label(const struct rt_step *step, struct rt_row *row)
{
    const char *text = rt_field(step, row);
    const double *found = rt_find(step, rt_key(text, strlen(text), false));
    found = found ? found : rt_find(step, rt_number_key(text));
    found = found ? found : rt_find(step, rt_key(text, strlen(text), true));
    row->values[step->slot] = found ? found[1] : row->values[step->slot];
}

/* x has the factor of the difference, and whether to divide by the mean size, as a ratio does. */
static inline void rt_compare(const struct rt_step *step, struct rt_row *row)
{
    double a = row->values[step->slot] / 2, b = row->values[step->other] / 2;
    row->values[step->first] =
        a == b ? 0 : step->x[0] * (a - b) / (step->x[1] > 0 ? fabs(a) + fabs(b) : 1);
}

/* The key of a cell, from the key of its earlier parts and the value of one more. */
static inline double rt_mix(double key, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15U + (uint64_t)key;
    return (double)(int64_t)((bits ^ bits >> 29) * 0xbf58476d1ce4e5b9U >> 12);
}

/* Part number `other` of a cross, whose key goes to values[first]. x has any cuts. */
static inline void rt_cross(const struct rt_step *step, struct rt_row *row)
{
    double value = row->values[step->slot] + 0.0, *key = &row->values[step->first];
    uint32_t reached = 0;
    for (size_t i = 0; i < step->count; i++)
        reached += step->x[i] <= value;
    *key = rt_mix(step->other ? *key : 0, step->count && !isnan(value) ? reached : value);
}

static inline void rt_flag(const struct rt_step *step, struct rt_row *row)
{
    rt_give(step, row, 0, isnan(row->values[step->slot]) ? 1 : 0);
}

/* x has the centre, 1 / scale, the fill and 1 / squash^2. values[other] gets the input too. */
static inline void rt_scale(const struct rt_step *step, struct rt_row *row)
{
    const double *x = step->x, value = row->values[step->slot];
    float u = (float)(((isnan(value) ? x[2] : value) - x[0]) * x[1]);
    float held = fabsf(u) < 1e18f ? u : copysignf(1e18f, u);
    float root = sqrtf((float)((double)((float)x[3] * held) * (double)held + 1)); /* as an FMA */
    row->values[step->other] = (double)(x[3] > 0 ? held / root : u);
    rt_give(step, row, 0, row->values[step->other]);
}

/* How far a value is on the way from edge[0] to edge[1], from 0 to 1. */
static inline double rt_share(const double *edge, double value)
{
    double share = (value - edge[0]) / (edge[1] - edge[0]);
    return share < 0 ? 0 : share > 1 ? 1 : share;
}

/* x has a height, a pivot and count + 1 edges. The two edges around the value share the height. */
static inline void rt_knots(const struct rt_step *step, struct rt_row *row)
{
    const double *edges = step->x + 2, value = row->values[step->slot];
    size_t bin = 0;
    for (size_t span = step->count; span > 1; span -= span / 2)
        bin += edges[bin + span / 2] <= value ? span / 2 : 0;
    double share = rt_share(edges + bin, value);
    rt_give(step, row, bin, (1 - share) * step->x[0]);
    rt_give(step, row, bin + 1, share * step->x[0]);
}

/* With the same settings, each bin has a ramp. Below the pivot, it goes from -1 to 0. */
static inline void rt_ramps(const struct rt_step *step, struct rt_row *row)
{
    const double *x = step->x, *edges = x + 2, value = row->values[step->slot];
    for (size_t i = 0; i < step->count; i++)
        rt_give(step, row, i, (rt_share(edges + i, value) - (edges[i] < x[1])) * x[0]);
}

/* x has the days in the cycle, and the clock's offset in seconds. */
static inline void rt_cycle(const struct rt_step *step, struct rt_row *row)
{
    double period = step->x[0], days = (row->values[step->slot] + step->x[1]) / 86400;
    days = period > 1 ? floor(days) : days;
    double place = (days - floor(days / period) * period) * (step->count / period);
    if (!(place > -1 && place < step->count + 1))
        return;
    uint32_t before = (uint32_t)place;
    rt_give(step, row, before % step->count, 1 - (place - before));
    rt_give(step, row, (before + 1) % step->count, place - before);
}

/* For a category, a number that is a code, or the key of a cross. */
static inline void rt_indicate(const struct rt_step *step, struct rt_row *row)
{
    const double *found = rt_find(step, row->values[step->slot]);
    if (found)
        rt_give(step, row, (size_t)found[1], found[2]);
}

static inline void rt_index(const struct rt_step *step, struct rt_row *row)
{
    size_t i = 0;
    while (i < row->pair_count && row->pairs[i].index != step->other)
        i++;
    row->values[step->first] = i < row->pair_count ? (double)(float)row->pairs[i].value : 0;
}

static inline void rt_pairs(const struct rt_step *step, struct rt_row *row)
{
    for (size_t i = 0; i < row->pair_count; i++) {
        const double *found = rt_find(step, row->pairs[i].index);
        if (found)
            rt_give(step, row, (size_t)found[1], row->pairs[i].value * found[2]);
    }
}

/* The tokens of a text so far, and the sum of the squares of their scales. */
struct rt_bag {
    const struct rt_step *step;
    uint32_t *seen;
    double squares;
};

/* The keys of a hashed vocabulary have 32 bits. Those of an older one are all above that. */
static inline void rt_add_token(void *context, const char *token, size_t length)
{
    struct rt_bag *bag = (struct rt_bag *)context;
    const double *x = bag->step->x;
    const double *found = rt_find(bag->step, *x <= UINT32_MAX ? tokens_hash(token, length)
                                                              : rt_key(token, length, false));
    size_t at = found ? (size_t)(found - x) / 3 : 0;
    if (found && !(bag->seen[at / 32] >> at % 32 & 1)) {
        bag->seen[at / 32] |= UINT32_C(1) << at % 32;
        bag->squares += found[2] * found[2];
    }
}

/* Each token counts once, and the squares of the inputs add up to 4. */
static inline void rt_text(const struct rt_step *step, struct rt_row *row)
{
    struct rt_bag bag = {step, row->seen, 0};
    tokens_find(isnan(row->values[step->slot]) ? "" : rt_field(step, row), rt_add_token, &bag);
    for (size_t word = 0; word <= step->count / 32; word++)
        for (size_t at = 32 * word; row->seen[word]; row->seen[word] >>= 1, at++)
            if (row->seen[word] & 1)
                rt_give(step, row, (size_t)step->x[3 * at + 1],
                        step->x[3 * at + 2] * 2 / sqrt(bag.squares));
}

#endif
