/* Keeps a command from writing to a file that it reads, or twice to one file, under whatever names.
 * Either is bad usage. Only regular files count, and "-" is stdin or stdout. */
#ifndef BASE_GUARD_H
#define BASE_GUARD_H

/* Declares an output, before any input is opened; NULL is none. Stdout is guarded against inputs
 * without this. `replaces` is NULL, or an input that is read whole first and may be this file. */
void guard_output(const char *path, const char *replaces);

/* Dies if this input is one of the outputs. */
void guard_input(const char *path);

#endif
