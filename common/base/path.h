/* The names of files, which need not exist. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

/* What comes after the last slash. */
const char *path_name(const char *path);

/* A new string: the path of `name` in the folder that holds `path`. */
char *path_beside(const char *path, const char *name);

/* A new string: where a chain of symbolic links leads, even if nothing is there yet. */
char *path_follow_links(const char *path);

#endif
