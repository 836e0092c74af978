#include "cli/help.h"

#include "base/memory.h"
#include "base/message.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { MAX_COLUMNS = 80, HELP_COLUMN = 26 };
enum { MAX_NAME = 40, MIN_PART = 3, MAX_SLIPS = 2 };

/* Prints `length` bytes after a space, or on a new line at `indent` if they do not fit. A line that
 * is broken ends in `mark`. Returns the column that is reached. */
static int print_unbroken(int column, int indent, const char *mark, const char *text, int length)
{
    if (column > indent && column + 1 + length + (int)strlen(mark) >= MAX_COLUMNS) {
        printf("%s\n%*s", mark, indent, "");
        column = indent;
    } else if (column > indent) {
        column += printf(" ");
    }
    return column + printf("%.*s", length, text);
}

static int print_wrapped(int column, int indent, const char *mark, const char *text)
{
    while (*text) {
        size_t length = strcspn(text, " ");
        column = print_unbroken(column, indent, mark, text, (int)length);
        text += length + (text[length] == ' ');
    }
    return column;
}

/* Empty if there is none to show. */
static void describe_default(const struct option *option, char *text, size_t size)
{
    *text = '\0';
    if (option->integer && *option->integer != UNSET)
        snprintf(text, size, "(default %ld)", *option->integer);
    else if (option->real && !isnan(*option->real))
        snprintf(text, size, "(default %g)", *option->real);
    else if (option->text && *option->text)
        snprintf(text, size, "(default %s)", *option->text);
    else if (option->choice && option->argument && *option->choice != UNSET) {
        const char *word = option->argument;
        for (int i = 0; i < *option->choice; i++)
            word += strcspn(word, "|") + 1;
        snprintf(text, size, "(default %.*s)", (int)strcspn(word, "|"), word);
    }
}

static void print_option(const struct option *option)
{
    char usual[MESSAGE_SIZE];
    int column = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
    column += printf("--%s", option->name);
    if (option->argument)
        column += printf(" %s", option->argument);
    if (column > HELP_COLUMN - 2) {
        putchar('\n');
        column = 0;
    }
    printf("%*s", HELP_COLUMN - column, "");
    column = print_wrapped(HELP_COLUMN, HELP_COLUMN, "", option->help);
    describe_default(option, usual, sizeof usual);
    if (*usual)
        print_unbroken(column, HELP_COLUMN, "", usual, (int)strlen(usual));
    putchar('\n');
}

/* Prints all the groups that have the title of this one, unless it is not the first of them. */
static void print_section(const struct command *command, const struct option_group *first)
{
    const struct option_group *group = command->groups;
    while (strcmp(group->title, first->title) != 0)
        group++;
    if (group != first)
        return;
    printf("\n%s:\n", first->title);
    for (; group->options; group++)
        for (const struct option *option = group->options; option->name; option++)
            if (!strcmp(group->title, first->title))
                print_option(option);
}

void help_print(const struct command *command, bool brief)
{
    static char whole[1 << 14]; /* in one write, so that a reader who stops early breaks no pipe */
    setvbuf(stdout, whole, _IOFBF, sizeof whole);
    printf("Usage: %s [OPTION]... %s\n", command->name, command->operands);
    print_wrapped(0, 0, "", command->purpose);
    putchar('\n');
    if (brief) {
        printf("\nMain options (--help shows all):\n");
        for (const char *const *name = command->main_options; *name; name++)
            print_option(options_find(command, *name));
    } else {
        for (const struct option_group *group = command->groups; group->options; group++)
            print_section(command, group);
    }
    printf("\nExample:\n  ");
    print_wrapped(2, 2, " \\", command->example);
    printf("\n\nSee %s(1), nn(7) and nn-tutorial(7).\n", command->name);
}

/* The letters to add, drop, change or swap with their neighbour to turn one text into the other.
 * edits[i][j] is that for the first i letters of `a` and the first j of `b`. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t edits[MAX_NAME + 1][MAX_NAME + 1];
    size_t rows = strnlen(a, MAX_NAME), columns = strnlen(b, MAX_NAME);
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t least = i + j;
            if (i && j) {
                least = MIN(edits[i - 1][j], edits[i][j - 1]) + 1;
                least = MIN(least, edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                least = MIN(least, edits[i - 2][j - 2] + 1);
            edits[i][j] = least;
        }
    }
    return edits[rows][columns];
}

static bool holds(const char *whole, const char *part)
{
    return strlen(part) >= MIN_PART && strstr(whole, part);
}

/* A name is near if one or two slips of the keyboard give it, or if one text holds the other. */
const char *help_nearest_option(const struct command *command, const char *typed, size_t length)
{
    char word[MAX_NAME + 1] = "";
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    if (length > MAX_NAME)
        return NULL;
    memcpy(word, typed, length);
    for (const struct option_group *group = command->groups; group->options; group++) {
        for (const struct option *option = group->options; option->name; option++) {
            size_t distance = edit_distance(word, option->name);
            bool near = distance <= MIN(MAX_SLIPS, length / 3) || holds(option->name, word) ||
                        holds(word, option->name);
            if (near && distance < least) {
                nearest = option->name;
                least = distance;
            }
        }
    }
    return nearest;
}
