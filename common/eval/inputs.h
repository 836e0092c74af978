/* Opens and binds the tables that an evaluator reads. The truth, where a table has it, is the first
 * value of a row. */
#ifndef EVAL_INPUTS_H
#define EVAL_INPUTS_H

#include "eval/batch.h"
#include "eval/matrix.h"
#include "eval/units.h"

/* The operands, --truth-file and --versus. */
enum source_kind { SOURCE_MAIN, SOURCE_TRUTH, SOURCE_RIVAL, SOURCES };

struct source {
    struct inputs *inputs;
    struct table *table; /* NULL if it is not given */
    size_t id;           /* the column of its ids, or NOT_FOUND */
    size_t labels;       /* how many values at the start of a row are sets of labels */
    double *row;         /* room for a row that needs mending */
};

/* The columns of --weight, --by and --unit. */
enum extra_kind { EXTRA_WEIGHT, EXTRA_GROUP, EXTRA_UNIT, EXTRAS };

/* Where a value lies. */
struct place {
    enum source_kind source;
    size_t at; /* in a row, or NOT_FOUND */
};

struct inputs {
    const struct eval_config *config;
    struct predictions *predictions, *other; /* `other` is for --versus, or NULL */
    struct source sources[SOURCES];
    struct table truths;
    struct place extras[EXTRAS];
    bool dense; /* the present layout is a matrix */
    struct matrix matrix;

    /* State i + 1 is for label i of `groups`, or for file i; state 0 is for rows of no group. */
    struct labels groups;
    const char *group_title; /* the name of their column, or NULL */
    size_t file;             /* from 1 under --by-file, else 0 */
    struct unit_states units;
    struct batch batch;
    uint64_t no_truth, no_prediction, counted_wrong; /* rows */
};

void inputs_start(struct inputs *inputs, struct predictions *predictions,
                  struct predictions *other);

void inputs_open_main(struct inputs *inputs, struct operands files);

/* Those of --truth-file and --versus. */
void inputs_open_others(struct inputs *inputs);

/* The present row, with the empty set for each empty field where a set of labels belongs. */
const double *inputs_fill_sets(struct source *source, const double *row);

static inline const double *inputs_next(struct source *source)
{
    const double *row = table_next(source->table);
    return row && source->labels ? inputs_fill_sets(source, row) : row;
}

/* The source that has the truth. */
static inline enum source_kind inputs_truth(const struct inputs *inputs)
{
    return inputs->config->truth_file ? SOURCE_TRUTH : SOURCE_MAIN;
}

#endif
