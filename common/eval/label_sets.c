#include "eval/label_sets.h"

#include "base/memory.h"
#include "eval/count_classes.h"
#include "eval/predictions.h"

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

static struct sets split_sets(struct predictions *predictions)
{
    struct labels *labels = predictions->labels;
    struct sets sets = {.at = allocate(labels_count(labels), sizeof *sets.at)};
    size_t *ids = labels_sorted(labels, NULL, &sets.count);
    for (size_t i = 0; i < sets.count; i++)
        sets.at[ids[i]].rank = (uint32_t)i;
    free(ids);
    for (size_t group = 0; group < predictions->groups; group++) {
        const struct counts *counts = predictions->states[group];
        for (size_t i = 0; counts && i < 2 * counts->cells.count; i++) {
            uint32_t id =
                i % 2 ? counts->cells.at[i / 2].prediction : counts->cells.at[i / 2].truth;
            if (id != CELL_NO_ANSWER && !sets.at[id].labels)
                split(&sets.at[id], labels, id, predictions->config->set_separator);
        }
    }
    return sets;
}

static void flag_members(const struct set *set, bool *flags)
{
    for (size_t i = 0; i < set->count; i++)
        flags[set->labels[i]] = true;
}

/* Returns a new array of each label's place among the classes. */
static uint32_t *set_classes(struct predictions *predictions, const struct sets *sets)
{
    size_t labels = labels_count(predictions->labels);
    bool *actual = allocate(labels, 3 * sizeof *actual), *predicted = actual + labels,
         *present = predicted + labels;
    for (size_t group = 0; group < predictions->groups; group++) {
        const struct counts *counts = predictions->states[group];
        for (size_t i = 0; counts && i < counts->cells.count; i++) {
            flag_members(set_of(sets, counts->cells.at[i].truth), actual);
            flag_members(set_of(sets, counts->cells.at[i].prediction), predicted);
        }
    }
    for (size_t id = 0; id < labels; id++)
        present[id] = actual[id] || predicted[id];
    uint32_t *places = predictions_set_classes(predictions, present);
    if (!predictions->class_count)
        die("every set of labels is empty");
    labels_warn_alike(predictions->labels, predictions->classes, predictions->class_count);
    predictions_check_overlap(predictions, actual, predicted, true);
    count_classes_limit(predictions, actual, predicted);
    free(actual);
    return places;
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

void label_sets_finish(struct predictions *predictions)
{
    struct sets sets = split_sets(predictions);
    uint32_t *places = set_classes(predictions, &sets);
    for (size_t group = 0; group < predictions->groups; group++)
        if (predictions->states[group])
            expand(predictions->states[group], &sets, places);
    for (size_t i = 0; i < sets.count; i++)
        free(sets.at[i].labels);
    free(sets.at);
    free(places);
}
