/* What tells a user about a command's options. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/command.h"

/* Prints, within 80 columns, the main options if `brief`, and else all of them under their groups'
 * titles. Groups of one title are printed as one. The settings' present values are the defaults. */
void help_print(const struct command *command, bool brief);

/* The name of the option that the first `length` bytes of `typed` may have meant, or NULL. */
const char *help_nearest_option(const struct command *command, const char *typed, size_t length);

#endif
