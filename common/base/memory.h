/* Allocation that succeeds or ends the command with a message. Release with free(). */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

enum { CACHE_LINE = 64 };

/* `count` zeroed elements. */
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);

/* `count` zeroed elements that start on a cache line. */
__attribute__((returns_nonnull)) void *allocate_aligned(size_t count, size_t size);

/* `count` elements that are not zeroed, on huge pages if there are enough of them to gain by it. */
__attribute__((returns_nonnull)) void *allocate_large(size_t count, size_t size);

/* From now on, large arrays go back to the system when they are freed. By default, glibc keeps
 * them for the thread that made them. That is a little quicker, but leaves holes in the heap. */
void memory_return_promptly(void);

/* As realloc: new elements are not zeroed, and `array` may be NULL. */
__attribute__((returns_nonnull)) void *resize(void *array, size_t count, size_t size);

__attribute__((returns_nonnull)) void *duplicate(const void *array, size_t count, size_t size);

/* A C string of the first `length` bytes. */
__attribute__((returns_nonnull)) char *duplicate_text(const char *text, size_t length);

/* Makes room for array[count] in an array that has only ever grown by this function, one element
 * at a time. The capacity is the next power of two, so nobody needs to store it. */
static inline void *grow(void *array, size_t count, size_t size)
{
    return count & (count - 1) ? array : resize(array, count ? 2 * count : 1, size);
}

static inline size_t divide_up(size_t count, size_t by)
{
    return (count + by - 1) / by;
}

static inline size_t round_up(size_t count, size_t multiple)
{
    return divide_up(count, multiple) * multiple;
}

#endif
