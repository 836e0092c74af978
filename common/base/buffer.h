/* Bytes that grow at the end. A zeroed buffer is empty. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include <stddef.h>

struct buffer {
    char *data;
    size_t length, capacity;
};

void buffer_enlarge(struct buffer *buffer, size_t more);

/* Where `more` bytes may be written; the caller adds to `length` what it did write. */
static inline char *buffer_room(struct buffer *buffer, size_t more)
{
    if (buffer->capacity - buffer->length <= more)
        buffer_enlarge(buffer, more);
    return buffer->data + buffer->length;
}

static inline void buffer_add_byte(struct buffer *buffer, char byte)
{
    *buffer_room(buffer, 1) = byte;
    buffer->length++;
}

void buffer_add(struct buffer *buffer, const char *bytes, size_t length);
void buffer_add_text(struct buffer *buffer, const char *text);

/* Adds an item to a list of the form "a, b, c". */
void buffer_add_item(struct buffer *buffer, const char *text);

/* The contents as a C string, until the next change. */
char *buffer_text(struct buffer *buffer);

void buffer_free(struct buffer *buffer);

#endif
