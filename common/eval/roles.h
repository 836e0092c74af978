/* Finds the columns of the truth, the prediction and the ids: by an option, else by the words in
 * their names, else by their place among the columns that are not ids. It is for `bind`. */
#ifndef EVAL_ROLES_H
#define EVAL_ROLES_H

#include "eval/evaluator.h"
#include "eval/words.h"

/* In the table that holds the truth: the evaluation's own, or the file of --truth-file. */
size_t roles_truth(const struct evaluation *evaluation, const struct table *table);

size_t roles_prediction(const struct evaluation *evaluation);

/* The column whose name fits the role best, and that has no other use; or NOT_FOUND. */
size_t roles_named(const struct evaluation *evaluation, enum eval_role role);

/* The first place from column 2 on that is not the truth's; of just two columns, the one that is
 * not named as the truth. Under --truth-file the places count from column 1. */
size_t roles_second_place(const struct evaluation *evaluation);

/* Take a column for a role, with a note unless the choice is plain. It cannot be the truth's. */
size_t roles_adopt(const struct evaluation *evaluation, enum eval_role role, size_t column,
                   bool plain);
size_t roles_adopt_second(const struct evaluation *evaluation, enum eval_role role);

enum { MAX_ID_PARTS = 8 };

/* The columns of --id. Returns how many they are. */
size_t roles_given_id(const struct eval_config *config, const struct table *table,
                      size_t columns[MAX_ID_PARTS]);

/* The first column of --id, else that of the `shared` name, else the first that is named as an id,
 * else NOT_FOUND. `shared` may be NULL. */
size_t roles_id(const struct eval_config *config, const struct table *table, const char *shared);

/* The column of --weight, else the name of the column w:NAME, else NULL. */
const char *roles_weight(const struct eval_config *config, const struct table *table);

/* Whether a column has some value twice in its first rows. */
bool roles_repeats(const struct table *table, size_t column);

/* What the first rows of a column hold. */
struct span {
    double low, high; /* of its numbers */
    bool fractions, varies;
};
struct span roles_span(const struct table *table, size_t column);

#endif
