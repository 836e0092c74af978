/* A command's options are rows of tables; parsing, range checks and --help all come from them. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* What a setting holds until its option is given, where no fixed default can be shown. Text
 * settings hold NULL, and real ones NAN. */
enum { UNSET = -1 };

/* Strings, in an array. */
struct list {
    char **at;
    size_t count;
};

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

/* A group with its own copy of the rows. A library module binds its options to the caller's
 * configuration this way, and so keeps no settings itself. */
struct option_group options_group(const char *title, const struct option *options);

enum { MAX_GROUPS = 24 };

/* Each array ends at its first empty element. */
struct command {
    const char *name, *operands, *purpose;
    const char *example;                    /* runs as it is, beside the tables of tests/data */
    const char *main_options[16];           /* the names of those that -h shows, in that order */
    struct option_group groups[MAX_GROUPS]; /* the last two are kept for the parser */
};

struct operands {
    char **at;
    size_t count;
};

/* Fills the settings in, or exits: after --help and --version, and on bad usage. The operands are
 * gathered at the front of argv. Every command also gets --threads, --quiet, --help and --version.
 */
struct operands options_parse(const struct command *command, int argc, char **argv);

/* The first option of that name, or NULL. */
const struct option *options_find(const struct command *command, const char *name);

/* The items of a list, as new strings in a new array. They are parted by commas, or by the line
 * breaks of an option that `adds`. An item in double quotes may hold commas. */
struct list options_list(const char *text);

/* The same for the lines of an option that `adds`: each value as it was given, which may be one
 * name with a comma in it. */
struct list options_lines(const char *text);

/* The list takes the item over. */
void options_add_to_list(struct list *list, char *item);
void options_free_list(struct list *list);

/* A finite decimal number that was given to the named option; anything else is bad usage. */
double options_number(const char *name, const char *text);

/* Bad usage if stdin is more than one of: the operands, of which none means stdin, and these other
 * paths, which may be NULL. */
void options_one_stdin(struct operands files, const char *const *others, size_t count);

/* Bad usage if both options are given. */
void options_exclude(bool first, const char *first_name, bool second, const char *second_name);

/* Bad usage if an option is given without the one that it needs. */
void options_require(bool given, const char *name, bool needed, const char *needed_name);

/* Prints, within 80 columns, the main options if `brief`, and else all of them under their groups'
 * titles. Groups of one title are printed as one. The settings' present values are the defaults. */
void help_print(const struct command *command, bool brief);

/* The name of the option that the first `length` bytes of `typed` may have meant, or NULL. */
const char *help_nearest_option(const struct command *command, const char *typed, size_t length);

#endif
