#define _GNU_SOURCE /* F_SETPIPE_SZ */
#include "table/input.h"

#include "base/guard.h"
#include "base/memory.h"
#include "base/message.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MIN_READ = 1 << 16, PIPE_BYTES = 1 << 20 };

/* Room to read about three blocks ahead. With less, the unread text must be moved too often. */
enum { SPARE_BYTES = 832 << 10 };

const char input_binary_problem[] = "a NUL byte, so this is not plain text; convert UTF-16 with "
                                    "iconv, or unpack gzip with zcat";

void input_open(struct input *input, const char *path, bool eager)
{
    bool standard = !strcmp(path, "-");
    *input = (struct input){.name = standard ? "stdin" : path, .eager = eager};
    input->descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY);
    if (input->descriptor < 0)
        die_errno(path);
    guard_input(path);
    if (isatty(input->descriptor))
        note("waiting for input from the terminal; Ctrl-D ends it");
#ifdef F_SETPIPE_SZ
    fcntl(input->descriptor, F_SETPIPE_SZ, PIPE_BYTES); /* the writer can go on while we parse */
#endif
    input->memory = allocate(2, INPUT_MARGIN);
    input->at = input->end = input->filled = input->memory + INPUT_MARGIN;
}

void input_close(struct input *input)
{
    if (input->memory && input->descriptor != STDIN_FILENO)
        close(input->descriptor);
    free(input->memory);
    input->memory = NULL;
}

static uint64_t count_lines(const char *at, const char *end)
{
    uint64_t lines = 0;
    for (; at < end; at++)
        lines += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return lines;
}

void input_consume(struct input *input, const char *next)
{
    input->lines += count_lines(input->at, next);
    input->at = next;
}

void input_refuse_binary(const struct input *input, const char *text, size_t length)
{
    const char *nul = memchr(text, '\0', length);
    if (nul)
        die("%s:%" PRIu64 ": %s", input->name, input->lines + count_lines(text, nul) + 1,
            input_binary_problem);
}

/* Moves what is not consumed to the front, and leaves room for `more` bytes after it. */
static void make_room(struct input *input, size_t more)
{
    size_t whole = (size_t)(input->end - input->at), kept = (size_t)(input->filled - input->at);
    if (input->at != input->memory + INPUT_MARGIN)
        memmove(input->memory + INPUT_MARGIN, input->at, kept);
    if (kept + more > input->capacity) {
        input->capacity = kept + more + MIN(3 * (kept + more), kept / 2 + SPARE_BYTES);
        input->memory = resize(input->memory, input->capacity + 3 * (size_t)INPUT_MARGIN, 1);
    }
    input->at = input->memory + INPUT_MARGIN;
    input->end = input->at + whole;
    input->filled = input->memory + INPUT_MARGIN + kept;
}

static size_t read_some(struct input *input, size_t max_bytes)
{
    ssize_t got;
    while ((got = read(input->descriptor, input->filled, max_bytes)) < 0)
        if (errno != EINTR)
            die_errno(input->name);
    input->ended = got == 0;
    if (got && input->after_cr && *input->filled == '\n') /* the rest of an eager CRLF */
        memmove(input->filled, input->filled + 1, (size_t)--got);
    input->after_cr = input->eager && got && input->filled[got - 1] == '\r';
    return (size_t)got;
}

static void read_more(struct input *input, size_t max_bytes)
{
    const char *fresh = input->filled;
    input->filled += read_some(input, max_bytes);
    if (input->ended && input->filled > input->end && !is_line_end(input->filled[-1]))
        *input->filled++ = '\n';
    memset(input->filled, 0, INPUT_MARGIN);

    const char *end = input->filled, *searched = MAX(fresh - 1, input->end);
    if (end > searched && end[-1] == '\r' && !input->eager && !input->ended)
        end--;
    while (end > searched && !is_line_end(end[-1]))
        end--;
    if (end > searched)
        input->end = end;
    if (input->filled - input->end <= INPUT_LONGEST_LINE)
        return;
    input_refuse_binary(input, input->at, (size_t)(input->filled - input->at));
    die("%s:%" PRIu64 ": the line is longer than the limit of 64 MiB", input->name,
        input->lines + count_lines(input->at, input->end) + 1);
}

bool input_need(struct input *input, size_t bytes)
{
    for (size_t have; (have = (size_t)(input->end - input->at)) < bytes;) {
        if (input->ended)
            return false;
        make_room(input, bytes - have + MIN_READ);
        read_more(input, bytes - have + MIN_READ);
    }
    return true;
}

void input_start_need(struct input *input, size_t bytes)
{
    size_t have = (size_t)(input->end - input->at), kept = (size_t)(input->filled - input->at);
    size_t consumed = (size_t)(input->at - input->memory) - INPUT_MARGIN;
    if (input->ended || have >= bytes)
        return;
    size_t more = bytes - have + MIN_READ;
    if (kept + more + 3 * (size_t)INPUT_MARGIN > consumed)
        return;
    make_room(input, more);
    read_more(input, more);
}

void input_read_ahead(struct input *input, size_t bytes)
{
    size_t used = (size_t)(input->filled - input->memory) - INPUT_MARGIN;
    if (!input->ended && used + bytes <= input->capacity)
        read_more(input, bytes);
}
