#include "cli/command.h"

const struct option *command_find(const struct command *command, char letter, const char *name,
                                  size_t length)
{
    for (const struct option_group *group = command->groups; group->options; group++)
        for (const struct option *option = group->options; option->name; option++)
            if (letter ? option->letter == letter
                       : strlen(option->name) == length && !memcmp(option->name, name, length))
                return option;
    return NULL;
}
