#include "cli/suggest.h"

#include "base/memory.h"

#include <stdbool.h>
#include <string.h>

enum { MAX_NAME = 40, MIN_PART = 3, MAX_SLIPS = 2 };

/* The letters to add, drop, change or swap with their neighbour to turn one text into the other.
 * edits[i][j] is that for the first i letters of `a` and the first j of `b`. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t edits[MAX_NAME + 1][MAX_NAME + 1], rows = strlen(a), columns = strlen(b);
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t least = i + j;
            if (i && j) {
                least = MIN(edits[i - 1][j], edits[i][j - 1]) + 1;
                least = MIN(least, edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                least = MIN(least, edits[i - 2][j - 2] + 1);
            edits[i][j] = least;
        }
    }
    return edits[rows][columns];
}

static bool holds(const char *whole, const char *part)
{
    return strlen(part) >= MIN_PART && strstr(whole, part);
}

void suggest_offer(struct suggestion *suggestion, const char *name)
{
    char typed[MAX_NAME + 1] = "";
    if (suggestion->length > MAX_NAME || strlen(name) > MAX_NAME)
        return;
    memcpy(typed, suggestion->typed, suggestion->length);
    size_t distance = edit_distance(typed, name);
    bool near = distance <= MIN(MAX_SLIPS, suggestion->length / 3) || holds(name, typed) ||
                holds(typed, name);
    if (near && (!suggestion->nearest || distance < suggestion->distance)) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}
