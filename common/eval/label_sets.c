#include "eval/label_sets.h"

#include "base/memory.h"
#include "text/sets.h"

#include <stdlib.h>

/* A set as it was written. An array of these goes by the id of that text. */
struct set {
    uint32_t *labels; /* rising, and each once; or NULL if no cell has the set */
    uint32_t count;
    uint32_t rank; /* among the sets as written, in label order */
};

static int compare(const void *first, const void *second)
{
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static void split(struct set *set, struct labels *labels, size_t id, char separator)
{
    struct list members = sets_split(labels_text(labels, id), separator);
    set->labels = allocate(members.count + 1, sizeof *set->labels);
    for (size_t i = 0; i < members.count; i++)
        set->labels[i] = (uint32_t)labels_add(labels, members.at[i], false);
    qsort(set->labels, members.count, sizeof *set->labels, compare);
    for (size_t i = 0; i < members.count; i++)
        if (i == 0 || set->labels[i] != set->labels[i - 1])
            set->labels[set->count++] = set->labels[i];
    options_free_list(&members);
}

/* Takes a set apart, unless that is done, and marks its labels. */
static void mark_set(struct evaluation *evaluation, struct set *sets, uint32_t id, unsigned mark)
{
    if (id == CELL_NO_ANSWER)
        return;
    if (!sets[id].labels)
        split(&sets[id], evaluation->classes.labels, id, evaluation->config->set_separator);
    for (size_t i = 0; i < sets[id].count; i++)
        classes_mark(&evaluation->classes, sets[id].labels[i], mark);
}

static struct set *split_sets(struct evaluation *evaluation, size_t *count)
{
    size_t *ids = labels_sorted(evaluation->classes.labels, NULL, count);
    struct set *sets = allocate(*count, sizeof *sets);
    for (uint32_t i = 0; i < *count; i++)
        sets[ids[i]].rank = i;
    free(ids);
    for (size_t group = 0; group < evaluation->group_count; group++) {
        const struct counts *counts = evaluation->states[group];
        for (size_t i = 0; i < counts->cells.count; i++) {
            mark_set(evaluation, sets, counts->cells.at[i].truth, IN_TRUTH);
            mark_set(evaluation, sets, counts->cells.at[i].prediction, IN_PREDICTIONS);
        }
    }
    return sets;
}

/* Appends the labels in either set, and returns whether the sets are equal. */
static bool add_members(struct members *members, size_t *count, const struct set *truth,
                        const struct set *prediction, const uint32_t *class_of)
{
    bool equal = true;
    for (size_t i = 0, j = 0; i < truth->count || j < prediction->count;) {
        uint32_t a = i < truth->count ? truth->labels[i] : UINT32_MAX;
        uint32_t b = j < prediction->count ? prediction->labels[j] : UINT32_MAX;
        members->at = grow(members->at, *count, sizeof *members->at);
        members->at[(*count)++] = (struct member){class_of[MIN(a, b)], a <= b, b <= a};
        equal &= a == b;
        i += a <= b;
        j += b <= a;
    }
    return equal;
}

static void expand(struct counts *counts, const struct set *sets, const uint32_t *class_of)
{
    static const struct set no_answer = {.rank = CELL_NO_ANSWER};
    struct members *members = &counts->members;
    size_t count = 0;
    members->ends = allocate(counts->cells.count, sizeof *members->ends);
    for (size_t i = 0; i < counts->cells.count; i++) {
        struct cell *cell = &counts->cells.at[i];
        const struct set *truth = &sets[cell->truth];
        const struct set *prediction =
            cell->prediction == CELL_NO_ANSWER ? &no_answer : &sets[cell->prediction];
        bool equal =
            add_members(members, &count, truth, prediction, class_of) && prediction != &no_answer;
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
    size_t count;
    struct set *sets = split_sets(evaluation, &count);
    classes_from_marks(&evaluation->classes);
    if (!evaluation->classes.count)
        die("every set of labels is empty");
    classes_check_labels(&evaluation->classes, true);
    classes_check_listed(&evaluation->classes, true);
    for (size_t group = 0; group < evaluation->group_count; group++)
        expand(evaluation->states[group], sets, evaluation->classes.of_label);
    for (size_t i = 0; i < count; i++)
        free(sets[i].labels);
    free(sets);
}
