#include "base/message.h"

#include "base/terminal.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *message_program = "nn";
bool message_quiet;

static bool status_shown; /* under stderr's lock */

static _Thread_local void (*save_work)(void *context);
static _Thread_local void *save_context;

void message_before_dying(void (*save)(void *context), void *context)
{
    save_work = save;
    save_context = context;
}

/* It stops short of the last column, where a terminal would wrap. */
void message_set_status(const char *line)
{
    flockfile(stderr);
    fprintf(stderr, "\r%.*s\033[K", (int)terminal_columns(STDERR_FILENO) - 1, line);
    status_shown = true;
    funlockfile(stderr);
}

void message_clear_status(void)
{
    flockfile(stderr);
    if (status_shown)
        fputs("\r\033[K", stderr);
    status_shown = false;
    funlockfile(stderr);
}

/* One fprintf a line, so that the commands of a pipe do not interleave their words. */
static void say(const char *kind, const char *format, va_list arguments)
{
    char text[MESSAGE_SIZE], escaped[TERMINAL_ESCAPE_BYTES * MESSAGE_SIZE];
    vsnprintf(text, sizeof text, format, arguments);
    terminal_escape(escaped, text, strlen(text), "");
    flockfile(stderr);
    message_clear_status();
    fprintf(stderr, "%s: %s%s\n", message_program, kind, escaped);
    funlockfile(stderr);
}

void note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!message_quiet)
        say("", format, arguments);
    va_end(arguments);
}

void warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say("warning: ", format, arguments);
    va_end(arguments);
}

void die(const char *format, ...)
{
    void (*save)(void *context) = save_work;
    save_work = NULL;
    if (save)
        save(save_context);
    va_list arguments;
    va_start(arguments, format);
    flockfile(stderr); /* for good: only one thread may exit */
    say("", format, arguments);
    va_end(arguments);
    exit(EXIT_DATA);
}

void die_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    flockfile(stderr);
    say("", format, arguments);
    va_end(arguments);
    exit(EXIT_USAGE);
}

void die_errno(const char *what)
{
    die("%s: %s", what, strerror(errno));
}
