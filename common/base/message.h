/* Everything that a command says on stderr: one line each, after the command's name, with
 * control bytes escaped. */
#ifndef BASE_MESSAGE_H
#define BASE_MESSAGE_H

#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

enum { EXIT_DATA = 1, EXIT_USAGE = 2, MESSAGE_SIZE = 2048 };

extern const char *message_program;
extern bool message_quiet; /* drops the notes */

PRINTF_LIKE(1) void note(const char *format, ...);
PRINTF_LIKE(1) void warning(const char *format, ...);
PRINTF_LIKE(1) _Noreturn void die(const char *format, ...);
PRINTF_LIKE(1) _Noreturn void die_usage(const char *format, ...);

/* If this thread calls die(), it first calls save(context), once, to save finished work. */
void message_before_dying(void (*save)(void *context), void *context);

/* A line on stderr, which must be a terminal, that stays until the next one or the next message. */
void message_set_status(const char *line);
void message_clear_status(void);

/* Dies with "what: " and the reason in errno. */
_Noreturn void die_errno(const char *what);

/* The precision for "%.*s" that keeps a value from the input to a readable length. */
static inline int clipped(size_t length)
{
    return length < 80 ? (int)length : 80;
}

static inline const char *plural(double count)
{
    return count == 1 ? "" : "s";
}

#endif
