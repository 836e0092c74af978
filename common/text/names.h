/* The names of a table's columns. A zeroed list is empty. */
#ifndef TEXT_NAMES_H
#define TEXT_NAMES_H

#include "text/dict.h"

#define AMBIGUOUS (SIZE_MAX - 1)

struct names {
    char **at;
    size_t count;
    struct dict exact, folded; /* from a name to its column, or to -1 if several have it */
};

void names_add(struct names *names, const char *name);

/* The column of that name, else the one whose name differs only in ASCII case; or NOT_FOUND, or
 * AMBIGUOUS if there are several. */
size_t names_find(const struct names *names, const char *name);

/* The same, or else the only column whose name also differs in spaces and punctuation. */
size_t names_match(const struct names *names, const char *name);

/* A new string of the name's letters, in lower case, and its digits. */
char *names_fold(const char *name);

bool names_equal(const struct names *a, const struct names *b);
void names_free(struct names *names);

/* Names that mark a column of ids: as id, index and "Unnamed: 0", which can mean nothing else. */
bool id_name_is_bare(const char *name);

/* Those, and names that end as row_id and PassengerId do. */
bool id_name_matches(const char *name);

#endif
