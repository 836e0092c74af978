/* Converts the fields of rows that need nothing learned or said, a column at a time. It changes
 * nothing but the values, so any thread may do it. */
#include "table/scan.h"

#include "base/memory.h"
#include "text/field.h"
#include "text/number.h"

#include <math.h>

enum { MIN_SERIES = 8 }; /* of fields, to be worth the vectors */

void convert_prepare(struct converter *converter, const struct value_reader *readers, size_t count,
                     const struct value_rules *rules)
{
    struct span *spans = resize(converter->spans, count, sizeof *spans), *end = spans;
    for (size_t i = 0; i < count; i++) {
        const struct value_reader *reader = &readers[i];
        struct span next = {.field = (uint32_t)reader->field,
                            .place = (uint32_t)i,
                            .count = 1,
                            .decimal_mark = value_plain_mark(reader)};
        next.numbers = next.decimal_mark && reader->sample_words <= reader->sample_numbers;
        if (end > spans && end[-1].numbers && next.numbers &&
            end[-1].decimal_mark == next.decimal_mark &&
            end[-1].field + end[-1].count == next.field)
            end[-1].count++;
        else
            *end++ = next;
    }
    *converter = (struct converter){.readers = readers,
                                    .rules = rules,
                                    .count = count,
                                    .spans = spans,
                                    .span_count = (size_t)(end - spans),
                                    .kernels = decimal_kernels()};
}

static bool convert_field(const struct converter *converter, size_t place, char decimal_mark,
                          struct field field, double *value)
{
    const struct value_reader *reader = &converter->readers[place];
    struct field inside = field_inside(field);
    if (decimal_mark &&
        number_parse_short(inside.text, inside.length, (unsigned char)decimal_mark, value)) {
        *value = missing_has_value(converter->rules->missing, *value) ? NAN : *value;
        return true;
    }
    const struct dict_entry *known =
        dict_find_quickly(&reader->spellings, field.text, field.length);
    if (!known)
        return value_lookup(reader, converter->rules, field, value);
    *value = known->value;
    return true;
}

bool convert_fields(const struct converter *converter, const struct field *fields, double *values)
{
    for (const struct span *span = converter->spans;
         span < converter->spans + converter->span_count; span++)
        for (size_t i = 0; i < span->count; i++)
            if (!convert_field(converter, span->place + i, span->decimal_mark,
                               fields[span->field + i], &values[span->place + i]))
                return false;
    return true;
}

static ALWAYS_INLINE struct field field_before(const char *text, const uint32_t *end)
{
    uint32_t start = end[-1] + 1;
    return (struct field){text + start, *end - start};
}

/* For a field that the quick ways did not take. */
static bool convert_padded(const struct converter *converter, size_t place, char decimal_mark,
                           struct field field, double *value)
{
    for (; field.length && is_blank(*field.text); field.length--)
        field.text++;
    while (field.length && is_blank(field.text[field.length - 1]))
        field.length--;
    field.quoted = field.length && *field.text == '"';
    return convert_field(converter, place, decimal_mark, field, value);
}

/* Returns whether it took them all; the others are NaN. */
static bool convert_numbers(const struct converter *converter, struct field_series s, char mark)
{
    bool all = true;
    if (converter->kernels->convert && s.count >= MIN_SERIES)
        return converter->kernels->convert(&s, mark);
    for (; s.count; s.count--, s.ends += s.end_stride, s.values += s.value_stride) {
        struct field field = field_before(s.text, s.ends);
        if (!number_parse_short(field.text, field.length, (unsigned char)mark, s.values)) {
            *s.values = NAN;
            all = false;
        }
    }
    return all;
}

/* Along the rows of a wide span, and down the columns of a narrow one. */
static void convert_span(const struct converter *converter, struct span span,
                         struct plain_rows rows, double *values, bool *failed)
{
    const struct missing *missing = converter->rules->missing;
    bool along = span.count > rows.count;
    for (size_t line = 0; line < MIN(span.count, rows.count); line++) {
        size_t row = along ? line : 0, column = along ? 0 : line;
        struct field_series s = {.text = rows.text,
                                 .ends = rows.ends + row * rows.period + span.field + column,
                                 .values = values + row * converter->count + span.place + column,
                                 .count = MAX(span.count, rows.count),
                                 .end_stride = along ? 1 : rows.period,
                                 .value_stride = along ? 1 : converter->count};
        if (convert_numbers(converter, s, span.decimal_mark) && !missing->number_count)
            continue;
        for (size_t i = 0; i < s.count; i++, row += !along, column += along) {
            double *value = &s.values[i * s.value_stride];
            if (isnan(*value))
                failed[row] |=
                    !convert_padded(converter, span.place + column, span.decimal_mark,
                                    field_before(s.text, s.ends + i * s.end_stride), value);
            else if (missing_has_value(missing, *value))
                *value = NAN;
        }
    }
}

static void convert_labels(const struct converter *converter, struct span span,
                           struct plain_rows rows, double *values, bool *failed)
{
    const struct dict spellings = converter->readers[span.place].spellings;
    const uint32_t *end = rows.ends + span.field;
    size_t stride = converter->count;
    values += span.place;
    for (size_t row = 0; row < rows.count; row++, end += rows.period, values += stride) {
        struct field field = field_before(rows.text, end);
        const struct dict_entry *known = dict_find_quickly(&spellings, field.text, field.length);
        if (known)
            *values = known->value;
        else
            failed[row] |= !convert_padded(converter, span.place, span.decimal_mark, field, values);
    }
}

void convert_rows(const struct converter *converter, struct plain_rows rows, double *values,
                  bool *failed)
{
    for (const struct span *span = converter->spans;
         span < converter->spans + converter->span_count; span++)
        (span->numbers ? convert_span : convert_labels)(converter, *span, rows, values, failed);
}
