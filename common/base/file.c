#include "base/file.h"

#include "base/memory.h"
#include "base/message.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_all(int descriptor, const struct buffer *buffer)
{
    for (size_t done = 0; done < buffer->length;) {
        ssize_t written = write(descriptor, buffer->data + done, buffer->length - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(written, 0);
    }
    return true;
}

void file_write(int descriptor, const char *name, struct buffer *buffer)
{
    if (!write_all(descriptor, buffer)) {
        if (errno == EPIPE) /* SIGPIPE is being ignored */
            exit(EXIT_DATA);
        die_errno(name);
    }
    buffer->length = 0;
}

void file_write_stdout(struct buffer *buffer)
{
    file_write(STDOUT_FILENO, "standard output", buffer);
}

int file_create(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    if (descriptor < 0)
        die_errno(path);
    return descriptor;
}

void file_close(int descriptor, const char *name)
{
    if (close(descriptor) != 0)
        die_errno(name);
}

bool file_is_same(const char *path, const char *other)
{
    struct stat a, b;
    return stat(path, &a) == 0 && S_ISREG(a.st_mode) &&
           (strcmp(other, "-") ? stat(other, &b) : fstat(STDIN_FILENO, &b)) == 0 &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

void file_check_replaceable(const char *path)
{
    struct stat old;
    char *copy = duplicate_text(path, strlen(path));
    bool exists = stat(path, &old) == 0;
    if (exists && S_ISDIR(old.st_mode))
        die("%s: %s", path, strerror(EISDIR));
    if (access(exists ? path : dirname(copy), W_OK) != 0)
        die_errno(path);
    free(copy);
}

/* Whether a blocked signal waits to end the process. */
static bool fatal_signal_pending(void)
{
    static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    sigset_t pending;
    struct sigaction action;

    sigpending(&pending);
    for (size_t i = 0; i < COUNT(fatal); i++)
        if (sigismember(&pending, fatal[i]) && sigaction(fatal[i], NULL, &action) == 0 &&
            action.sa_handler == SIG_DFL)
            return true;
    return false;
}

/* Returns 0 or an errno. Signals wait until the temporary file is renamed or gone. */
static int write_and_rename(const char *path, mode_t mode, const struct buffer *contents)
{
    struct buffer temporary = {0};
    sigset_t all, before;
    int error = 0;

    buffer_add_text(&temporary, path);
    buffer_add_text(&temporary, ".XXXXXX");
    signal(SIGXFSZ, SIG_IGN);
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int descriptor = mkstemp(buffer_text(&temporary));
    if (descriptor < 0) {
        error = errno;
    } else {
        fchmod(descriptor, mode);
        bool written =
            write_all(descriptor, contents) && fsync(descriptor) == 0 && close(descriptor) == 0;
        if (written && fatal_signal_pending())
            error = EINTR;
        else if (!written || rename(temporary.data, path) != 0)
            error = errno;
        if (error)
            unlink(temporary.data);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    buffer_free(&temporary);
    return error;
}

void file_replace(const char *path, struct buffer *contents)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (file_is_same(path, "/dev/stdout")) { /* a rename would leave the shell with the old file */
        file_write_stdout(contents);
    } else if (exists && !S_ISREG(old.st_mode)) {
        int descriptor = file_create(path);
        file_write(descriptor, path, contents);
        file_close(descriptor, path);
    } else {
        mode_t mask = umask(0);
        umask(mask);
        char *linked = realpath(path, NULL);
        errno = write_and_rename(linked ? linked : path, exists ? old.st_mode & 0777 : 0666 & ~mask,
                                 contents);
        if (errno)
            die_errno(path);
        free(linked);
    }
}
