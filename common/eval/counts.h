/* Evaluates pairs of labels. The state is a struct counts, and the analysis a struct confusion. A
 * prediction may be made from scores: by --threshold, or as the class with the highest score. */
#ifndef EVAL_COUNTS_H
#define EVAL_COUNTS_H

#include "eval/evaluator.h"
#include "metrics/confusion.h"

enum { COUNTS_NEED_ORDER = 1 }; /* the need of the weighted kappas */

struct counts {
    struct cells cells;
    bool checked; /* for scores that were taken as labels */

    /* Finished cells number only the classes that the group has, so that a small group costs
     * little. These are those classes, rising. The evaluation's count of classes is "no answer". */
    uint32_t *classes;
    size_t class_count;
    struct members members; /* for sets of labels */
};

/* An evaluator that still lacks its `finish`, and its measures or its table. */
struct evaluator counts_evaluator(void);

/* Its `analyse`. */
void *counts_analyse(const struct evaluation *evaluation, const void *state, const double *weights);

/* A `bind` that never takes scores. */
void counts_bind_labels(struct evaluation *evaluation);

/* The group's number for a class. For one that the group lacks this is its class_count, whose
 * margins are 0. */
uint32_t counts_own(const struct counts *counts, size_t class);

enum counts_use {
    COUNTS_SHOWN,    /* labels that do not match get a warning */
    COUNTS_SCORED,   /* they are an error; and only the classes of --labels are reported */
    COUNTS_CLUSTERS, /* they are expected */
};

/* Sets the classes and the positive one, and numbers each group's cells by its own classes. */
void counts_finish(struct evaluation *evaluation, enum counts_use use);

/* Sets a group's own classes from an array in which they may repeat, and frees that. */
void counts_set_classes(struct counts *counts, uint64_t *classes, size_t count);

#endif
