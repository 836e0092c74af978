#include "text/id_name.h"

#include "base/memory.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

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
