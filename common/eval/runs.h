/* For an evaluation of the main table alone: takes a run of the reader's rows at once, as a block
 * for each state that it has rows of. */
#ifndef EVAL_RUNS_H
#define EVAL_RUNS_H

#include "eval/inputs.h"

/* Scratch space. A zeroed one is ready for use. */
struct runs {
    struct chain {
        size_t state;
        uint32_t first;
    } *chains;       /* the rows of one state */
    uint32_t *next;  /* for each row, the next in its chain; 0 after the last */
    double *values;  /* a chain's rows, together */
    size_t capacity; /* of those three, in values */
    uint32_t *last;  /* for each state, 1 plus its latest row in this run, or 0 */
    size_t states;
};

/* Stops before the first row that does not simply count. Returns how many it took. */
size_t runs_take(struct runs *runs, struct inputs *inputs, const double *values, size_t count);

void runs_free(struct runs *runs);

#endif
