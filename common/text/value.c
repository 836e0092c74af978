#include "text/value.h"

#include "base/memory.h"
#include "text/number.h"
#include "text/survey.h"

#include <math.h>

/* Unseen labels are remembered only so far, to keep a stream in constant memory. */
enum { MAX_UNSEEN = 10000 };

/* Whether it is an amount that can only be a label as it is written: "$5" or "<5". */
static bool is_marked(const struct amount *amount)
{
    return *amount->unit || amount->traits & AMOUNT_CAPPED;
}

static bool takes_numbers(const struct value_reader *reader)
{
    return reader->kind < VALUE_MIXED ||
           (reader->kind == VALUE_MIXED && !reader->labels->verbatim) ||
           (reader->kind == VALUE_TARGET && labels_count(reader->labels) > MAX_CLASSES);
}

/* A column that may hold words, and of which the sample showed nothing. */
static bool awaits_survey(const struct value_reader *reader)
{
    return value_may_hold_words(reader) && !reader->sample_numbers && !reader->sample_capped &&
           !reader->sample_words;
}

char value_plain_mark(const struct value_reader *reader)
{
    if (reader->kind > VALUE_MIXED || !takes_numbers(reader) || reader->notation.doubtful ||
        awaits_survey(reader))
        return 0;
    if (reader->awaits_mark)
        return '\n';
    return (char)(reader->takes_amounts ? reader->notation.mark : '.');
}

/* A number that the column's notation has no say in. Among words it is read as a label would be. */
static bool parse_plain(const struct value_reader *reader, const struct value_rules *rules,
                        struct field field, double *value)
{
    if (!reader->takes_amounts)
        return field_number(field, rules->comma, value);
    if (reader->notation.mark == '.' && !reader->notation.doubtful && !reader->awaits_mark)
        return field_number(field, false, value);
    if (!field_number(field, true, value))
        return false;
    bool comma_is_known = reader->notation.mark == ',' && !reader->notation.doubtful;
    return isinf(*value) || (!memchr(field.text, '.', field.length) &&
                             (comma_is_known || !memchr(field.text, ',', field.length)));
}

/* INF may be a word. A double cannot tell the hash "12e4567", or among words a code of 19 digits,
 * from its like. */
static bool is_code(const struct value_reader *reader, double value)
{
    return reader->kind == VALUE_MIXED && fabs(value) >= 0x1p53 &&
           (isinf(value) || reader->has_words);
}

bool value_lookup(const struct value_reader *reader, const struct value_rules *rules,
                  struct field field, double *value)
{
    if (!field.length) {
        *value = NAN;
        return true;
    }
    bool numeric = takes_numbers(reader) && !awaits_survey(reader);
    if (numeric && parse_plain(reader, rules, field, value) && !is_code(reader, *value)) {
        *value = missing_has_value(rules->missing, *value) ? NAN : *value;
        return !(fabs(*value) >= 0x1p53) || reader->kind == VALUE_EXTENDED ||
               (reader->has_long_numbers && isfinite(*value));
    }
    size_t known = dict_find(&reader->spellings, field.text, field.length);
    if (known != NOT_FOUND) {
        *value = reader->spellings.entries[known].value;
        return true;
    }
    struct amount amount;
    struct field inside = field_inside(field);
    if (reader->durations && amount_parse_duration(inside.text, inside.length, value))
        return true;
    if (!numeric || !reader->takes_amounts || !survey_read_amount(reader, field, &amount) ||
        !notation_knows(&reader->notation, &amount))
        return false;
    *value = notation_value(&reader->notation, &amount);
    return !is_code(reader, *value) && !missing_matches(rules->missing, inside, rules->comma);
}

static void compare_spelling(struct value_reader *reader, size_t id, const char *text)
{
    size_t first = dict_find(&reader->numbers, (const char *)&id, sizeof id);
    if (first == NOT_FOUND) {
        dict_add(&reader->numbers, (const char *)&id, sizeof id, (double)reader->spellings.count);
        return;
    }
    const struct dict_entry *old =
        &reader->spellings.entries[(size_t)reader->numbers.entries[first].value];
    bool quoted = *old->text == '"' || *old->text == '\'';
    if (!field_same((struct field){old->text, (uint32_t)old->length, quoted}, field_of(text)))
        reader->respelled = labels_text(reader->labels, id);
}

/* A label may also be one that a target's amount has become. */
static size_t find_known(const struct labels *labels, const struct value_rules *rules,
                         const char *text)
{
    struct amount amount;
    size_t id = labels_find(labels, text, rules->comma);
    if (id != NOT_FOUND || (labels->verbatim && labels->synonyms) ||
        !amount_parse(text, strlen(text), &amount) || is_marked(&amount))
        return id;
    return labels_find_number(labels, fabs(amount.with_point) > fabs(amount.with_comma)
                                          ? amount.with_point
                                          : amount.with_comma);
}

/* `value` is what a target's field stands for, or NaN. Only a unit or a cap is kept as written. */
static size_t add_label(struct labels *labels, const struct value_rules *rules, const char *text,
                        double value)
{
    struct amount amount;
    double plain;
    if (isnan(value) ||
        (number_parse(text, strlen(text), rules->comma, &plain) && plain == value) ||
        !amount_parse(text, strlen(text), &amount))
        return labels_add(labels, text, rules->comma);
    return is_marked(&amount) ? dict_intern(&labels->dict, text, strlen(text), value)
                              : labels_add_number(labels, value);
}

static size_t find_in_any_case(struct value_reader *reader, const char *text)
{
    while (reader->known.count < labels_count(reader->labels))
        names_add(&reader->known, labels_text(reader->labels, reader->known.count));
    size_t id = names_find(&reader->known, text);
    if (id >= AMBIGUOUS)
        return NOT_FOUND;
    if (!reader->noted_case)
        reader->note = "counts as the known label that differs from it only in letter case";
    reader->noted_case = true;
    return id;
}

static void note_booleans(struct value_reader *reader)
{
    if (!reader->noted_booleans)
        reader->note = "is written in another way elsewhere; true and false, in any letter case, "
                       "count as 1 and 0";
    reader->noted_booleans = true;
}

static double read_boolean(struct value_reader *reader, struct field field)
{
    struct buffer text = {0};
    double value = labels_boolean(field_text(field, &text));
    if (!isnan(value))
        note_booleans(reader);
    buffer_free(&text);
    return value;
}

static double read_label(struct value_reader *reader, const struct value_rules *rules,
                         struct field field, double number)
{
    struct buffer buffer = {0};
    const char *text = field_text(field, &buffer);
    survey_late_label(reader, rules, field);
    size_t id = reader->kind == VALUE_KNOWN ? find_known(reader->labels, rules, text)
                                            : add_label(reader->labels, rules, text, number);
    if (id == NOT_FOUND && reader->any_case)
        id = find_in_any_case(reader, text);
    if (id != NOT_FOUND && !isnan(labels_value(reader->labels, id)))
        compare_spelling(reader, id, text);
    const char *label = id == NOT_FOUND ? text : labels_text(reader->labels, id);
    bool differs = strcmp(text, label) != 0;
    reader->labels->respelled |= differs;
    if (differs && !(isnan(labels_boolean(text)) && isnan(labels_boolean(label))))
        note_booleans(reader);
    buffer_free(&buffer);
    if (value_may_hold_words(reader))
        return value_box(id);
    return id == NOT_FOUND ? VALUE_UNSEEN : (double)id;
}

/* Sets NaN if the field is no number, or has a foreign unit. */
static const char *read_number(struct value_reader *reader, const struct value_rules *rules,
                               struct field field, double *value)
{
    struct amount amount;
    const char *error = NULL;
    if (parse_plain(reader, rules, field, value))
        return NULL;
    *value = NAN;
    if (reader->takes_amounts && survey_read_amount(reader, field, &amount)) {
        struct notation before = reader->notation;
        error = notation_learn(&reader->notation, &amount, &reader->warning);
        reader->revised |=
            reader->notation.mark != before.mark || reader->notation.doubtful != before.doubtful;
        reader->decimal_mark = notation_grouped_mark(&reader->notation);
        if (reader->learned_unit)
            memcpy(reader->learned_unit, reader->notation.unit, UNIT_SIZE);
        if (reader->unit_warnings)
            *reader->unit_warnings += reader->notation.other_units != before.other_units;
        *value = notation_value(&reader->notation, &amount);
    }
    return error;
}

/* A quoted NA is no word: among numbers it will count as missing. */
static void count_word(struct value_reader *reader, const struct value_rules *rules,
                       struct field field)
{
    if (reader->has_words || missing_matches(rules->missing, field_inside(field), rules->comma))
        return;
    reader->has_words = true;
    reader->revised |= reader->has_long_numbers;
    if (reader->has_long_numbers && reader->kind == VALUE_MIXED)
        reader->warning =
            "is a word among long numbers, which have lost their digits after the 15th; "
            "if they are codes, give --categorical";
}

static bool is_missing(const struct value_reader *reader, const struct value_rules *rules,
                       struct field field)
{
    if (reader->literal && !field_same(field, field_of("?")) && !field_is_empty(field) &&
        (reader->kind != VALUE_KNOWN ||
         dict_find(&reader->labels->dict, field.text, field.length) != NOT_FOUND))
        return false;

    /* Where there can be no label, quotes cannot make one of NA. */
    return missing_matches(rules->missing, reader->kind < VALUE_MIXED ? field_inside(field) : field,
                           rules->comma) ||
           (field_is_empty(field) && (rules->empty_quotes || reader->kind <= VALUE_MIXED));
}

static const char *remember(struct value_reader *reader, struct field field, double value)
{
    if (value != VALUE_UNSEEN || reader->spellings.count < MAX_UNSEEN)
        dict_add(&reader->spellings, field.text, field.length, value);
    return NULL;
}

const char *value_read(struct value_reader *reader, const struct value_rules *rules,
                       struct field field, double *value)
{
    reader->warning = reader->note = NULL;
    if (value_lookup(reader, rules, field, value))
        return NULL;
    if (is_missing(reader, rules, field))
        return remember(reader, field, *value = NAN);
    if (reader->kind == VALUE_LABEL || reader->kind == VALUE_KNOWN)
        return remember(reader, field, *value = read_label(reader, rules, field, NAN));
    if (reader->booleans && !isnan(*value = read_boolean(reader, field)))
        return remember(reader, field, *value);
    if (awaits_survey(reader)) {
        survey_field(reader, rules, field);
        survey_end(reader, rules);
    }
    if (reader->awaits_mark)
        survey_first_mark(reader, field);
    const char *error = read_number(reader, rules, field, value);
    if (error)
        return error;
    if (!isnan(*value) && takes_numbers(reader) && !is_code(reader, *value)) {
        reader->has_long_numbers |= fabs(*value) >= 0x1p53;
        return isinf(*value) && reader->kind != VALUE_EXTENDED ? "is not a finite number" : NULL;
    }
    if (reader->kind < VALUE_MIXED)
        return survey_read_amount(reader, field, &(struct amount){0}) ? NULL : "is not a number";
    if (isnan(*value))
        count_word(reader, rules, field);
    *value = read_label(reader, rules, field, reader->kind == VALUE_TARGET ? *value : NAN);
    return remember(reader, field, *value);
}

void value_reader_free(struct value_reader *reader)
{
    dict_free(&reader->spellings);
    dict_free(&reader->numbers);
    names_free(&reader->known);
    labels_free(&reader->sample_labels);
}
