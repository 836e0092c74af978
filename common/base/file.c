#include "base/file.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 64 }; /* more than the system follows, so it reports a loop first */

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

/* A CR is part of a line end only before an LF; by itself it would hide the text before it. */
static void escape_for_terminal(struct buffer *buffer)
{
    struct buffer escaped = {0};
    const char *line = buffer_text(buffer), *end = line + buffer->length;
    for (size_t length; line < end; line += length) {
        const char *feed = memchr(line, '\n', (size_t)(end - line));
        length = (size_t)((feed ? feed + 1 : end) - line);
        size_t ending = !feed ? 0 : 1 + (feed > line && feed[-1] == '\r');
        char *room = buffer_room(&escaped, TERMINAL_ESCAPE_BYTES * length);
        escaped.length += terminal_escape(room, line, length - ending, "\t");
        buffer_add(&escaped, line + length - ending, ending);
    }
    buffer_free(buffer);
    *buffer = escaped;
}

void file_write(int descriptor, const char *name, struct buffer *buffer)
{
    if (buffer->length && isatty(descriptor)) {
        message_clear_status();
        escape_for_terminal(buffer);
    }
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

char *file_beside(const char *path, const char *name)
{
    struct buffer joined = {0};
    const char *slash = strrchr(path, '/');
    if (slash && *name != '/')
        buffer_add(&joined, path, (size_t)(slash + 1 - path));
    buffer_add_text(&joined, name);
    return buffer_text(&joined);
}

char *file_follow_links(const char *path)
{
    char *reached = duplicate_text(path, strlen(path)), target[PATH_MAX];
    for (int links = 0; links < MAX_LINKS; links++) {
        ssize_t length = readlink(reached, target, sizeof target - 1);
        if (length < 0)
            break;
        target[length] = '\0';
        char *next = file_beside(reached, target);
        free(reached);
        reached = next;
    }
    return reached;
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

/* Fills the temporary file and renames it. Returns 0 or an errno. */
static int commit(int descriptor, const char *temporary, const char *path,
                  const struct buffer *contents)
{
    struct stat old;
    mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, stat(path, &old) == 0 ? old.st_mode & 0777 : 0666 & ~mask);
    if (!write_all(descriptor, contents) || fsync(descriptor) != 0 || close(descriptor) != 0)
        return errno;
    if (fatal_signal_pending())
        return EINTR;
    return rename(temporary, path) == 0 ? 0 : errno;
}

/* Without contents, it only tries whether the temporary file can be made. Signals wait until that
 * file is renamed or gone. */
static void replace_by_rename(const char *path, const struct buffer *contents)
{
    char *target = file_follow_links(path), *temporary = file_beside(target, ".nn-XXXXXX");
    sigset_t all, before;

    signal(SIGXFSZ, SIG_IGN);
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int descriptor = mkstemp(temporary), error = descriptor < 0 ? errno : 0;
    if (descriptor >= 0) {
        if (contents)
            error = commit(descriptor, temporary, target, contents);
        else
            close(descriptor);
        if (error || !contents)
            unlink(temporary);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (error)
        die("%s: %s", path, strerror(error));
    free(temporary);
    free(target);
}

static bool is_stdout(const char *path)
{
    struct stat file, out;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) && fstat(STDOUT_FILENO, &out) == 0 &&
           file.st_dev == out.st_dev && file.st_ino == out.st_ino;
}

/* If the file is stdout, a rename would leave the shell with the old one. */
static bool needs_rename(const char *path)
{
    struct stat old;
    return stat(path, &old) != 0 || (S_ISREG(old.st_mode) && !is_stdout(path));
}

void file_check_replaceable(const char *path)
{
    struct stat old;
    if (stat(path, &old) == 0 && S_ISDIR(old.st_mode))
        die("%s: %s", path, strerror(EISDIR));
    if (access(path, W_OK) != 0 && (errno != ENOENT || !*path))
        die_errno(path);
    if (needs_rename(path))
        replace_by_rename(path, NULL);
}

bool file_holds_other(const char *path, const char *word)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_size || is_stdout(path))
        return false;
    FILE *file = fopen(path, "r");
    if (!file)
        die_errno(path);
    char *line = NULL;
    size_t size = 0;
    bool other = true;
    while (getline(&line, &size, file) >= 0) {
        const char *text = line + strspn(line, " \t\r\n\xef\xbb\xbf"); /* and a byte-order mark */
        if (*text && *text != '#') {
            other = strcspn(text, " \t") != strlen(word) || strncmp(text, word, strlen(word)) != 0;
            break;
        }
    }
    free(line);
    fclose(file);
    return other;
}

void file_replace(const char *path, struct buffer *contents)
{
    if (needs_rename(path)) {
        replace_by_rename(path, contents);
    } else if (is_stdout(path)) {
        file_write_stdout(contents);
    } else {
        int descriptor = file_create(path);
        file_write(descriptor, path, contents);
        file_close(descriptor, path);
    }
}
