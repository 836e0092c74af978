#include "text/names.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

/* One point stands for all that parts two digits, so that x1_2 is not x12. The marks of a list of
 * names, as in a,b and a=b, stay.
 */
char *names_fold(const char *name)
{
    char *folded = duplicate_text(name, strlen(name)), *end = folded;
    bool parted = false;
    for (const unsigned char *c = (const unsigned char *)name; *c; c++) {
        bool kept = *c >= 0x80 || isalnum(*c) || (strchr(",=", *c) && c[1] != ' ');
        if (parted && isdigit(*c) && end > folded && isdigit((unsigned char)end[-1]))
            *end++ = '.';
        if (kept)
            *end++ = (char)tolower(*c);
        parted = !kept;
    }
    *end = '\0';
    return folded;
}

void names_add(struct names *names, const char *name)
{
    char *folded = names_fold(name);
    dict_index(&names->exact, name, names->count);
    dict_index(&names->folded, folded, names->count);
    free(folded);
    names->at = grow(names->at, names->count, sizeof *names->at);
    names->at[names->count++] = duplicate_text(name, strlen(name));
}

static size_t look_up(const struct dict *dict, const char *name)
{
    size_t found = dict_find(dict, name, strlen(name));
    if (found == NOT_FOUND)
        return NOT_FOUND;
    return dict->entries[found].value < 0 ? AMBIGUOUS : (size_t)dict->entries[found].value;
}

static size_t find_in_any_case(const struct names *names, const char *name)
{
    size_t found = NOT_FOUND;
    for (size_t i = 0; i < names->count; i++)
        if (!strcasecmp(names->at[i], name))
            found = found == NOT_FOUND ? i : AMBIGUOUS;
    return found;
}

static size_t find(const struct names *names, const char *name, bool any_punctuation)
{
    size_t column = look_up(&names->exact, name);
    if (column != NOT_FOUND)
        return column;
    char *folded = names_fold(name);
    column = look_up(&names->folded, folded);
    any_punctuation &= *folded != '\0';
    free(folded);
    if (column == AMBIGUOUS)
        return find_in_any_case(names, name);
    if (column == NOT_FOUND || any_punctuation || !strcasecmp(names->at[column], name))
        return column;
    return NOT_FOUND;
}

size_t names_find(const struct names *names, const char *name)
{
    return find(names, name, false);
}

size_t names_match(const struct names *names, const char *name)
{
    return find(names, name, true);
}

bool names_equal(const struct names *a, const struct names *b)
{
    for (size_t i = 0; i < MIN(a->count, b->count); i++)
        if (strcmp(a->at[i], b->at[i]) != 0)
            return false;
    return a->count == b->count;
}

void names_free(struct names *names)
{
    for (size_t i = 0; i < names->count; i++)
        free(names->at[i]);
    free(names->at);
    dict_free(&names->exact);
    dict_free(&names->folded);
    *names = (struct names){0};
}

bool id_name_is_bare(const char *name)
{
    static const char *const words[] = {"id", "index", "idx", "uuid", "rowid", "Unnamed: 0"};
    for (size_t i = 0; i < COUNT(words); i++)
        if (!strcasecmp(name, words[i]))
            return true;
    return false;
}

bool id_name_matches(const char *name)
{
    size_t length = strlen(name);
    if (id_name_is_bare(name))
        return true;
    if (length < 3 || strcasecmp(name + length - 2, "id") != 0)
        return false;
    unsigned char before = (unsigned char)name[length - 3];
    return strchr("_-. ", before) || (islower(before) && name[length - 2] == 'I');
}
