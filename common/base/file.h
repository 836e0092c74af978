/* Writing that succeeds or ends the command: silently if the reader has gone, else with the
 * system's reason. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/buffer.h"

#include <stdbool.h>

/* Writes the buffer out, and empties it. `name` is for messages. A terminal gets control bytes
 * escaped, except tabs and line ends. */
void file_write(int descriptor, const char *name, struct buffer *buffer);
void file_write_stdout(struct buffer *buffer);

/* Opens a file to be written from its start. */
int file_create(const char *path);
void file_close(int descriptor, const char *name);

/* New strings: the path of `name` in the folder that holds `path`; and where a chain of symbolic
 * links leads. The files need not exist. */
char *file_beside(const char *path, const char *name);
char *file_follow_links(const char *path);

/* Dies if file_replace(path) is bound to fail, so that no work is done in vain. */
void file_check_replaceable(const char *path);

/* Whether the path leads to a regular file with contents whose first word is not `word`. Lines that
 * start with # are passed over. */
bool file_holds_other(const char *path, const char *word);

/* Gives the file these contents. A regular file is replaced by a rename, so that a failure or a
 * signal leaves the old one whole and nothing beside it; a device or a pipe is just written. A
 * symbolic link is followed, even to where nothing is yet. */
void file_replace(const char *path, struct buffer *contents);

#endif
