#include "text/escape.h"

#include "base/utf8.h"
#include "text/missing.h"
#include "text/number.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { MAX_EXACT_DIGITS = 15, CODE_BYTES = 16, LOW_SURROGATES = 0xdc00 };

static const char digits[] = "0123456789";

bool escape_looks_missing(const char *text)
{
    size_t length = strlen(text);
    for (const char *word = DEFAULT_MISSING ","; *word; word = strchr(word, ',') + 1)
        if (length == strcspn(word, ",") && !strncasecmp(word, text, length))
            return true;
    return length == 0;
}

bool escape_looks_special(const char *text)
{
    bool dashes = !strncmp(text, "--", 2) && !text[strspn(text, "-")];
    return *text == '#' || dashes || escape_looks_missing(text) ||
           (*text == '[' && text[strlen(text) - 1] == ']') || !strncmp(text, "\xef\xbb\xbf", 3);
}

bool escape_is_plain_number(const char *text)
{
    text += *text == '-';
    size_t whole = strspn(text, digits);
    if (!whole || (whole > 1 && *text == '0') || (whole > MAX_EXACT_DIGITS && !text[whole]))
        return false;
    text += whole;
    if (*text == '.' && strspn(text + 1, digits))
        text += 1 + strspn(text + 1, digits);
    if (*text != 'e' && *text != 'E')
        return !*text;
    text += 1 + (text[1] == '+' || text[1] == '-');
    return *text && !text[strspn(text, digits)];
}

void escape_quoted(struct buffer *out, const char *prefix, const char *text)
{
    buffer_add_byte(out, '"');
    buffer_add_text(out, prefix);
    for (; *text; text++) {
        if (*text == '"')
            buffer_add_byte(out, '"');
        buffer_add_byte(out, (char)(strchr("\t\r\n", *text) ? ' ' : *text));
    }
    buffer_add_byte(out, '"');
}

/* A number with its sign is none, and neither is a sign alone. */
static bool is_formula(const char *text)
{
    double value;
    text += strspn(text, " ");
    if (!*text || !strchr("=+-@", *text) || !text[1])
        return false;
    return !number_parse(text, strlen(text), true, &value) || !isfinite(value);
}

bool escape_csv(struct buffer *out, const char *text, bool alone)
{
    const char *prefix = is_formula(text) ? "'" : "";
    if (escape_looks_special(text) || strpbrk(text, alone ? ",;\"| " : ",;\"") ||
        isspace((unsigned char)*text) || isspace((unsigned char)text[strlen(text) - 1])) {
        escape_quoted(out, prefix, text);
    } else {
        buffer_add_text(out, prefix);
        buffer_add_text(out, text);
    }
    return *prefix;
}

static void add_code(struct buffer *out, const char *before, uint32_t code, const char *after)
{
    char *room = buffer_room(out, CODE_BYTES);
    out->length += (size_t)snprintf(room, CODE_BYTES, "%s%04x%s", before, code, after);
}

/* An underscore within a word starts no emphasis, and is too common to escape. */
void escape_markdown(struct buffer *out, const char *text)
{
    const char *end = text + strlen(text);
    for (const char *at = text; at < end;) {
        struct character character = utf8_decode(at, end);
        bool in_word = at > text && isalnum((unsigned char)at[-1]) && isalnum((unsigned char)at[1]);
        if (strchr("\\`*[]<>|&~$", *at) || (*at == '_' && !in_word))
            buffer_add_byte(out, '\\');
        if (character.valid && utf8_is_control(character))
            add_code(out, "&#x", character.code, ";");
        else
            buffer_add(out, at, character.length);
        at += character.length;
    }
}

bool escape_json(struct buffer *out, const char *text)
{
    bool any_invalid = false;
    buffer_add_byte(out, '"');
    for (const char *end = text + strlen(text); text < end;) {
        struct character character = utf8_decode(text, end);
        if (*text == '"' || *text == '\\')
            buffer_add_byte(out, '\\');
        if (!character.valid)
            add_code(out, "\\u", LOW_SURROGATES + character.code, "");
        else if (utf8_is_control(character))
            add_code(out, "\\u", character.code, "");
        else
            buffer_add(out, text, character.length);
        any_invalid |= !character.valid;
        text += character.length;
    }
    buffer_add_byte(out, '"');
    return any_invalid;
}
