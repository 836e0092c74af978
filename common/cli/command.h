/* A command's options are rows of tables; parsing, range checks and --help all come from them. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "cli/lists.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

/* What a setting holds until its option is given, where no fixed default can be shown. Text
 * settings hold NULL, and real ones NAN. */
enum { UNSET = -1 };

/* Exactly one of flag, integer, real, text, choice and each points to the setting. An option that
 * is given twice keeps the last value, unless its row says otherwise. A table ends with a row that
 * has no name. */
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
    struct list *each; /* gets every value that is given */
    bool *given;       /* if not NULL, it is set when the option is given */
    double min, max;   /* bounds of an integer or a real; none if both are 0 */
    bool above, below; /* the bound itself is not allowed */
    /* A text that is a list has one of these, and is NULL until its option is given. */
    bool list; /* a second value replaces the first, with a warning */
    bool adds; /* each value becomes a line of the text */
};

/* Options that belong together, under one title in --help. The most used group goes first. */
struct option_group {
    const char *title;
    const struct option *options;
};

enum { MAX_GROUPS = 24 };

/* Each array ends at its first empty element. */
struct command {
    const char *name, *operands, *purpose;
    const char *example;                    /* runs as it is, beside the tables of tests/data */
    const char *main_options[16];           /* the names of those that -h shows, in that order */
    struct option_group groups[MAX_GROUPS]; /* the last two are kept for the parser */
};

/* The first option with that letter, or if that is 0 with the name[length]; or NULL. */
const struct option *command_find(const struct command *command, char letter, const char *name,
                                  size_t length);

static inline const struct option *options_find(const struct command *command, const char *name)
{
    return command_find(command, 0, name, strlen(name));
}

#endif
