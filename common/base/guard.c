#include "base/guard.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/message.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A regular file is known by its inode; one that is yet to be made, by its folder's and
 * its name. */
struct identity {
    bool known;
    dev_t device;
    ino_t inode;
    char *new_name;
};

static struct output {
    const char *path;
    struct identity identity;
    bool replaces_input;
} *outputs;
static size_t output_count;

static bool is_standard(const char *path)
{
    return !strcmp(path, "-");
}

static struct identity identify(const char *path, int standard)
{
    struct stat status;
    if ((is_standard(path) ? fstat(standard, &status) : stat(path, &status)) != 0)
        return (struct identity){0};
    return (struct identity){
        .known = S_ISREG(status.st_mode), .device = status.st_dev, .inode = status.st_ino};
}

static struct identity identify_output(const char *path)
{
    if (is_standard(path) || access(path, F_OK) == 0)
        return identify(path, STDOUT_FILENO);
    char *target = file_follow_links(path), *folder = file_beside(target, ".");
    const char *name = target + strlen(folder) - strlen(".");
    struct identity identity = identify(folder, STDOUT_FILENO);
    identity.known = identity.inode != 0;
    identity.new_name = duplicate_text(name, strlen(name));
    free(folder);
    free(target);
    return identity;
}

static bool same(struct identity a, struct identity b)
{
    return a.known && b.known && a.device == b.device && a.inode == b.inode &&
           (!a.new_name || !b.new_name || !strcmp(a.new_name, b.new_name));
}

static const char *output_name(const char *path)
{
    return is_standard(path) ? "standard output" : path;
}

void guard_output(const char *path, const char *replaces)
{
    if (!path)
        return;
    struct identity identity = identify_output(path);
    for (size_t i = 0; i < output_count; i++)
        if (same(identity, outputs[i].identity) ||
            (is_standard(path) && is_standard(outputs[i].path)))
            die_usage("two outputs cannot both go to %s; give each a file of its own",
                      output_name(path));
    bool replaces_input = replaces && same(identity, identify(replaces, STDIN_FILENO));
    outputs = grow(outputs, output_count, sizeof *outputs);
    outputs[output_count++] = (struct output){path, identity, replaces_input};
}

static _Noreturn void refuse(const char *input, const char *output)
{
    die_usage("%s is an input, and would be overwritten as %s; write to another file",
              is_standard(input) ? "stdin" : input, output_name(output));
}

void guard_input(const char *path)
{
    struct identity identity = identify(path, STDIN_FILENO);
    if (same(identity, identify("-", STDOUT_FILENO)))
        refuse(path, "-");
    for (size_t i = 0; i < output_count; i++)
        if (!outputs[i].replaces_input && same(identity, outputs[i].identity))
            refuse(path, outputs[i].path);
}
