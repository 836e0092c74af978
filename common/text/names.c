#include "text/names.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

static char *fold(const char *name)
{
    char *folded = duplicate_text(name, strlen(name));
    for (char *c = folded; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return folded;
}

static void index_name(struct dict *dict, const char *name, size_t column)
{
    size_t found = dict_intern(dict, name, strlen(name), (double)column);
    if (dict->entries[found].value != (double)column)
        dict->entries[found].value = -1;
}

void names_add(struct names *names, const char *name)
{
    char *folded = fold(name);
    index_name(&names->exact, name, names->count);
    index_name(&names->folded, folded, names->count);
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

size_t names_find(const struct names *names, const char *name)
{
    size_t column = look_up(&names->exact, name);
    if (column == NOT_FOUND) {
        char *folded = fold(name);
        column = look_up(&names->folded, folded);
        free(folded);
    }
    return column;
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
