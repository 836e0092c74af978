#include "cli/lists.h"

#include "base/buffer.h"
#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

void options_add_to_list(struct list *list, char *item)
{
    list->at = grow(list->at, list->count, sizeof *list->at);
    list->at[list->count++] = item;
}

struct list options_list(const char *text)
{
    struct list list = {0};
    do {
        struct buffer item = {0};
        bool in_quotes = *text == '"';
        for (text += in_quotes; *text && *text != '\n' && (in_quotes || *text != ','); text++) {
            if (in_quotes && *text == '"' && text[1] != '"') {
                in_quotes = false;
                continue;
            }
            text += in_quotes && *text == '"';
            buffer_add_byte(&item, *text);
        }
        options_add_to_list(&list, buffer_text(&item));
    } while (*text++);
    return list;
}

struct list options_lines(const char *text)
{
    struct list list = {0};
    do {
        size_t length = strcspn(text, "\n");
        options_add_to_list(&list, duplicate_text(text, length));
        text += length;
    } while (*text++);
    return list;
}

void options_free_list(struct list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->at[i]);
    free(list->at);
    *list = (struct list){0};
}
