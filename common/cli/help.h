/* The text of --help. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/options.h"

/* Prints the command's tables and then `common`, with the settings' present values as defaults. */
void help_print(const struct command *command, const struct option *common);

#endif
