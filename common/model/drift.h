/* Counts, in constant memory, how a table's inputs are unlike those that a model was trained on. */
#ifndef MODEL_DRIFT_H
#define MODEL_DRIFT_H

#include "data/load.h"
#include "model/model.h"

/* Its arrays are by slot. */
struct drift {
    const struct schema *schema;
    const struct forward_kernels *kernels;
    bool at_once; /* the input may never end, so the first unseen category is warned of at once */
    uint64_t rows;
    double *low, *high; /* a value between them needs no closer look */
    struct column_drift *columns;
};

struct drift drift_new(const struct model *model);
void drift_free(struct drift *drift);

/* Counts the values[schema.slots] of the binder's present row. */
void drift_add(struct drift *drift, const struct binder *binder, const double *values);

/* A warning for each column that is unlike the training table's. */
void drift_report(const struct drift *drift);

/* Loads a table against the model's schema, and reports its drift. */
struct dataset drift_load_dataset(const struct model *model, struct operands files,
                                  struct load_config config, enum load_purpose purpose);

#endif
