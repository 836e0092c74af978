#include "text/field.h"

#include "text/number.h"

#include <ctype.h>
#include <string.h>

char *field_text(struct field field, struct buffer *out)
{
    struct field inside = field_inside(field);
    char *to = (out->length = 0, buffer_room(out, inside.length));
    for (const char *c = inside.text, *end = c + inside.length; c < end; c++) {
        bool escape = field.escaped && *c == '\\';
        c += escape ||
             (field.quoted && !field.escaped && (*c == '"' || (c[0] == '\r' && c[1] == '\n')));
        bool blank = *c == '\t' || is_line_end(*c) || (escape && strchr("tnr", *c));
        *to++ = (char)(blank ? ' ' : *c);
    }
    out->length = (size_t)(to - out->data);
    return buffer_text(out);
}

bool field_number(struct field field, bool comma, double *value)
{
    struct field inside = field_trimmed(field_inside(field));
    return number_parse(inside.text, inside.length, comma, value);
}

bool field_amount(struct field field, struct amount *amount)
{
    struct field inside = field_inside(field);
    return inside.length && !isalpha((unsigned char)*inside.text) &&
           amount_parse(inside.text, inside.length, amount) && !(amount->traits & AMOUNT_WORDED);
}

bool field_looks_numeric(struct field field)
{
    struct amount amount;
    double value;
    if (!field.length || (isalpha((unsigned char)*field.text) && (*field.text | ' ') != 'i'))
        return false;
    return number_parse_quickly(field.text, field.length, &value) ||
           field_number(field, false, &value) ||
           (field_amount(field, &amount) && !(amount.traits & AMOUNT_CAPPED));
}

bool field_is_empty(struct field field)
{
    return field_inside(field).length == 0;
}

bool field_same(struct field a, struct field b)
{
    a = field_inside(a);
    b = field_inside(b);
    return a.length == b.length && !memcmp(a.text, b.text, a.length);
}

bool field_remember(struct dict *seen, struct field field)
{
    size_t count = seen->count;
    field = field_inside(field);
    return dict_intern(seen, field.text, field.length, 0) == count;
}
