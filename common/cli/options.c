#include "cli/options.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/message.h"
#include "cli/help.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Whole numbers pass through a double, which holds them exactly up to here. */
#define MAX_INTEGER 9007199254740991.0

static bool wants_help, wants_version;

static const struct option common_options[] = {
    {"quiet", 'q', NULL, "drop the notes, and keep the warnings", .flag = &message_quiet},
    {"help", 0, NULL, "print this help", .flag = &wants_help},
    {"version", 0, NULL, "print the version", .flag = &wants_version},
    {0},
};

struct option_group options_group(const char *title, const struct option *options)
{
    size_t count = 0;
    while (options[count].name)
        count++;
    return (struct option_group){title, duplicate(options, count + 1, sizeof *options)};
}

/* By its letter, or else by the first `length` bytes of `name`. */
static const struct option *find(const struct command *command, char letter, const char *name,
                                 size_t length)
{
    for (const struct option_group *group = command->groups;; group++) {
        for (const struct option *option = group->options ? group->options : common_options;
             option->name; option++)
            if (letter ? option->letter == letter
                       : strlen(option->name) == length && !memcmp(option->name, name, length))
                return option;
        if (!group->options)
            die_usage("unknown option %s%.*s; try --help", letter ? "-" : "--", (int)length, name);
    }
}

double options_number(const char *name, const char *text)
{
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end || !isfinite(value) || strpbrk(text, "xX"))
        die_usage("--%s: \"%s\" is not a number", name, text);
    return value;
}

static double bounded_number(const struct option *option, const char *text)
{
    double value = options_number(option->name, text);
    if (option->integer && (value != floor(value) || fabs(value) > MAX_INTEGER))
        die_usage("--%s: \"%s\" is not a whole number below 2^53", option->name, text);
    if (option->min == 0 && option->max == 0)
        return value;
    if (value < option->min || (option->above && value == option->min))
        die_usage("--%s must be %s %.15g, not %s", option->name,
                  option->above ? "above" : "at least", option->min, text);
    if (value > option->max || (option->below && value == option->max))
        die_usage("--%s must be %s %.15g, not %s", option->name,
                  option->below ? "below" : "at most", option->max, text);
    return value;
}

static int choice_index(const struct option *option, const char *text)
{
    const char *word = option->argument;
    for (int index = 0;; index++) {
        size_t length = strcspn(word, "|");
        if (strlen(text) == length && !memcmp(word, text, length))
            return index;
        if (!word[length])
            die_usage("--%s takes %s, not \"%s\"", option->name, option->argument, text);
        word += length + 1;
    }
}

/* `attached` is the value within the option's own argument, if any. Returns 1 if it took `next`. */
static int set(const struct option *option, const char *attached, const char *next)
{
    if (option->flag) {
        if (attached)
            die_usage("--%s takes no value", option->name);
        *option->flag = true;
        return 0;
    }
    const char *value = attached ? attached : next;
    if (!value)
        die_usage("--%s needs a value: %s", option->name, option->argument);
    if (option->integer)
        *option->integer = (long)bounded_number(option, value);
    else if (option->real)
        *option->real = bounded_number(option, value);
    else if (option->choice)
        *option->choice = choice_index(option, value);
    else
        *option->text = value;
    return !attached;
}

static int parse_argument(const struct command *command, const char *word, const char *next)
{
    if (word[1] == '-') {
        size_t length = strcspn(word += 2, "=");
        return set(find(command, 0, word, length), word[length] ? word + length + 1 : NULL, next);
    }
    while (*++word) {
        const struct option *option = find(command, *word, word, 1);
        if (!option->flag)
            return set(option, word[1] ? word + 1 : NULL, next);
        *option->flag = true;
    }
    return 0;
}

static void answer_and_exit(const struct command *command)
{
    if (wants_help)
        help_print(command, common_options);
    else
        printf("%s %s\n", command->name, NN_VERSION);
    if (fflush(stdout) != 0 || ferror(stdout))
        die_errno("standard output");
    exit(EXIT_SUCCESS);
}

struct operands options_parse(const struct command *command, int argc, char **argv)
{
    struct operands operands = {argv, 0};
    bool options_ended = false;

    message_program = command->name;
    for (int i = 1; i < argc; i++) {
        if (options_ended || argv[i][0] != '-' || !argv[i][1])
            operands.at[operands.count++] = argv[i];
        else if (!strcmp(argv[i], "--"))
            options_ended = true;
        else
            i += parse_argument(command, argv[i], argv[i + 1]);
        if (wants_help || wants_version)
            answer_and_exit(command);
    }
    return operands;
}

struct list options_list(const char *text)
{
    struct list list = {0};
    do {
        struct buffer item = {0};
        bool in_quotes = *text == '"';
        for (text += in_quotes; *text && (in_quotes || *text != ','); text++) {
            if (in_quotes && *text == '"' && text[1] != '"') {
                in_quotes = false;
                continue;
            }
            text += in_quotes && *text == '"';
            buffer_add_byte(&item, *text);
        }
        list.at = grow(list.at, list.count, sizeof *list.at);
        list.at[list.count++] = buffer_text(&item);
    } while (*text++);
    return list;
}

void options_free_list(struct list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->at[i]);
    free(list->at);
    *list = (struct list){0};
}

void options_exclude(bool first, const char *first_name, bool second, const char *second_name)
{
    if (first && second)
        die_usage("%s cannot be used with %s", first_name, second_name);
}

void options_require(bool given, const char *name, bool needed, const char *needed_name)
{
    if (given && !needed)
        die_usage("%s needs %s", name, needed_name);
}
