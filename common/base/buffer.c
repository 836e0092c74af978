#include "base/buffer.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void buffer_enlarge(struct buffer *buffer, size_t more)
{
    buffer->capacity = MAX(2 * buffer->capacity, buffer->length + more + 1);
    buffer->data = resize(buffer->data, buffer->capacity, 1);
}

void buffer_add(struct buffer *buffer, const char *bytes, size_t length)
{
    if (length)
        memcpy(buffer_room(buffer, length), bytes, length);
    buffer->length += length;
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_item(struct buffer *buffer, const char *text)
{
    if (buffer->length)
        buffer_add_text(buffer, ", ");
    buffer_add_text(buffer, text);
}

char *buffer_text(struct buffer *buffer)
{
    *buffer_room(buffer, 1) = '\0';
    return buffer->data;
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}
