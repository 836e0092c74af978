/* A command's options are rows of tables; parsing, range checks and --help all come from them. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* What a setting holds until its option is given, where no fixed default can be shown. Text
 * settings hold NULL, and real ones NAN. */
enum { UNSET = -1 };

/* Exactly one of flag, integer, real, text and choice points to the setting. A table ends with a
 * row that has no name. */
struct option {
    const char *name;
    char letter;          /* or 0 */
    const char *argument; /* its name in the help; for a choice, the words: "rows|columns|all" */
    const char *help;
    bool *flag;
    long *integer;
    double *real;
    const char **text;
    int *choice;       /* the index of the word */
    double min, max;   /* bounds of an integer or a real; none if both are 0 */
    bool above, below; /* the bound itself is not allowed */
};

/* Options that belong together. */
struct option_group {
    const char *title;
    const struct option *options;
};

/* A group with its own copy of the rows. A library module binds its options to the caller's
 * configuration this way, and so keeps no settings itself. */
struct option_group options_group(const char *title, const struct option *options);

struct command {
    const char *name, *operands, *purpose, *example;
    struct option_group groups[12]; /* up to the first that has no options */
};

struct operands {
    char **at;
    size_t count;
};

/* Fills the settings in, or exits: after --help and --version, and on bad usage. The operands are
 * gathered at the front of argv. */
struct operands options_parse(const struct command *command, int argc, char **argv);

/* The items of a comma list, as new strings in a new array. An item in double quotes may hold
 * commas. */
struct list {
    char **at;
    size_t count;
};
struct list options_list(const char *text);
void options_free_list(struct list *list);

/* A finite decimal number that was given to the named option; anything else is bad usage. */
double options_number(const char *name, const char *text);

/* Bad usage if both options are given. */
void options_exclude(bool first, const char *first_name, bool second, const char *second_name);

/* Bad usage if an option is given without the one that it needs. */
void options_require(bool given, const char *name, bool needed, const char *needed_name);

#endif
