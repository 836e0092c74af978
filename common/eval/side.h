/* What evaluators do alike with one model's predictions. */
#ifndef EVAL_SIDE_H
#define EVAL_SIDE_H

#include "eval/evaluator.h"

/* The column of the truth in a table that has one. */
size_t side_truth_column(const struct table *table);

/* The field that follows the truth when nothing is named: 2, or 1 with --truth-file. */
size_t side_second_column(const struct side *side, const char *what);

size_t side_prediction_column(const struct side *side);

/* The state of a group, which starts if it is new. */
void *side_new_state(struct side *side, size_t group);

static inline void *side_state(struct side *side, size_t group)
{
    return group < side->groups && side->states[group] ? side->states[group]
                                                       : side_new_state(side, group);
}

/* Makes a label a class, whether or not a row has it. */
void side_declare(struct side *side, size_t id);

/* Sets the classes: those of --labels, and then in label order the others that are declared or
 * `present`, a flag for each label. Returns a new array of each label's place among them. */
uint32_t *side_set_classes(struct side *side, bool *present);

/* If the truth and the predictions each have several labels and share none, says so. */
void side_check_overlap(const struct side *side, const bool *actual, const bool *predicted,
                        bool fatal);

/* Dies unless there is a positive class. */
void side_demand_positive(const struct side *side, const char *what);

static inline const char *side_class(const struct side *side, size_t class)
{
    return labels_text(side->labels, side->classes[class]);
}

#endif
