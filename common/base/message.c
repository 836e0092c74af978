#include "base/message.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *message_program = "nn";
bool message_quiet;

/* One fprintf a line, so that the commands of a pipe do not interleave their words. */
static void say(const char *kind, const char *format, va_list arguments)
{
    char text[MESSAGE_SIZE], escaped[4 * MESSAGE_SIZE];
    size_t length = 0;

    vsnprintf(text, sizeof text, format, arguments);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c < ' ' || *c == 0x7f)
            length += (size_t)snprintf(escaped + length, 5, "\\x%02x", *c);
        else
            escaped[length++] = (char)*c;
    }
    fprintf(stderr, "%s: %s%.*s\n", message_program, kind, (int)length, escaped);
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
