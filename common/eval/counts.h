/* The evaluator functions for pairs of labels. Its state is a struct counts, and its analysis a
 * struct tally. A prediction may be made from scores: by --threshold, or as the class with the
 * highest. */
#ifndef EVAL_COUNTS_H
#define EVAL_COUNTS_H

#include "eval/evaluator.h"
#include "metrics/tally.h"

/* Until it is finished, a cell's prediction is a label, CELL_NO_ANSWER or this. Under --threshold
 * it is 1 for positive and 0 for negative. */
#define COUNTS_SERIES (UINT32_C(1) << 31) /* plus the series with the highest score */

struct counts {
    struct cells cells;
    bool checked; /* by count_classes_trim */

    /* Once finished, the cells number only the classes that the group has, so that it costs no more
     * than it holds. These are their places among all classes, rising; class_count stands for no
     * answer. */
    uint32_t *classes;
    size_t class_count;
    struct members members; /* for sets of labels */
};

/* For a column of labels; or also for scores. */
void counts_bind_labels(struct predictions *predictions);
void counts_bind(struct predictions *predictions);

void counts_add(const struct predictions *predictions, void *state, const struct block *block);
void counts_merge(void *into, void *from);
void counts_locate(void *into, const void *from, uint32_t *places);

/* Sets the group's own classes from places among all, which may repeat. It frees the array. */
void counts_set_classes(struct counts *counts, uint64_t *places, size_t count);

/* The group's number for a class. For one that it lacks this is its class_count, whose margins in a
 * tally are 0. */
uint32_t counts_own(const struct counts *counts, size_t class);

/* A new tally; NULL weights are the cells' own. */
struct tally *counts_tally(const struct predictions *predictions, const struct counts *counts,
                           const double *weights, double beta);

/* The same with F1. */
void *counts_analyse(const struct predictions *predictions, const void *state,
                     const double *weights);

double counts_apply(union formula formula, void *analysis);
struct population counts_population(const void *state);

#endif
