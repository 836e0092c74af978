/* The three tables of nn-explain. Each is made on all threads. */
#ifndef EXPLAIN_EXPLAIN_H
#define EXPLAIN_EXPLAIN_H

#include "data/row_text.h"
#include "explain/probe.h"

/* Permutation importance: how much the model's loss rises when a column is shuffled. */
void importance_write(const struct subject *subject, const struct dataset *table, size_t repeats,
                      double level, struct writer *out);

/* Partial dependence: the mean prediction, with one or two of the subject's inputs set to each
 * point of a grid. A side of the grid has at most `points`, or each category. */
enum { EFFECT_MAX_AXES = 2 };
void effect_write(const struct subject *subject, const struct dataset *table, const size_t *inputs,
                  size_t count, size_t points, struct writer *out);

struct contributions_config {
    const struct dataset *background; /* or NULL for the table itself */
    size_t positive; /* the place of the class to explain, or NOT_FOUND for each row's own */
    size_t top;      /* a row's largest contributions, which get a line each */
    const struct row_text *fields; /* each row's inputs as they were written; or it is empty */
};

/* Each input's Shapley value in each row. */
void contributions_write(const struct subject *subject, const struct dataset *table,
                         struct contributions_config config, struct writer *out);

/* For those: a set of inputs is worth the mean prediction over the background rows, when those
 * inputs take their values from the row that is explained. */
enum { SHAPLEY_MAX_EXACT = 20 }; /* inputs */

struct shapley_config {
    struct subset background;
    size_t orders;   /* of the inputs, that are drawn for each background row; 0 takes every set */
    size_t positive; /* as above */
};

/* Where things stand in a row's values. The base and the inputs' values sum to its prediction. */
enum { SHAPLEY_CLASS, SHAPLEY_BASE, SHAPLEY_FIRST_INPUT };

/* A new array [rows][SHAPLEY_FIRST_INPUT + inputs]. The class is an id, or NaN in regression. Each
 * row advances the progress bar by 1. */
double *shapley_values(const struct subject *subject, struct subset rows,
                       const struct shapley_config *config);

#endif
