#include "eval/ids.h"

enum { MAX_DATE_BYTES = 64 };

/* The text of a field has no tabs, so they can stand for the commas within a part. */
#define INNER_COMMA '\t'

static void replace_all(char *text, char old, char by)
{
    while ((text = strchr(text, old)))
        *text = by;
}

bool ids_number(struct field text, double *value)
{
    return field_number(text, false, value) && fabs(*value) < 0x1p53;
}

double ids_instant(struct field text, enum date_order order)
{
    char copy[MAX_DATE_BYTES] = "";
    struct date date;
    if (text.length >= sizeof copy || ids_number(text, &(double){0}))
        return NAN;
    replace_all(memcpy(copy, text.text, text.length), INNER_COMMA, ',');
    if (!date_parse(copy, (struct list){0}, &date) || date.clock || date.zone)
        return NAN;
    double instant = date_seconds(&date, order);
    return instant == floor(instant) ? instant : NAN;
}

/* nn-predict writes NA for an empty field that it copies. */
static struct field part_of(const struct source *source, size_t part)
{
    struct table *table = source->table;
    size_t column = source->id[part];
    if (column == NOT_FOUND)
        return field_of("");
    if (column == ID_ROW_NAME)
        return table_fields(table)[-1];
    struct field field = source->inputs->id_parts > 1 ? table_fields(table)[column]
                                                      : table_field_or_none(table, column);
    if (field_inside(field).length)
        return field;
    if (source->inputs->config->id)
        table_die(table, column, "the id is missing");
    return source->inputs->id_parts > 1 ? field_of("NA") : field;
}

/* NaN also for a date that is another day in the other order. */
static double sure_instant(struct field text)
{
    double month_first = ids_instant(text, DATE_MDY), day_first = ids_instant(text, DATE_DMY);
    if (isnan(month_first))
        return day_first;
    return isnan(day_first) || day_first == month_first ? month_first : NAN;
}

static bool mean_the_same(struct field a, struct field b)
{
    double x, y;
    return field_same(a, b) || (ids_number(a, &x) && ids_number(b, &y) && x == y) ||
           sure_instant(a) == sure_instant(b);
}

/* A part that either file lacks cannot differ. */
size_t ids_compare(const struct source *a, const struct source *b, size_t part)
{
    for (; part < a->inputs->id_parts; part++)
        if (a->id[part] != NOT_FOUND && b->id[part] != NOT_FOUND &&
            !mean_the_same(field_inside(part_of(a, part)), field_inside(part_of(b, part))))
            return part;
    return NOT_FOUND;
}

struct field ids_text(const struct source *source, struct buffer *room)
{
    if (source->inputs->id_parts == 1) {
        struct field id = part_of(source, 0);
        return id.quoted ? field_of(field_text(id, room)) : id;
    }
    room->length = 0;
    for (size_t part = 0; part < source->inputs->id_parts; part++) {
        char *text = field_text(part_of(source, part), &source->inputs->id_part);
        replace_all(text, ',', INNER_COMMA);
        buffer_add_text(room, part ? "," : "");
        buffer_add_text(room, text);
    }
    return field_of(buffer_text(room));
}

size_t ids_prefix(const char *id, size_t parts)
{
    size_t length = 0;
    while (id[length] && (id[length] != ',' || --parts))
        length++;
    return length;
}

static bool respell_part(struct field part, enum date_order order, struct buffer *out)
{
    char date[DATE_TEXT_SIZE];
    double number, instant = ids_instant(part, order);
    if (ids_number(part, &number))
        format_exact(out, number + 0.0);
    else if (!isnan(instant))
        buffer_add_text(out, date_format(instant, date));
    else
        buffer_add(out, part.text, part.length);
    return !isnan(instant) || isnan(ids_instant(part, DATE_ORDER_UNKNOWN));
}

bool ids_respell(const char *id, size_t parts, enum date_order order, struct buffer *out)
{
    for (bool fits = true;; id++) {
        struct field part = {id, (uint32_t)(parts > 1 ? ids_prefix(id, 1) : strlen(id))};
        fits &= respell_part(part, order, out);
        id += part.length;
        if (!*id)
            return fits;
        buffer_add_byte(out, ',');
    }
}
