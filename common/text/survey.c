/* What a value reader learns from a sample of its column. */
#include "text/value.h"

#include "base/memory.h"
#include "text/number.h"

#include <math.h>

enum {
    NUMBERS_PER_TYPO = 9,  /* with more words than that, a column is one of words */
    CAPPED_PER_NUMBER = 3, /* with more limits than that, it is one of bands */
    MAX_LABELS_SEEN = 100,
};

static bool may_hold_words(const struct value_reader *reader)
{
    return reader->kind == VALUE_MIXED || reader->kind == VALUE_TARGET;
}

bool value_survey(struct value_reader *reader, const struct value_rules *rules, struct field field)
{
    struct amount amount;
    double value;
    if (reader->kind > VALUE_EXTENDED && !may_hold_words(reader))
        return false;
    if (reader->notation.shown && !may_hold_words(reader))
        return false;
    if (!field.length)
        return true;
    if (number_parse_quickly(field.text, field.length, &value) &&
        (reader->notation.shown || !memchr(field.text, '.', field.length))) {
        reader->sample_numbers++;
    } else if (missing_matches(rules->missing, field_inside(field), rules->comma)) {
        return true;
    } else if (field_amount(field, &amount)) {
        notation_survey(&reader->notation, &amount);
        ++*(amount.traits & AMOUNT_CAPPED ? &reader->sample_capped : &reader->sample_numbers);
    } else {
        reader->sample_words++;
    }
    return true;
}

/* An earlier file of the table has made labels of such amounts. */
static bool has_amounts_as_words(const struct labels *labels)
{
    struct amount amount;
    for (size_t id = 0; id < MIN(labels_count(labels), MAX_LABELS_SEEN); id++)
        if (isnan(labels_value(labels, id)) &&
            amount_parse(labels_text(labels, id), strlen(labels_text(labels, id)), &amount))
            return true;
    return false;
}

void value_end_survey(struct value_reader *reader, const struct value_rules *rules)
{
    size_t numbers = reader->sample_numbers, capped = reader->sample_capped;
    reader->has_words = reader->sample_words > 0;
    reader->takes_amounts = reader->kind <= VALUE_EXTENDED;
    if (may_hold_words(reader))
        reader->takes_amounts =
            numbers && numbers + capped >= NUMBERS_PER_TYPO * reader->sample_words &&
            capped <= CAPPED_PER_NUMBER * numbers && !has_amounts_as_words(reader->labels);
    if (!reader->takes_amounts)
        return;
    notation_decide(&reader->notation, (struct notation_hints){.table_mark = rules->decimal_mark,
                                                               .preset_mark = reader->decimal_mark,
                                                               .comma_table = !rules->comma});
    reader->decimal_mark = notation_grouped_mark(&reader->notation);
}
