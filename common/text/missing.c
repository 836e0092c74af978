#include "text/missing.h"

#include "base/memory.h"
#include "text/number.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct missing missing_from(const char *list)
{
    struct missing missing = {options_list(list ? list : DEFAULT_MISSING)};
    missing.numbers = allocate(missing.words.count, sizeof *missing.numbers);
    for (size_t i = 0; i < missing.words.count; i++)
        missing.number_count += number_parse(missing.words.at[i], strlen(missing.words.at[i]),
                                             false, &missing.numbers[missing.number_count]);
    return missing;
}

void missing_add(struct missing *missing, const char *word)
{
    if (!missing_matches(missing, field_of(word), false))
        options_add_to_list(&missing->words, duplicate_text(word, strlen(word)));
}

bool missing_matches(const struct missing *missing, struct field field, bool comma)
{
    double value;
    if (missing->number_count && field_number(field, comma, &value) &&
        missing_has_value(missing, value))
        return true;
    for (size_t i = 0; i < missing->words.count; i++) {
        const char *word = missing->words.at[i];
        if (!field.quoted && field.length && (*word | ' ') == (*field.text | ' ') &&
            strlen(word) == field.length && !strncasecmp(word, field.text, field.length))
            return true;
    }
    return field.length == 0;
}

void missing_free(struct missing *missing)
{
    options_free_list(&missing->words);
    free(missing->numbers);
}
