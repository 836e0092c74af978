/* Which fields stand for a missing value. */
#ifndef TEXT_MISSING_H
#define TEXT_MISSING_H

#include "cli/options.h"
#include "text/field.h"

struct missing {
    struct list words;
    double *numbers; /* among the words, such as -999, which match by value */
    size_t number_count;
};

/* The default of a model of format 1, to which the later words are labels. */
#define FORMAT_1_MISSING "NA,N/A,nan,null,?"
#define DEFAULT_MISSING FORMAT_1_MISSING ",#N/A,\\N,<NA>"

/* From a comma list; NULL gives the default. */
struct missing missing_from(const char *list);

/* Adds a word that is no number, unless it is there. */
void missing_add(struct missing *missing, const char *word);

/* An empty field, or one of the words, unquoted and in any letter case. */
bool missing_matches(const struct missing *missing, struct field field, bool comma);

static inline bool missing_has_value(const struct missing *missing, double value)
{
    for (size_t i = 0; i < missing->number_count; i++)
        if (missing->numbers[i] == value)
            return true;
    return false;
}

void missing_free(struct missing *missing);

#endif
