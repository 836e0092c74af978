#include "text/labels.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/utf8.h"
#include "text/export.h"
#include "text/format.h"
#include "text/number.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

enum { MAX_LISTED = 12 };

static const char *const booleans[][2] = {
    {"0", "1"}, {"false", "true"}, {"False", "True"}, {"FALSE", "TRUE"}};

double labels_boolean(const char *text)
{
    for (size_t style = 1; style < COUNT(booleans); style++)
        for (int value = 0; value < 2; value++)
            if (!strcmp(text, booleans[style][value]))
                return value;
    return NAN;
}

bool labels_has_zeros(const char *text)
{
    return text[0] == '0' && isdigit((unsigned char)text[1]);
}

/* A whole number that is too long for a double keeps its own digits. */
static bool normalize_long_integer(struct buffer *out, const char *text, double value)
{
    const char *digits = text + strspn(text, "+-0");
    size_t length = strspn(digits, "0123456789");
    const char *rest = digits + length + (digits[length] == '.' || digits[length] == ',');
    if (fabs(value) < 0x1p53 || rest[strspn(rest, "0")])
        return false;
    if (value < 0)
        buffer_add_byte(out, '-');
    buffer_add(out, digits, length);
    return true;
}

static size_t find_value(const struct labels *labels, double value)
{
    for (size_t id = 0; id < labels_count(labels); id++)
        if (labels_value(labels, id) == value)
            return id;
    return NOT_FOUND;
}

/* Writes the label in its usual spelling, and returns its value. Text such as the hash "7e912",
 * which a double cannot tell from its neighbours, stays text. INF may be a word, so it keeps its
 * first spelling. */
static double normalize(const struct labels *labels, struct buffer *out, const char *text,
                        bool comma)
{
    double value;
    if (!number_parse(text, strlen(text), comma, &value))
        value = NAN;
    if (isnan(value)) {
        buffer_room(out, strlen(text) + 1);
        buffer_add_text(out, text);
    } else if (normalize_long_integer(out, text, value)) {
        return value;
    } else if (isfinite(value)) {
        format_exact(out, value + 0.0);
    } else {
        value = strpbrk(text, "eE") ? NAN : value;
        size_t first = isnan(value) ? NOT_FOUND : find_value(labels, value);
        buffer_add_text(out, first == NOT_FOUND ? text : labels_text(labels, first));
    }
    return value;
}

static size_t find_text(const struct dict *dict, const char *text)
{
    return dict_find(dict, text, strlen(text));
}

/* The only label that has this usual spelling. */
static size_t find_number(const struct labels *labels, const char *usual)
{
    size_t id = find_text(&labels->dict, usual), other = find_text(&labels->unusual, usual);
    if (other == NOT_FOUND)
        return id;
    double only = labels->unusual.entries[other].value;
    return id == NOT_FOUND && only >= 0 ? (size_t)only : NOT_FOUND;
}

/* A label in its usual spelling. */
struct usual {
    struct buffer text;
    double value;
};

/* Writes true or false in the way that the set already writes either of them. */
static void respell_boolean(const struct labels *labels, struct usual *usual, int value)
{
    for (int opposite = 0; opposite < 2; opposite++) {
        for (size_t style = 0; style < COUNT(booleans); style++) {
            if (find_number(labels, booleans[style][value ^ opposite]) != NOT_FOUND) {
                usual->text.length = 0;
                buffer_add_text(&usual->text, booleans[style][value]);
                usual->value = style == 0 ? (double)value : NAN;
                return;
            }
        }
    }
}

/* Returns the label's id, or NOT_FOUND, and fills in a zeroed `usual`. */
static size_t find(const struct labels *labels, const char *text, bool comma, struct usual *usual)
{
    usual->value = normalize(labels, &usual->text, text, comma);
    size_t id = find_text(&labels->dict, labels->verbatim ? text : buffer_text(&usual->text));
    if (id != NOT_FOUND || !labels->synonyms)
        return id;
    if (*text == '\'' && escape_looks_like_formula(text + 1))
        memmove(usual->text.data, usual->text.data + 1, --usual->text.length);
    double value = isnan(usual->value) ? labels_boolean(text) : usual->value;
    if (value == 0 || value == 1)
        respell_boolean(labels, usual, value == 1);
    bool fraction = fabs(fmod(value, 1)) > 0; /* 3.10 may be another version than 3.1 */
    return fraction ? NOT_FOUND : find_number(labels, buffer_text(&usual->text));
}

size_t labels_find(const struct labels *labels, const char *text, bool comma)
{
    struct usual usual = {0};
    size_t id = find(labels, text, comma, &usual);
    buffer_free(&usual.text);
    return id;
}

size_t labels_find_number(const struct labels *labels, double value)
{
    struct buffer normalized = {0};
    format_exact(&normalized, value + 0.0);
    size_t id = dict_find(&labels->dict, normalized.data, normalized.length);
    buffer_free(&normalized);
    return id;
}

size_t labels_add(struct labels *labels, const char *text, bool comma)
{
    struct usual usual = {0};
    size_t id = NOT_FOUND, count = labels_count(labels);
    if (labels->synonyms)
        id = find(labels, text, comma, &usual);
    else
        usual.value = normalize(labels, &usual.text, text, comma);
    const char *spelled = buffer_text(&usual.text);
    bool unusual = labels->verbatim && !isnan(usual.value) && isnan(labels_boolean(text)) &&
                   strcmp(text, spelled) != 0;
    if (id == NOT_FOUND)
        id = dict_intern(&labels->dict, unusual ? text : spelled,
                         unusual ? strlen(text) : usual.text.length, usual.value);
    if (unusual && id == count)
        dict_index(&labels->unusual, spelled, id);
    buffer_free(&usual.text);
    return id;
}

size_t labels_add_number(struct labels *labels, double value)
{
    struct buffer usual = {0};
    format_exact(&usual, value + 0.0);
    size_t id = dict_intern(&labels->dict, usual.data, usual.length, value);
    buffer_free(&usual);
    return id;
}

/* Its key is the hash and a line end, which no token ends with. */
size_t labels_find_hash(const struct labels *labels, uint32_t hash)
{
    char key[sizeof hash + 1] = {[sizeof hash] = '\n'};
    return dict_find(&labels->dict, memcpy(key, &hash, sizeof hash), sizeof key);
}

size_t labels_add_hash(struct labels *labels, uint32_t hash)
{
    char key[sizeof hash + 1] = {[sizeof hash] = '\n'};
    return dict_intern(&labels->dict, memcpy(key, &hash, sizeof hash), sizeof key, hash);
}

struct sortable {
    const char *text;
    double value; /* 0 throughout, to sort by bytes */
    size_t id;
};

static int compare(const void *first, const void *second)
{
    const struct sortable *a = first, *b = second;
    if (a->value != b->value)
        return a->value < b->value ? -1 : 1;
    return a->value < 0 ? strcmp(b->text, a->text) : strcmp(a->text, b->text);
}

void labels_sort(const struct labels *labels, size_t *ids, size_t count)
{
    struct sortable *items = allocate(count, sizeof *items);
    bool numbers = true;
    for (size_t i = 0; i < count; i++)
        numbers &= !isnan(labels_value(labels, ids[i]));
    for (size_t i = 0; i < count; i++)
        items[i] = (struct sortable){labels_text(labels, ids[i]),
                                     numbers ? labels_value(labels, ids[i]) : 0, ids[i]};
    qsort(items, count, sizeof *items, compare);
    for (size_t i = 0; i < count; i++)
        ids[i] = items[i].id;
    free(items);
}

size_t *labels_sorted(const struct labels *labels, const bool *chosen, size_t *count)
{
    size_t *ids = allocate(labels_count(labels), sizeof *ids);
    *count = 0;
    for (size_t id = 0; id < labels_count(labels); id++)
        if (!chosen || chosen[id])
            ids[(*count)++] = id;
    labels_sort(labels, ids, *count);
    return ids;
}

/* Replaces the buffer's contents by the label in lower case, without a final period, and with ASCII
 * for no-break spaces and full-width characters. */
static void write_plainly(struct buffer *out, const char *text)
{
    const char *end = text + strlen(text);
    out->length = 0;
    for (end -= end > text && end[-1] == '.'; text < end;) {
        struct character c = utf8_decode(text, end);
        uint32_t code = c.code >= 0xff01 && c.code <= 0xff5e ? c.code - 0xfee0 : c.code;
        if (c.valid && (code < 0x80 || code == 0xa0))
            buffer_add_byte(out, (char)(code == 0xa0 ? ' ' : tolower((int)code)));
        else
            buffer_add(out, text, c.length);
        text += c.length;
    }
}

void labels_warn_alike(const struct labels *labels, const size_t *ids, size_t count)
{
    struct dict seen = {0};
    struct buffer bare = {0};
    for (size_t i = 0; i < count; i++) {
        size_t id = ids ? ids[i] : i;
        const char *text = labels_text(labels, id);
        if (!isnan(labels_value(labels, id)))
            continue;
        write_plainly(&bare, text);
        size_t twin = dict_find(&seen, bare.data, bare.length);
        if (twin < seen.count) {
            warning("\"%.80s\" and \"%.80s\" differ only in letter case or a final period, or in "
                    "the form of a space or a letter, but count as two labels",
                    labels_text(labels, (size_t)seen.entries[twin].value), text);
            break;
        }
        dict_add(&seen, bare.data, bare.length, (double)id);
    }
    buffer_free(&bare);
    dict_free(&seen);
}

char *labels_list(const struct labels *labels, const size_t *ids, size_t count)
{
    struct buffer list = {0};
    for (size_t i = 0; i < MIN(count, MAX_LISTED); i++)
        buffer_add_item(&list, labels_text(labels, ids[i]));
    if (count > MAX_LISTED)
        buffer_add_item(&list, "...");
    return buffer_text(&list);
}

void labels_free(struct labels *labels)
{
    dict_free(&labels->dict);
    dict_free(&labels->unusual);
}
