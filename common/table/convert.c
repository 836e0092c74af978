#include "table/convert.h"

#include "base/memory.h"
#include "text/field.h"
#include "text/number.h"

#include <math.h>

enum { MIN_SERIES = 8 }; /* of fields, to be worth the vectors */

void convert_prepare(struct scan_plan *plan)
{
    struct field_span *spans = resize(plan->spans, plan->count, sizeof *spans), *end = spans;
    for (size_t i = 0; i < plan->count; i++) {
        const struct value_reader *reader = &plan->readers[i];
        struct field_span next = {.field = (uint32_t)reader->field,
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
    plan->spans = spans;
    plan->span_count = (size_t)(end - spans);
    plan->kernels = decimal_kernels();
}

static bool look_up_field(const struct scan_plan *plan, size_t place, char decimal_mark,
                          struct field field, double *value)
{
    const struct value_reader *reader = &plan->readers[place];
    struct field inside = field_inside(field);
    if (decimal_mark &&
        number_parse_short(inside.text, inside.length, (unsigned char)decimal_mark, value)) {
        *value = missing_has_value(plan->rules.missing, *value) ? NAN : *value;
        return true;
    }
    const struct dict_entry *known =
        dict_find_quickly(&reader->spellings, field.text, field.length);
    if (!known)
        return value_lookup(reader, &plan->rules, field, value);
    *value = known->value;
    return true;
}

bool convert_fields(const struct scan_plan *plan, const struct field *fields, double *values)
{
    for (const struct field_span *span = plan->spans; span < plan->spans + plan->span_count; span++)
        for (size_t i = 0; i < span->count; i++)
            if (!look_up_field(plan, span->place + i, span->decimal_mark, fields[span->field + i],
                               &values[span->place + i]))
                return false;
    return true;
}

static ALWAYS_INLINE struct field field_before(const char *text, const uint32_t *end)
{
    uint32_t start = end[-1] + 1;
    return (struct field){text + start, *end - start};
}

/* For a field that the quick ways did not take. */
static bool convert_padded(const struct scan_plan *plan, size_t place, char decimal_mark,
                           struct field field, double *value)
{
    field = field_trimmed(field);
    field.quoted = field.length && *field.text == '"';
    return look_up_field(plan, place, decimal_mark, field, value);
}

/* Returns whether it took them all; the others are NaN. */
static bool convert_series(const struct scan_plan *plan, struct field_series s, char mark)
{
    bool all = true;
    if (plan->kernels->convert && s.count >= MIN_SERIES)
        return plan->kernels->convert(&s, mark);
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
static void convert_number_span(const struct scan_plan *plan, struct field_span span,
                                struct plain_rows rows, double *values, bool *failed)
{
    const struct missing *missing = plan->rules.missing;
    bool along = span.count > rows.count;
    for (size_t line = 0; line < MIN(span.count, rows.count); line++) {
        size_t row = along ? line : 0, column = along ? 0 : line;
        struct field_series s = {.text = rows.text,
                                 .ends = rows.ends + row * rows.period + span.field + column,
                                 .values = values + row * plan->count + span.place + column,
                                 .count = MAX(span.count, rows.count),
                                 .end_stride = along ? 1 : rows.period,
                                 .value_stride = along ? 1 : plan->count};
        if (convert_series(plan, s, span.decimal_mark) && !missing->number_count)
            continue;
        for (size_t i = 0; i < s.count; i++, row += !along, column += along) {
            double *value = &s.values[i * s.value_stride];
            if (isnan(*value))
                failed[row] |=
                    !convert_padded(plan, span.place + column, span.decimal_mark,
                                    field_before(s.text, s.ends + i * s.end_stride), value);
            else if (missing_has_value(missing, *value))
                *value = NAN;
        }
    }
}

/* Converts the rows from `row` on for as long as their labels are known, and returns the first
 * one that is left. */
static size_t convert_known(const struct scan_plan *plan, struct field_span span,
                            struct plain_rows rows, double *values, size_t row)
{
    const struct dict spellings = plan->readers[span.place].spellings;
    const uint32_t *end = rows.ends + row * rows.period + span.field;
    size_t stride = plan->count;
    for (values += row * stride; row < rows.count; row++, end += rows.period, values += stride) {
        struct field field = field_before(rows.text, end);
        const struct dict_entry *known = dict_find_quickly(&spellings, field.text, field.length);
        if (known)
            *values = known->value;
        else if (!convert_padded(plan, span.place, span.decimal_mark, field, values))
            break;
    }
    return row;
}

static void convert_labels(const struct scan_plan *plan, struct field_span span,
                           struct plain_rows rows, double *values, bool *failed)
{
    const uint32_t *ends = rows.ends + span.field;
    values += span.place;
    for (size_t row = 0; (row = convert_known(plan, span, rows, values, row)) < rows.count; row++) {
        struct field field = field_before(rows.text, ends + row * rows.period);
        bool may_repeat = !failed[row] && plan->readers[span.place].kind == VALUE_LABEL;
        failed[row] = true;
        while (may_repeat && row + 1 < rows.count && !failed[row + 1] &&
               field_same(field_before(rows.text, ends + (row + 1) * rows.period), field))
            values[++row * plan->count] = CONVERT_REPEATED;
    }
}

void convert_rows(const struct scan_plan *plan, struct plain_rows rows, double *values,
                  bool *failed)
{
    for (const struct field_span *span = plan->spans; span < plan->spans + plan->span_count; span++)
        (span->numbers ? convert_number_span : convert_labels)(plan, *span, rows, values, failed);
}
