#include "text/survey.h"

#include "base/memory.h"
#include "text/number.h"

#include <math.h>

enum {
    NUMBERS_PER_TYPO = 9,  /* with more words than that, a column is one of words */
    CAPPED_PER_NUMBER = 3, /* with more limits than that, it is one of bands */
    MAX_LABELS_SEEN = 100,
    MIN_WHOLE_NUMBERS = 50, /* that can show a later mark to be one of thousands */
};

bool survey_read_amount(const struct value_reader *reader, struct field field,
                        struct amount *amount)
{
    struct field inside = field_inside(field);
    if (reader->factors && amount_parse(inside.text, inside.length, amount) &&
        amount_apply_factor(amount))
        return true;
    return reader->notation.unit_is_worded ? amount_parse(inside.text, inside.length, amount)
                                           : field_amount(field, amount);
}

/* Looks for words and for zeros in front, which make the spelling of a number matter. */
static void survey_label(struct value_reader *reader, const struct value_rules *rules,
                         struct field field)
{
    struct buffer text = {0};
    double value;
    if (!field_number(field, rules->comma, &value)) {
        reader->sample_words += !missing_matches(rules->missing, field_inside(field), rules->comma);
    } else if (reader->labels->synonyms) {
        reader->sample_labels.verbatim = true;
        labels_add(&reader->sample_labels, field_text(field, &text), rules->comma);
    }
    buffer_free(&text);
}

bool survey_field(struct value_reader *reader, const struct value_rules *rules, struct field field)
{
    struct amount amount;
    double value;
    if (reader->kind == VALUE_LABEL || reader->kind == VALUE_TARGET)
        reader->sample_zeros |=
            labels_has_zeros(field_inside(field).text) && field_number(field, rules->comma, &value);
    if (reader->kind == VALUE_LABEL) {
        survey_label(reader, rules, field);
        return true;
    }
    if (!value_may_hold_words(reader) && (reader->kind > VALUE_EXTENDED || reader->notation.shown))
        return false;
    if (!field.length)
        return true;
    if (number_parse_quickly(field.text, field.length, &value) &&
        (reader->notation.shown || !memchr(field.text, '.', field.length))) {
        notation_survey(&reader->notation,
                        &(struct amount){.with_point = value, .with_comma = value});
        reader->sample_numbers++;
    } else if (missing_matches(rules->missing, field_inside(field), rules->comma)) {
        return true;
    } else if (survey_read_amount(reader, field, &amount)) {
        notation_survey(&reader->notation, &amount);
        ++*(amount.traits & AMOUNT_CAPPED ? &reader->sample_capped : &reader->sample_numbers);
    } else {
        reader->sample_words++;
    }
    return true;
}

bool survey_wants_rows(const struct value_reader *reader, const struct value_rules *rules)
{
    return reader->notation.sample_traits & AMOUNT_UNCLEAR && !reader->notation.shown &&
           !rules->decimal_mark && !reader->decimal_mark && !reader->has_decimals &&
           !reader->old_rules;
}

/* An earlier file of the table has made labels of such amounts. */
static bool has_amounts_as_words(const struct labels *labels)
{
    struct amount amount;
    for (size_t id = 0; id < MIN(labels_count(labels), MAX_LABELS_SEEN); id++)
        if (isnan(labels_value(labels, id)) &&
            field_amount(field_of(labels_text(labels, id)), &amount))
            return true;
    return false;
}

/* Makes the column's labels verbatim. Two spellings of one number in the sample are added now, or
 * the second would count as a synonym of the first. */
static void keep_spellings(struct value_reader *reader, const struct value_rules *rules)
{
    struct labels *labels = reader->labels, *seen = &reader->sample_labels;
    bool synonyms = labels->synonyms;
    labels->verbatim |= synonyms || !labels_count(labels);
    labels->synonyms = false;
    for (size_t id = 0; id < labels_count(seen); id++)
        for (size_t other = 0; other < labels_count(seen); other++)
            if (other != id && labels_value(seen, other) == labels_value(seen, id))
                labels_add(labels, labels_text(seen, id), rules->comma);
    labels->synonyms = synonyms;
}

void survey_end(struct value_reader *reader, const struct value_rules *rules)
{
    size_t numbers = reader->sample_numbers, capped = reader->sample_capped;
    reader->has_words = reader->sample_words > 0;
    reader->takes_amounts = reader->kind <= VALUE_EXTENDED;
    if (value_may_hold_words(reader))
        reader->takes_amounts =
            numbers && numbers + capped >= NUMBERS_PER_TYPO * reader->sample_words &&
            capped <= CAPPED_PER_NUMBER * numbers && !has_amounts_as_words(reader->labels);
    if (reader->sample_zeros ||
        (reader->has_words && (!reader->takes_amounts || reader->kind == VALUE_TARGET)))
        keep_spellings(reader, rules);
    if (!reader->takes_amounts)
        return;
    notation_decide(&reader->notation, (struct notation_hints){.table_mark = rules->decimal_mark,
                                                               .preset_mark = reader->decimal_mark,
                                                               .comma_table = !rules->comma,
                                                               .has_decimals = reader->has_decimals,
                                                               .old_rules = reader->old_rules});
    reader->awaits_mark = numbers >= MIN_WHOLE_NUMBERS && notation_is_open(&reader->notation);
    reader->decimal_mark = notation_grouped_mark(&reader->notation);
}

void survey_first_mark(struct value_reader *reader, struct field field)
{
    struct amount amount;
    if (!memchr(field.text, '.', field.length) && !memchr(field.text, ',', field.length))
        return;
    reader->awaits_mark = false;
    if (!survey_read_amount(reader, field, &amount))
        return;
    notation_survey(&reader->notation, &amount);
    notation_decide(&reader->notation, reader->notation.hints);
}

void survey_late_label(struct value_reader *reader, const struct value_rules *rules,
                       struct field field)
{
    double value;
    if (reader->labels->verbatim || reader->labels->respelled ||
        (reader->kind != VALUE_LABEL && reader->kind != VALUE_TARGET))
        return;
    if (field_number(field, rules->comma, &value))
        reader->labels->verbatim = labels_has_zeros(field_inside(field).text);
    else
        reader->labels->verbatim = reader->kind == VALUE_LABEL || reader->has_words;
}
