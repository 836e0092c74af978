/* --multi-label. While the rows are read, each set as written counts as one label. Only the
 * distinct sets are then taken apart. */
#include "eval/counts.h"

#include "base/memory.h"

#include <stdlib.h>

/* The labels in each set that a cell has, by the id of the set as it was written. */
struct sets {
    struct set {
        uint32_t *labels; /* rising, and each once; or NULL if no cell has the set */
        uint32_t count;
        uint32_t rank; /* among the sets as written, in label order */
    } *at;
    size_t count;
};

static int compare(const void *first, const void *second)
{
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static void split(struct set *set, struct labels *labels, size_t id, char separator)
{
    const char *text = labels_text(labels, id);
    size_t count = 0;
    set->labels = allocate(strlen(text) / 2 + 1, sizeof *set->labels);
    while (*text) {
        size_t length = strcspn(text, (char[]){separator, '\0'}), kept = length;
        while (kept && is_blank(text[kept - 1]))
            kept--;
        char *member = duplicate_text(text, kept);
        if (kept)
            set->labels[count++] =
                (uint32_t)labels_add(labels, member + strspn(member, " \t"), false);
        free(member);
        text += length + (text[length] != '\0');
    }
    qsort(set->labels, count, sizeof *set->labels, compare);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || set->labels[i] != set->labels[i - 1])
            set->labels[set->count++] = set->labels[i];
}

static const struct set *set_of(const struct sets *sets, uint32_t id)
{
    static const struct set no_answer = {.rank = CELL_NO_ANSWER};
    return id == CELL_NO_ANSWER ? &no_answer : &sets->at[id];
}

/* Takes a set apart, unless that is done, and marks its labels. */
static void mark_set(struct evaluation *evaluation, struct sets *sets, uint32_t id, unsigned mark)
{
    if (id == CELL_NO_ANSWER)
        return;
    struct set *set = &sets->at[id];
    if (!set->labels)
        split(set, evaluation->classes.labels, id, evaluation->config->set_separator);
    for (size_t i = 0; i < set->count; i++)
        classes_mark(&evaluation->classes, set->labels[i], mark);
}

static struct sets split_sets(struct evaluation *evaluation)
{
    struct labels *labels = evaluation->classes.labels;
    struct sets sets = {.at = allocate(labels_count(labels), sizeof *sets.at)};
    size_t *ids = labels_sorted(labels, NULL, &sets.count);
    for (size_t i = 0; i < sets.count; i++)
        sets.at[ids[i]].rank = (uint32_t)i;
    free(ids);
    for (size_t group = 0; group < evaluation->groups; group++) {
        const struct counts *counts = evaluation->states[group];
        for (size_t i = 0; i < counts->cells.count; i++) {
            mark_set(evaluation, &sets, counts->cells.at[i].truth, IN_TRUTH);
            mark_set(evaluation, &sets, counts->cells.at[i].prediction, IN_PREDICTIONS);
        }
    }
    return sets;
}

/* Appends the labels in either set, and returns whether the sets are equal. */
static bool add_members(struct members *members, size_t *count, const struct set *truth,
                        const struct set *prediction, const uint32_t *places)
{
    bool equal = true;
    for (size_t i = 0, j = 0; i < truth->count || j < prediction->count;) {
        uint32_t a = i < truth->count ? truth->labels[i] : UINT32_MAX;
        uint32_t b = j < prediction->count ? prediction->labels[j] : UINT32_MAX;
        members->at = grow(members->at, *count, sizeof *members->at);
        members->at[(*count)++] = (struct member){places[MIN(a, b)], a <= b, b <= a};
        equal &= a == b;
        i += a <= b;
        j += b <= a;
    }
    return equal;
}

static void expand(struct counts *counts, const struct sets *sets, const uint32_t *places)
{
    struct members *members = &counts->members;
    size_t count = 0;
    members->ends = allocate(counts->cells.count, sizeof *members->ends);
    for (size_t i = 0; i < counts->cells.count; i++) {
        struct cell *cell = &counts->cells.at[i];
        const struct set *truth = set_of(sets, cell->truth),
                         *prediction = set_of(sets, cell->prediction);
        bool equal = add_members(members, &count, truth, prediction, places) &&
                     cell->prediction != CELL_NO_ANSWER;
        cell->truth = truth->rank;
        cell->prediction = equal ? truth->rank : prediction->rank;
        members->ends[i] = count;
    }
    uint64_t *classes = allocate(count, sizeof *classes);
    for (size_t i = 0; i < count; i++)
        classes[i] = members->at[i].class;
    counts_set_classes(counts, classes, count);
    for (size_t i = 0; i < count; i++)
        members->at[i].class = counts_own(counts, members->at[i].class);
}

void label_sets_finish(struct evaluation *evaluation)
{
    struct sets sets = split_sets(evaluation);
    classes_settle(&evaluation->classes);
    if (!evaluation->classes.count)
        die("every set of labels is empty");
    classes_check_labels(&evaluation->classes, true);
    classes_check_listed(&evaluation->classes, true);
    for (size_t group = 0; group < evaluation->groups; group++)
        expand(evaluation->states[group], &sets, evaluation->classes.places);
    for (size_t i = 0; i < sets.count; i++)
        free(sets.at[i].labels);
    free(sets.at);
}
