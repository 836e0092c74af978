#define _GNU_SOURCE /* MADV_HUGEPAGE */
#include "base/memory.h"

#include "base/message.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { HUGE_PAGE = 2 << 20 };

static void *checked(void *memory)
{
    if (!memory)
        die("out of memory");
    return memory;
}

/* Never 0, for which libc may return NULL. */
static size_t bytes(size_t count, size_t size)
{
    if (size && count > SIZE_MAX / 2 / size)
        die("out of memory");
    return MAX(count * size, 1);
}

void *allocate(size_t count, size_t size)
{
    return checked(calloc(1, bytes(count, size)));
}

void *allocate_aligned(size_t count, size_t size)
{
    size_t total = round_up(bytes(count, size), CACHE_LINE);
    return memset(checked(aligned_alloc(CACHE_LINE, total)), 0, total);
}

void *allocate_large(size_t count, size_t size)
{
    size_t total = bytes(count, size);
    if (total < HUGE_PAGE)
        return checked(malloc(total));
    void *memory = checked(aligned_alloc(HUGE_PAGE, round_up(total, HUGE_PAGE)));
#ifdef MADV_HUGEPAGE
    madvise(memory, total / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return memory;
}

void memory_return_promptly(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
}

void *resize(void *array, size_t count, size_t size)
{
    return checked(realloc(array, bytes(count, size)));
}

void *duplicate(const void *array, size_t count, size_t size)
{
    void *copy = resize(NULL, count, size);
    return count ? memcpy(copy, array, count * size) : copy;
}

char *duplicate_text(const char *text, size_t length)
{
    char *copy = allocate(length + 1, 1);
    return length ? memcpy(copy, text, length) : copy;
}
