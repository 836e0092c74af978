/* Compares a table's rows with the summary of a model's training table, in constant memory. */
#ifndef PREDICT_DRIFT_H
#define PREDICT_DRIFT_H

#include "base/random.h"
#include "data/load.h"
#include "model/model.h"

/* A warning that could come for every row is given so many times, and then counted. */
enum { DRIFT_MAX_REPEATS = 5 };

struct drift {
    bool at_once;    /* the input may never end, so a new category is warned of at once */
    size_t warnings; /* so far */

    /* Private. The arrays are by slot. */
    const struct schema *schema;
    const struct summary *summary;
    const struct forward_kernels *kernels;
    double *low, *high; /* a value between them needs no closer look */
    struct column_drift *columns;
    size_t categories; /* the columns of that type */
    uint64_t rows, wild_values;
    uint64_t last_sampled, next_sampled; /* rows */
    struct random random;
};

struct drift drift_new(const struct model *model);
void drift_free(struct drift *drift);

/* Counts the values[schema.slots] of the binder's present row. Returns whether any is wild, which
 * it warns of at once. */
bool drift_add(struct drift *drift, const struct binder *binder, const double *values);

/* Warns of each column that, as a whole, is unlike the training table's. */
void drift_report(struct drift *drift);

/* Loads a table against the model's schema, and reports its drift. */
struct dataset drift_load_dataset(const struct model *model, struct operands files,
                                  struct load_config config, enum load_purpose purpose);

#endif
