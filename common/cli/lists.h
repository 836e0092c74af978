/* The lists that options take. */
#ifndef CLI_LISTS_H
#define CLI_LISTS_H

#include <stddef.h>

/* Strings, in an array. */
struct list {
    char **at;
    size_t count;
};

/* The items of a list, as new strings in a new array. They are parted by commas, or by the line
 * breaks of an option that `adds`. An item in double quotes may hold commas. */
struct list options_list(const char *text);

/* The same for the lines of an option that `adds`: each value as it was given, which may be one
 * name with a comma in it. */
struct list options_lines(const char *text);

/* The list takes the item over. */
void options_add_to_list(struct list *list, char *item);
void options_free_list(struct list *list);

#endif
