/* Names that mark a column of ids. */
#ifndef TEXT_ID_NAME_H
#define TEXT_ID_NAME_H

#include <stdbool.h>

/* As id, index and "Unnamed: 0", which can mean nothing else. */
bool id_name_is_bare(const char *name);

/* Those, and names that end as row_id and PassengerId do. */
bool id_name_matches(const char *name);

#endif
