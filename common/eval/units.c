#include "eval/units.h"

#include "base/memory.h"
#include "eval/predictions.h"

#include <stdlib.h>

size_t units_state(struct unit_states *states, size_t group, size_t unit)
{
    return cells_place(&states->pairs, (struct cell){(uint32_t)group, (uint32_t)unit});
}

/* A new array of the states, by group and then in label order, whatever the order of the rows. */
static uint32_t *sort_states(struct unit_states *states)
{
    size_t count, *ids = labels_sorted(&states->labels, NULL, &count);
    uint32_t *ranks = allocate(count, sizeof *ranks);
    labels_warn_alike(&states->labels, ids, count);
    for (size_t i = 0; i < count; i++)
        ranks[ids[i]] = (uint32_t)i;
    for (size_t i = 0; i < states->pairs.count; i++)
        states->pairs.at[i].prediction = ranks[states->pairs.at[i].prediction];
    free(ranks);
    free(ids);
    return cells_order(&states->pairs);
}

/* Records a unit's shares in the items of its group's state, which it is about to join. */
static void add_unit(struct units *units, const struct evaluator *evaluator, void *group,
                     const void *unit)
{
    struct population items = evaluator->population(unit);
    uint32_t *places = allocate(items.count, sizeof *places);
    size_t shares = units->count ? units->ends[units->count - 1] : 0;
    for (size_t i = 0; i < items.count; i++)
        places[i] = (uint32_t)(units->item_count + i);
    if (evaluator->locate)
        evaluator->locate(group, unit, places);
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

/* `units` may be NULL. */
static void merge_states(struct predictions *predictions, const struct cells *pairs,
                         const uint32_t *order, struct units *units)
{
    void **states = predictions->states;
    predictions->states = NULL;
    predictions->groups = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        size_t group = pairs->at[order[i]].truth;
        if (units)
            add_unit(&units[group], predictions->evaluator, predictions_state(predictions, group),
                     states[order[i]]);
        predictions_merge(predictions, group, states[order[i]]);
    }
    free(states);
}

/* Two models' states have the same items in the same order, so one record serves both. */
struct units *units_merge(struct unit_states *states, struct predictions *predictions,
                          struct predictions *other)
{
    const struct cells *pairs = &states->pairs;
    uint32_t *order = sort_states(states);
    struct units *units =
        allocate(pairs->at[order[pairs->count - 1]].truth + (size_t)1, sizeof *units);
    merge_states(predictions, pairs, order, units);
    if (other)
        merge_states(other, pairs, order, NULL);
    free(order);
    return units;
}
