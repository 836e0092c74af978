#include "eval/groups.h"

#include "base/memory.h"
#include "base/sort.h"

#include <stdio.h>
#include <stdlib.h>

void groups_divide(struct key *key, const double *labels, size_t stride, uint32_t *parts,
                   size_t count)
{
    size_t known = key->parts.count;
    for (size_t row = 0; row < count; row++, labels += stride) {
        struct cell part = {parts[row], isnan(*labels) ? CELL_NO_ANSWER : (uint32_t)*labels};
        parts[row] = (uint32_t)cells_place(&key->parts, part);
    }
    for (; known < key->parts.count; key->firsts[known++] = 0)
        key->firsts = grow(key->firsts, known, sizeof *key->firsts);
}

void *groups_state(struct evaluation *evaluation, size_t part)
{
    while (part >= evaluation->groups) {
        evaluation->states =
            grow(evaluation->states, evaluation->groups, sizeof *evaluation->states);
        evaluation->states[evaluation->groups++] = allocate(1, evaluation->evaluator->state_size);
    }
    return evaluation->states[part];
}

/* Replaces the order of the earlier parts, which is NULL if they have none, by that of the key's
 * parts. Within an earlier part they go in label order, and rows without a label come last. */
static uint32_t *sort_parts(const struct key *key, uint32_t *earlier, size_t earlier_count)
{
    size_t count, *ids = labels_sorted(&key->labels, NULL, &count);
    uint64_t *ranks = allocate(count + earlier_count, sizeof *ranks),
             *earlier_ranks = ranks + count;
    uint64_t *keys = allocate(key->parts.count, sizeof *keys);
    labels_warn_alike(&key->labels, ids, count);
    for (size_t i = 0; i < count; i++)
        ranks[ids[i]] = i;
    for (size_t i = 0; i < earlier_count; i++)
        earlier_ranks[earlier[i]] = i;
    for (size_t i = 0; i < key->parts.count; i++) {
        struct cell part = key->parts.at[i];
        keys[i] = (earlier ? earlier_ranks[part.truth] : part.truth) << 32 |
                  (part.prediction == CELL_NO_ANSWER ? count : ranks[part.prediction]);
    }
    uint32_t *order = sort_order(keys, key->parts.count);
    free(keys);
    free(ranks);
    free(ids);
    free(earlier);
    return order;
}

/* Merges a unit's state into its group's, and records the unit's share in each item of that. */
static void merge_unit(struct units *units, const struct evaluator *evaluator, void *group,
                       const void *unit)
{
    struct population items = evaluator->population(unit);
    uint32_t *places = allocate(items.count, sizeof *places);
    size_t shares = units->count ? units->ends[units->count - 1] : 0;
    for (size_t i = 0; i < items.count; i++)
        places[i] = (uint32_t)(units->item_count + i);
    evaluator->merge(group, unit, places);
    for (size_t i = 0; i < items.count; i++) {
        units->shares = grow(units->shares, shares, sizeof *units->shares);
        units->shares[shares++] = (struct share){places[i], items.weights ? items.weights[i] : 1};
        units->item_count = MAX(units->item_count, places[i] + (size_t)1);
    }
    units->ends = grow(units->ends, units->count, sizeof *units->ends);
    units->ends[units->count++] = shares;
    free(places);
    free(items.order);
}

/* Returns a new array of each group's units. Merging in label order makes the intervals
 * independent of the order of the units in the file. */
static struct units *merge_units(struct evaluation *evaluation, const struct cells *parts,
                                 const uint32_t *order)
{
    struct units *units = allocate(parts->at[order[parts->count - 1]].truth + 1, sizeof *units);
    void **states = evaluation->states;
    evaluation->states = NULL;
    evaluation->groups = 0;
    for (size_t i = 0; i < parts->count; i++) {
        size_t group = parts->at[order[i]].truth;
        merge_unit(&units[group], evaluation->evaluator, groups_state(evaluation, group),
                   states[order[i]]);
    }
    free(states);
    return units;
}

void groups_finish(struct groups *groups, struct evaluation *evaluation)
{
    for (size_t i = 0; i < groups->columns; i++)
        groups->order =
            sort_parts(&groups->by[i], groups->order, i ? groups->by[i - 1].parts.count : 0);
    if (!groups->unit.parts.count)
        return;
    uint32_t *order = sort_parts(&groups->unit, NULL, 0);
    if (evaluation->rival) /* its states have the same items, so one record serves both */
        free(merge_units(evaluation->rival, &groups->unit.parts, order));
    groups->units = merge_units(evaluation, &groups->unit.parts, order);
    free(order);
}

/* NULL for rows that have no label in this column. */
static const char *label_of(const struct groups *groups, size_t group, size_t column)
{
    for (size_t later = groups->columns - 1; later > column; later--)
        group = groups->by[later].parts.at[group].truth;
    uint32_t id = groups->by[column].parts.at[group].prediction;
    return id == CELL_NO_ANSWER ? NULL : labels_text(&groups->by[column].labels, id);
}

void groups_write_titles(const struct groups *groups, struct writer *out)
{
    if (groups->file)
        writer_label(out, "file");
    for (size_t i = 0; i < groups->columns; i++) {
        char title[32];
        snprintf(title, sizeof title, groups->columns > 1 ? "group%zu" : "group", i + 1);
        writer_label(out, groups->by[i].title ? groups->by[i].title : title);
    }
}

void groups_write_labels(const struct groups *groups, size_t group, struct writer *out)
{
    if (groups->file)
        writer_label(out, groups->file);
    for (size_t i = 0; i < groups->columns; i++) {
        if (label_of(groups, group, i))
            writer_label(out, label_of(groups, group, i));
        else
            writer_word(out, "NA");
    }
}

char *groups_prefix(const struct groups *groups, size_t group)
{
    struct buffer text = {0};
    if (groups->file)
        buffer_add_item(&text, groups->file);
    for (size_t i = 0; i < groups->columns; i++)
        buffer_add_item(&text, label_of(groups, group, i) ? label_of(groups, group, i) : "NA");
    buffer_add_text(&text, text.length ? ": " : "");
    return buffer_text(&text);
}
