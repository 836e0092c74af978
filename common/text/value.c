#include "text/value.h"

#include <ctype.h>
#include <math.h>

/* Unseen labels are remembered only so far, to keep a stream in constant memory. */
enum { MAX_UNSEEN = 10000 };

static bool takes_numbers(const struct value_reader *reader)
{
    return reader->kind <= VALUE_MIXED ||
           (reader->kind == VALUE_TARGET && labels_count(reader->labels) > MAX_CLASSES);
}

/* Such as "12e4567", which only overflows as a number. */
static bool is_hash(struct field field, double value)
{
    return isinf(value) &&
           (memchr(field.text, 'e', field.length) || memchr(field.text, 'E', field.length));
}

bool value_lookup(const struct value_reader *reader, const struct value_rules *rules,
                  struct field field, double *value)
{
    if (!field.length) {
        *value = NAN;
        return true;
    }
    if (takes_numbers(reader) && field_number(field, reader->comma_is_decimal, value) &&
        !(reader->kind == VALUE_MIXED && is_hash(field, *value))) {
        if (rules->missing->has_number && missing_matches(rules->missing, field, rules->comma))
            *value = NAN;
        return !isinf(*value) || reader->kind == VALUE_EXTENDED;
    }
    size_t known = dict_find(&reader->spellings, field.text, field.length);
    if (known != NOT_FOUND)
        *value = reader->spellings.entries[known].value;
    return known != NOT_FOUND;
}

static void track_comma(struct value_reader *reader, struct field field)
{
    field = field_inside(field);
    const char *comma = memchr(field.text, ',', field.length), *end = field.text + field.length;
    if (!comma)
        return;
    reader->comma_seen = true;
    reader->comma_is_decimal |= end - comma != 4 || !isdigit((unsigned char)comma[2]);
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
    if (!field_equals((struct field){old->text, (uint32_t)old->length, *old->text == '"'}, text))
        reader->respelled = labels_text(reader->labels, id);
}

static double read_label(struct value_reader *reader, const struct value_rules *rules,
                         struct field field)
{
    struct buffer buffer = {0};
    const char *text = field_text(field, &buffer);
    size_t id = reader->kind == VALUE_KNOWN ? labels_find(reader->labels, text, rules->comma)
                                            : labels_add(reader->labels, text, rules->comma);
    if (id != NOT_FOUND && !isnan(labels_value(reader->labels, id))) {
        compare_spelling(reader, id, text);
        if (reader->kind == VALUE_TARGET)
            track_comma(reader, field);
    }
    buffer_free(&buffer);
    if (reader->kind == VALUE_MIXED || reader->kind == VALUE_TARGET)
        return value_box(id);
    return id == NOT_FOUND ? VALUE_UNSEEN : (double)id;
}

const char *value_read(struct value_reader *reader, const struct value_rules *rules,
                       struct field field, double *value)
{
    if (value_lookup(reader, rules, field, value))
        return NULL;
    /* Where there can be no label, quotes cannot make one of NA. */
    if (missing_matches(rules->missing, reader->kind < VALUE_MIXED ? field_inside(field) : field,
                        rules->comma) ||
        (field_is_empty(field) && (rules->empty_quotes || reader->kind <= VALUE_MIXED))) {
        *value = NAN;
    } else if (takes_numbers(reader) && field_number(field, rules->comma, value) &&
               !(reader->kind == VALUE_MIXED && is_hash(field, *value))) {
        track_comma(reader, field);
        return isinf(*value) && reader->kind != VALUE_EXTENDED ? "is not a finite number" : NULL;
    } else if (reader->kind < VALUE_MIXED) {
        return "is not a number";
    } else {
        *value = read_label(reader, rules, field);
    }
    if (*value != VALUE_UNSEEN || reader->spellings.count < MAX_UNSEEN)
        dict_add(&reader->spellings, field.text, field.length, *value);
    return NULL;
}

void value_reader_free(struct value_reader *reader)
{
    dict_free(&reader->spellings);
    dict_free(&reader->numbers);
}
