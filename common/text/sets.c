#include "text/sets.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/message.h"
#include "text/field.h"
#include "text/number.h"

#include <ctype.h>
#include <stdlib.h>

#define USUAL_SEPARATORS "|;"

char sets_separator(const char *argument)
{
    if (strlen(argument) != 1 || isalnum((unsigned char)*argument) ||
        strchr(".\"\t\r\n", *argument))
        die_usage("--multi-label takes one character that cannot be part of a word or a number, "
                  "such as '|'");
    return *argument;
}

/* Takes the next item of a list such as ['a', 'b'], ["a"] or [1 2]: text in quotes, or a number.
 * False if something else stands there. */
static bool next_item(const char **text, struct buffer *item)
{
    const char *at = *text;
    double number;
    item->length = 0;
    if (*at != '\'' && *at != '"') {
        buffer_add(item, at, strcspn(at, ", ])}"));
        *text += item->length;
        return number_parse(at, item->length, false, &number);
    }
    for (at++; *at && *at != **text; at++) {
        at += *at == '\\' && at[1] && strchr("\\'\"", at[1]);
        buffer_add_byte(item, *at);
    }
    *text = at + (*at != '\0');
    return *at;
}

/* Adds the items of a list, a tuple or a set, as Python or JSON prints it. False if the text is
 * something else. */
static bool split_list(const char *text, struct list *members)
{
    if (!*text || !strchr("[({", *text))
        return !strcmp(text, "set()");
    struct buffer item = {0};
    const char *last = text + strlen(text) - 1;
    bool valid = strchr("])}", *last);
    for (text++; valid && (text += strspn(text, ", ")) < last;) {
        valid = next_item(&text, &item);
        options_add_to_list(members, duplicate_text(buffer_text(&item), item.length));
    }
    buffer_free(&item);
    if (!valid || text != last)
        options_free_list(members);
    return valid && text == last;
}

static void split_plain(const char *text, char separator, struct list *members)
{
    for (size_t length; *(text += strspn(text, " \t")); text += length + (text[length] != '\0')) {
        size_t kept = length = strcspn(text, (char[]){separator, '\0'});
        while (kept && is_blank(text[kept - 1]))
            kept--;
        if (kept)
            options_add_to_list(members, duplicate_text(text, kept));
    }
    if (members->count > 1 && *members->at[0] == '[' && !strchr(members->at[0], ']'))
        die("--multi-label: the label \"%.80s\" starts a list; put its items in quotes, or remove "
            "the brackets",
            members->at[0]);
}

struct list sets_split(const char *text, char separator)
{
    struct list members = {0};
    if (!split_list(text, &members))
        split_plain(text, separator, &members);
    return members;
}

const char *sets_find_example(const struct labels *labels)
{
    for (size_t id = 0; id < labels_count(labels); id++) {
        const char *text = labels_text(labels, id);
        size_t length = strcspn(text, USUAL_SEPARATORS);
        if (!length || !text[length])
            continue;
        char *first = duplicate_text(text, length);
        bool is_label = labels_find(labels, first, false) != NOT_FOUND;
        free(first);
        if (is_label)
            return text;
    }
    return NULL;
}

const char *sets_find_holder(const struct labels *labels, const char *member)
{
    for (size_t id = 0; id < labels_count(labels); id++) {
        const char *text = labels_text(labels, id);
        if (!strpbrk(text, USUAL_SEPARATORS))
            continue;
        for (const char *at = text; *at; at += *at != '\0') {
            size_t length = strcspn(at, USUAL_SEPARATORS);
            if (length == strlen(member) && !memcmp(at, member, length))
                return text;
            at += length;
        }
    }
    return NULL;
}

void sets_warn_of_example(const struct labels *labels, const char *advice)
{
    const char *set = sets_find_example(labels);
    if (set)
        warning("\"%.80s\" counts as one class; if it is a set of labels, %s '%c'", set, advice,
                *strpbrk(set, USUAL_SEPARATORS));
}
