/* Counts the skipped lines that may have been meant as rows, for a warning at the end. */
#ifndef TABLE_SKIPPED_H
#define TABLE_SKIPPED_H

#include "table/input.h"

/* A zeroed count is empty. */
struct skipped {
    uint64_t count;
    uint64_t pending; /* they count only if a row follows in the same file */
    const char *file; /* of the first */
    uint64_t line;
};

/* Adds the line at the front of the input, as a pending one. */
static inline void skipped_add(struct skipped *skipped, const struct input *input)
{
    if (!skipped->count && !skipped->pending) {
        skipped->file = input->name;
        skipped->line = input->lines + 1;
    }
    skipped->pending++;
}

static inline void skipped_confirm(struct skipped *skipped)
{
    skipped->count += skipped->pending;
    skipped->pending = 0;
}

#endif
