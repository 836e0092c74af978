/* Parses a command line, and checks the options against each other. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/command.h"

/* A group with its own copy of the rows. A library module binds its options to the caller's
 * configuration this way, and so keeps no settings itself. */
struct option_group options_group(const char *title, const struct option *options);

struct operands {
    char **at;
    size_t count;
};

/* Fills the settings in, or exits: after --help and --version, and on bad usage. The operands are
 * gathered at the front of argv. Every command also gets --threads, --quiet, --help
 * and --version. */
struct operands options_parse(const struct command *command, int argc, char **argv);

/* A finite decimal number that was given to the named option; anything else is bad usage. */
double options_number(const char *name, const char *text);

/* Bad usage if stdin is more than one of: the operands, of which none means stdin, and these other
 * paths, which may be NULL. */
void options_one_stdin(struct operands files, const char *const *others, size_t count);

/* Bad usage if both options are given. */
void options_exclude(bool first, const char *first_name, bool second, const char *second_name);

/* Bad usage if an option is given without the one that it needs. */
void options_require(bool given, const char *name, bool needed, const char *needed_name);

#endif
