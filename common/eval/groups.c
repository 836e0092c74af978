#include "eval/groups.h"

#include "base/memory.h"
#include "base/sort.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_REPEATS = 3 }; /* of one warning, for different groups */

void groups_divide(struct by_column *column, const double *labels, size_t stride, uint32_t *parts,
                   size_t count)
{
    size_t known = column->parts.count;
    for (size_t row = 0; row < count; row++, labels += stride) {
        struct cell part = {parts[row], isnan(*labels) ? CELL_NO_ANSWER : (uint32_t)*labels};
        parts[row] = (uint32_t)cells_place(&column->parts, part);
    }
    for (; known < column->parts.count; column->firsts[known++] = 0)
        column->firsts = grow(column->firsts, known, sizeof *column->firsts);
}

void *groups_state(struct evaluation *evaluation, size_t group)
{
    while (group >= evaluation->group_count) {
        evaluation->states =
            grow(evaluation->states, evaluation->group_count, sizeof *evaluation->states);
        evaluation->states[evaluation->group_count++] =
            allocate(1, evaluation->evaluator->state_size);
    }
    return evaluation->states[group];
}

/* A new array of each label's place in label order. Warns of labels that look alike. */
static uint32_t *rank_labels(const struct labels *labels)
{
    size_t count, *ids = labels_sorted(labels, NULL, &count);
    uint32_t *ranks = allocate(count, sizeof *ranks);
    labels_warn_alike(labels, ids, count);
    for (uint32_t i = 0; i < count; i++)
        ranks[ids[i]] = i;
    free(ids);
    return ranks;
}

/* Sorts the parts of each column by their earlier part, and then in label order. Rows without a
 * label come last. */
static void sort_groups(struct groups *groups)
{
    uint32_t *places = allocate(1, sizeof *places); /* of the earlier parts: at first, one */
    for (const struct by_column *column = groups->by; column < groups->by + groups->columns;
         column++) {
        uint32_t *ranks = rank_labels(&column->labels);
        uint64_t *keys = allocate(column->parts.count, sizeof *keys);
        for (size_t i = 0; i < column->parts.count; i++) {
            struct cell part = column->parts.at[i];
            keys[i] = (uint64_t)places[part.truth] << 32 |
                      (part.prediction == CELL_NO_ANSWER ? CELL_NO_ANSWER : ranks[part.prediction]);
        }
        free(groups->order);
        groups->order = sort_order(keys, column->parts.count);
        places = resize(places, column->parts.count, sizeof *places);
        for (uint32_t i = 0; i < column->parts.count; i++)
            places[groups->order[i]] = i;
        free(keys);
        free(ranks);
    }
    free(places);
}

/* The units go in label order, so that their order in the file cannot change an interval. */
static void list_units(struct groups *groups, size_t count)
{
    struct cell *cells = groups->shares.at;
    uint32_t *ranks = rank_labels(&groups->unit_labels);
    for (size_t i = 0; i < groups->shares.count; i++)
        cells[i].prediction = ranks[cells[i].prediction];
    uint32_t *order = cells_order(&groups->shares);
    struct share *shares = allocate(groups->shares.count, sizeof *shares);
    groups->units = allocate(count, sizeof *groups->units);
    for (size_t i = 0; i < groups->shares.count; i++) {
        struct cell cell = cells[order[i]];
        struct units *units = &groups->units[cell.truth];
        shares[i] = (struct share){cell.rival, groups->shares.weights[order[i]]};
        if (!units->count)
            units->shares = &shares[i];
        if (!units->count || cell.prediction != cells[order[i - 1]].prediction)
            units->ends = grow(units->ends, units->count++, sizeof *units->ends);
        units->ends[units->count - 1] = (size_t)(&shares[i] + 1 - units->shares);
    }
    free(order);
    free(ranks);
}

void groups_finish(struct groups *groups, size_t count)
{
    sort_groups(groups);
    if (groups->shares.count)
        list_units(groups, count);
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

void groups_start_row(const struct result *result, struct writer *out)
{
    if (result->groups->file)
        writer_label(out, result->groups->file);
    for (size_t i = 0; i < result->groups->columns; i++) {
        const char *label = label_of(result->groups, result->group, i);
        (label ? writer_label : writer_word)(out, label ? label : "NA");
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

void groups_warn(const struct result *result, const char *format, ...)
{
    struct group_warnings *warnings = result->groups->warnings;
    size_t entry = dict_intern(&warnings->due, format, strlen(format), 0);
    char text[MESSAGE_SIZE], *group = groups_prefix(result->groups, result->group);
    if (++warnings->due.entries[entry].value <= MAX_REPEATS || !*group) {
        va_list values;
        va_start(values, format);
        vsnprintf(text, sizeof text, format, values);
        va_end(values);
        warning("%s%s", group, text);
    } else {
        warnings->untold++;
    }
    free(group);
}
