#undef exit
#undef free
#include "harness.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/pool.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

_Noreturn void harness_exit(int status);
void harness_free(void *memory);

/* Before each allocation; all of them form a ring. */
struct header {
    _Alignas(CACHE_LINE) struct header *before;
    struct header *after;
    size_t size;
};

static struct header ring = {&ring, &ring, 0};
static jmp_buf back;

void harness_exit(int status)
{
    longjmp(back, 1 + status);
}

void *allocate(size_t count, size_t size)
{
    void *memory;
    if (posix_memalign(&memory, CACHE_LINE, sizeof ring + count * size))
        abort();
    struct header *header = memory;
    *header = (struct header){&ring, ring.after, count * size};
    ring.after = ring.after->before = header;
    return memset(header + 1, 0, header->size);
}

void *allocate_aligned(size_t count, size_t size)
{
    return allocate(count, size);
}

void *allocate_large(size_t count, size_t size)
{
    return allocate(count, size);
}

void harness_free(void *memory)
{
    if (!memory)
        return;
    struct header *header = (struct header *)memory - 1;
    header->before->after = header->after;
    header->after->before = header->before;
    free(header);
}

void *resize(void *array, size_t count, size_t size)
{
    void *resized = allocate(count, size);
    if (array)
        memcpy(resized, array, MIN(count * size, ((struct header *)array - 1)->size));
    harness_free(array);
    return resized;
}

void *duplicate(const void *array, size_t count, size_t size)
{
    return memcpy(allocate(count, size), count ? array : "", count * size);
}

char *duplicate_text(const char *text, size_t length)
{
    return memcpy(allocate(length + 1, 1), length ? text : "", length);
}

void harness_run(void target(void), const void *bytes, size_t size)
{
    static FILE *file;
    if (!file && (!(file = tmpfile()) || dup2(fileno(file), STDIN_FILENO) < 0))
        abort();
    if (pwrite(STDIN_FILENO, bytes, size, 0) != (ssize_t)size ||
        ftruncate(STDIN_FILENO, (off_t)size) || lseek(STDIN_FILENO, 0, SEEK_SET))
        abort();
    pool_set_threads(1);
    if (!setjmp(back))
        target();
    for (struct header *header = ring.after, *next; header != &ring; header = next) {
        next = header->after;
        free(header);
    }
    ring.before = ring.after = &ring;
}
