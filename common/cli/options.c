#include "cli/options.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/pool.h"
#include "cli/help.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Whole numbers pass through a double, which holds them exactly up to here. */
#define MAX_INTEGER 9007199254740991.0

static bool wants_help, wants_version;
static long threads = UNSET;

static const struct option common_options[] = {
    {"threads", 'j', "N", "use at most N threads (default: one for each CPU)", .integer = &threads,
     .min = 1, .max = POOL_MAX_THREADS},
    {"quiet", 'q', NULL, "hide the notes, but not the warnings", .flag = &message_quiet},
    {"help", 'h', NULL, "print all options; -h prints the main ones", .flag = &wants_help},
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
/* `unknown` is the option, and `argument` all that it stands in: "-e" in "-epochs". */
static _Noreturn void refuse_unknown(const struct command *command, const char *unknown,
                                     size_t length, const char *argument)
{
    argument += strspn(argument, "-");
    const char *meant = help_nearest_option(command, argument, strcspn(argument, "="));
    if (meant)
        die_usage("unknown option %.*s; did you mean --%s?", (int)length, unknown, meant);
    die_usage("unknown option %.*s; try --help", (int)length, unknown);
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

static void set_text(const struct option *option, const char *value)
{
    bool again = *option->text != NULL;
    if (again && option->adds) {
        struct buffer joined = {0};
        buffer_add_text(&joined, *option->text);
        buffer_add_byte(&joined, '\n');
        buffer_add_text(&joined, value);
        value = buffer_text(&joined);
    } else if (again && option->list && strcmp(*option->text, value) != 0) {
        warning("--%s is given twice, so \"%s\" is dropped; give one list, with commas",
                option->name, *option->text);
    }
    *option->text = value;
}

/* `attached` is the value within the option's own argument, if any. Returns 1 if it took `next`. */
static int set(const struct option *option, const char *attached, const char *next)
{
    if (option->given)
        *option->given = true;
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
    else if (option->each)
        options_add_to_list(option->each, duplicate_text(value, strlen(value)));
    else
        set_text(option, value);
    return !attached;
}

static int parse_long(const struct command *command, const char *argument, const char *next)
{
    size_t length = strcspn(argument, "=");
    const struct option *option = command_find(command, 0, argument + 2, length - 2);
    if (!option)
        refuse_unknown(command, argument, length, argument);
    return set(option, argument[length] ? argument + length + 1 : NULL, next);
}

static int parse_letters(const struct command *command, const char *argument, const char *next)
{
    for (const char *letter = argument + 1; *letter; letter++) {
        const struct option *option = command_find(command, *letter, NULL, 0);
        if (!option)
            refuse_unknown(command, (char[]){'-', *letter}, 2, argument);
        if (!option->flag)
            return set(option, letter[1] ? letter + 1 : NULL, next);
        set(option, NULL, NULL);
    }
    return 0;
}

static void answer_and_exit(const struct command *command, const char *argument)
{
    if (wants_help)
        help_print(command, strcmp(argument, "--help") != 0);
    else
        printf("%s %s\n", command->name, NN_VERSION);
    if (fflush(stdout) != 0 || ferror(stdout))
        die_errno("standard output");
    exit(EXIT_SUCCESS);
}

struct operands options_parse(const struct command *command, int argc, char **argv)
{
    struct operands operands = {argv, 0};
    struct command whole = *command; /* with the common options */
    struct option_group *group = whole.groups;
    bool options_ended = false;

    assert(!command->groups[MAX_GROUPS - 2].options);
    while (group->options)
        group++;
    *group = (struct option_group){"General", common_options};
    message_program = command->name;
    for (int i = 1; i < argc; i++) {
        if (options_ended || argv[i][0] != '-' || !argv[i][1])
            operands.at[operands.count++] = argv[i];
        else if (!strcmp(argv[i], "--"))
            options_ended = true;
        else if (argv[i][1] == '-')
            i += parse_long(&whole, argv[i], argv[i + 1]);
        else
            i += parse_letters(&whole, argv[i], argv[i + 1]);
        if (wants_help || wants_version)
            answer_and_exit(&whole, argv[i]);
    }
    if (threads != UNSET)
        pool_set_threads((size_t)threads);
    return operands;
}

void options_one_stdin(struct operands files, const char *const *others, size_t count)
{
    size_t piped = !files.count;
    for (size_t i = 0; i < files.count; i++)
        piped |= !strcmp(files.at[i], "-");
    for (size_t i = 0; i < count; i++)
        piped += others[i] && !strcmp(others[i], "-");
    if (piped > 1)
        die_usage("only one input can be stdin; name the others' files");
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
