#include "cli/help.h"

#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 28 };

static void print_default(const struct option *option)
{
    if (option->integer && *option->integer != UNSET)
        printf(" (default %ld)", *option->integer);
    else if (option->real && !isnan(*option->real))
        printf(" (default %g)", *option->real);
    else if (option->text && *option->text)
        printf(" (default %s)", *option->text);
    else if (option->choice && option->argument && *option->choice != UNSET) {
        const char *word = option->argument;
        for (int i = 0; i < *option->choice; i++)
            word += strcspn(word, "|") + 1;
        printf(" (default %.*s)", (int)strcspn(word, "|"), word);
    }
}

static void print_table(const struct option *option)
{
    for (; option->name; option++) {
        int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
        width += printf("--%s", option->name);
        if (option->argument)
            width += printf(" %s", option->argument);
        if (width > HELP_COLUMN - 2) {
            putchar('\n');
            width = 0;
        }
        printf("%*s%s", HELP_COLUMN - width, "", option->help);
        print_default(option);
        putchar('\n');
    }
}

void help_print(const struct command *command, const struct option *common)
{
    printf("Usage: %s [OPTION]... %s\n%s\n\n", command->name, command->operands, command->purpose);
    for (const struct option_group *group = command->groups; group->options; group++)
        print_table(group->options);
    print_table(common);
    printf("\nExample:\n  %s\n\nSee %s(1) and nn(7).\n", command->example, command->name);
}
