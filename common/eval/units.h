/* --unit: each unit of each group fills a state of its own. Those are then merged into the groups'
 * states, with a record of what each one brought. */
#ifndef EVAL_UNITS_H
#define EVAL_UNITS_H

#include "eval/evaluator.h"
#include "metrics/cells.h"

/* A zeroed one is ready for use. */
struct unit_states {
    struct labels labels;
    struct cells pairs; /* cell i is the group and the unit of state i */
};

/* The state for the rows of a unit, by its label, within a group. */
size_t units_state(struct unit_states *states, size_t group, size_t unit);

/* Leaves a state for each group, and returns a new array of each one's units. `other` may be NULL.
 */
struct units *units_merge(struct unit_states *states, struct predictions *predictions,
                          struct predictions *other);

#endif
