/* What evaluators do alike with one model's predictions. */
#ifndef EVAL_PREDICTIONS_H
#define EVAL_PREDICTIONS_H

#include "eval/evaluator.h"

/* The state of a group, which starts if it is new. */
void *predictions_state(struct predictions *predictions, size_t group);

/* Add to it a block, or another state's rows. */
void predictions_add(struct predictions *predictions, size_t group, const struct block *block);
void predictions_merge(struct predictions *predictions, size_t group, void *from);

/* Makes a label a class, whether or not a row has it. */
void predictions_declare(struct predictions *predictions, size_t id);

/* Sets the classes: those of --labels, and then in label order the others that are declared or
 * `present`, a flag for each label. Returns a new array of each label's place among them. */
uint32_t *predictions_set_classes(struct predictions *predictions, bool *present);

/* A new string that lists the classes which --labels does not name; NULL if there are none. */
char *predictions_unlisted(const struct predictions *predictions);
void predictions_warn_unlisted(const struct predictions *predictions);

/* Makes the classes the positive one and "not:" it, and moves the labels' places accordingly. */
void predictions_keep_two(struct predictions *predictions, uint32_t *places);

/* If the truth and the predictions each have several labels and share none, says so. */
void predictions_check_overlap(const struct predictions *predictions, const bool *actual,
                               const bool *predicted, bool fatal);

/* Dies unless there is a positive class. */
void predictions_demand_positive(const struct predictions *predictions, const char *what);

static inline const char *predictions_class(const struct predictions *predictions, size_t class)
{
    return labels_text(predictions->labels, predictions->classes[class]);
}

#endif
