/* Holds the rows of several files, and brings together those of each id by sorting hashes. */
#ifndef EVAL_MATCH_H
#define EVAL_MATCH_H

#include "eval/sources.h"

enum { MATCH_WORD = sizeof(double), MATCH_PREFETCHES = 16 };
#define NO_RECORD UINT32_MAX

/* Ids with some fault, and the first of them. */
struct bad_ids {
    size_t count;
    const char *example;
};

/* A record is an id, padded with at least one NUL to whole words, and then its row's values. */
struct matching {
    struct inputs *inputs;
    struct buffer records;  /* one source after the other */
    size_t ends[SOURCES];   /* of each source's records, in words */
    size_t counts[SOURCES]; /* of the same */
    uint64_t *hashes;       /* of each record's id */
    uint32_t *starts;       /* of each record, in words */
    size_t rows;
    size_t parts;   /* of each id; the caller sets this and `inputs` */
    bool respelled; /* some ids are matched by value */
    bool refuted;   /* for that, dates were read in the wrong order of day and month */

    uint32_t (*matches)[SOURCES]; /* for each id, its record in each source or NO_RECORD */
    size_t ids, unmatched, repeats;
    struct bad_ids repeated[SOURCES];
    struct bad_ids lacking[SOURCES], extra[SOURCES]; /* against the source of the truth */
};

static inline const char *match_id_at(const struct matching *matching, size_t start)
{
    return matching->records.data + start * MATCH_WORD;
}

static inline const double *match_values_at(const struct matching *matching, size_t start)
{
    const char *id = match_id_at(matching, start);
    while (id[MATCH_WORD - 1])
        id += MATCH_WORD;
    return (const double *)(const void *)(id + MATCH_WORD);
}

static inline bool match_is_complete(const struct matching *matching, const uint32_t match[SOURCES])
{
    bool complete = true;
    for (size_t i = 0; i < SOURCES; i++)
        complete &= match[i] != NO_RECORD || !matching->inputs->sources[i].table;
    return complete;
}

/* The sources must come in their order. */
void match_add(struct matching *matching, size_t source, struct field id, const double *values);

/* After the last row. If the columns were only guessed, it may use fewer parts. */
void match_by_ids(struct matching *matching, bool guessed);

/* Whether rows with unmatched ids may still belong together in their order. They do not if an id
 * that all files have stands in different places. But numbers may just count the rows. */
bool match_allows_order(const struct matching *matching);

/* Matches the records by their places instead. */
void match_in_order(struct matching *matching);

void match_free(struct matching *matching);

#endif
