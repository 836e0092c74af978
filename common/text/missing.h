/* Which fields stand for a missing value. */
#ifndef TEXT_MISSING_H
#define TEXT_MISSING_H

#include "cli/options.h"
#include "text/field.h"

struct missing {
    struct list words;
    bool has_number; /* such as -999, which then matches by value */
};

#define DEFAULT_MISSING "NA,N/A,nan,null,?"

/* From a comma list; NULL gives the default. */
struct missing missing_from(const char *list);

/* An empty field, or one of the words, unquoted and in any letter case. */
bool missing_matches(const struct missing *missing, struct field field, bool comma);

void missing_free(struct missing *missing);

#endif
