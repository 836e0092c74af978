#include "text/missing.h"

#include "text/number.h"

#include <string.h>
#include <strings.h>

struct missing missing_from(const char *list)
{
    struct missing missing = {options_list(list ? list : DEFAULT_MISSING), false};
    double value;
    for (size_t i = 0; i < missing.words.count; i++)
        missing.has_number |=
            number_parse(missing.words.at[i], strlen(missing.words.at[i]), false, &value);
    return missing;
}

bool missing_matches(const struct missing *missing, struct field field, bool comma)
{
    double value, marker;
    bool is_number = missing->has_number && field_number(field, comma, &value);
    for (size_t i = 0; i < missing->words.count; i++) {
        const char *word = missing->words.at[i];
        size_t length = strlen(word);
        if (!field.quoted && length == field.length && !strncasecmp(word, field.text, length))
            return true;
        if (is_number && number_parse(word, length, false, &marker) && marker == value)
            return true;
    }
    return field.length == 0;
}

void missing_free(struct missing *missing)
{
    options_free_list(&missing->words);
}
