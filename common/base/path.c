#include "base/path.h"

#include "base/buffer.h"
#include "base/memory.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_LINKS = 64 }; /* more than the system follows, so it reports a loop first */

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_beside(const char *path, const char *name)
{
    struct buffer joined = {0};
    if (*name != '/')
        buffer_add(&joined, path, (size_t)(path_name(path) - path));
    buffer_add_text(&joined, name);
    return buffer_text(&joined);
}

char *path_follow_links(const char *path)
{
    char *reached = duplicate_text(path, strlen(path)), target[PATH_MAX];
    for (int links = 0; links < MAX_LINKS; links++) {
        ssize_t length = readlink(reached, target, sizeof target - 1);
        if (length < 0)
            break;
        target[length] = '\0';
        char *next = path_beside(reached, target);
        free(reached);
        reached = next;
    }
    return reached;
}
