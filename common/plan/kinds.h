/* The kinds of network in the default model. */
#ifndef PLAN_KINDS_H
#define PLAN_KINDS_H

#include "feature/scaler.h"

/* Which columns give a kind sparse inputs: none, those that screen.c finds useful, or all. */
enum sparse_columns { NONE, USEFUL, ALL };

/* How a kind learns a target with a long tail: as it is, or on a log scale. There a far input would
 * multiply the prediction many times, so most kinds also squash their inputs tightly. The others
 * are better where the target really is a product. */
enum tail_scale { AS_IS, LOG, TIGHT };

struct kind {
    /* Its inputs, and its target. */
    enum scale_method scale;
    size_t bins; /* at most */
    enum sparse_columns sparse;
    float label_scale; /* the input of a sparse category; a larger one is penalised less */
    enum tail_scale tail;

    /* Its layers. A linear kind may end here, and is then fitted by ridge regression. */
    size_t hidden[3]; /* up to the first 0 */
    const char *act;
    size_t sparse_width;
    double gain; /* of the first weights, as in struct architecture */

    /* Its regularisation, for classes. Numbers need less. */
    double lasso, dropout, decay;

    /* Its schedule, for a table of some thousand rows. */
    double rate;
    size_t batch, steps;
    double sparse_wait;

    size_t sparse_room; /* times the usual number of weights for sparse inputs */
    bool is_choosy;     /* it leaves out the columns that seem needless */
    bool keeps_late;    /* it keeps a late epoch, even if each network alone is worse there */
    size_t guesses;     /* the combinations of columns that it takes without proof */
    size_t first_guess;
};

/* The first DEFAULT_KINDS of them make the default model. */
enum { DEFAULT_KINDS = 7, MAX_KINDS = 200, LINEAR_KIND = 1 };

/* Kind number i, fitted to a table of so many rows and outputs, and to the effort. The further
 * kinds, after the default ones, go through the whole list from its start, with longer training. */
struct kind kind_at(size_t i, size_t rows, size_t outputs, size_t sparse_inputs, double effort);

/* The nearest kind that can obey rules. */
struct kind kind_with_rules(struct kind kind);

size_t kind_depth(const struct kind *kind);

#endif
