#include "text/missing.h"

#include "base/memory.h"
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

void missing_add(struct missing *missing, const char *word)
{
    struct list *words = &missing->words;
    if (missing_matches(missing, (struct field){word, (uint32_t)strlen(word)}, false))
        return;
    words->at = grow(words->at, words->count, sizeof *words->at);
    words->at[words->count++] = duplicate_text(word, strlen(word));
}

bool missing_matches(const struct missing *missing, struct field field, bool comma)
{
    double value, marker;
    bool is_number = missing->has_number && field_number(field, comma, &value);
    for (size_t i = 0; i < missing->words.count; i++) {
        const char *word = missing->words.at[i];
        if (!field.quoted && field.length && (*word | ' ') == (*field.text | ' ') &&
            strlen(word) == field.length && !strncasecmp(word, field.text, field.length))
            return true;
        if (is_number && number_parse(word, strlen(word), false, &marker) && marker == value)
            return true;
    }
    return field.length == 0;
}

void missing_free(struct missing *missing)
{
    options_free_list(&missing->words);
}
