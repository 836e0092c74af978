/* The text of --help, within 80 columns. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/options.h"

/* Prints the options under their groups' titles, with the settings' present values as defaults.
 * Groups of one title are printed as one, where the first of them stands. */
void help_print(const struct command *command);

#endif
