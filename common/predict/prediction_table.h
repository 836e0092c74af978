/* The columns in which the commands print a predictor's results. Each target has a line. */
#ifndef PREDICT_PREDICTION_TABLE_H
#define PREDICT_PREDICTION_TABLE_H

#include "predict/predictor.h"
#include "text/writer.h"

struct prediction_table {
    const struct output *outputs;
    size_t targets;
    struct details details;
    size_t width; /* the columns: the prediction, and then the details */

    double tag_threshold; /* the least probability of a tag in a predicted set */

    /* The classes that have a column of scores. Several targets may not all have the same ones. */
    const char **classes;
    size_t *places; /* [classes][targets]: among that target's classes, or NOT_FOUND */
};

/* For results of this width. It lasts as long as the process. */
struct prediction_table prediction_table_new(const struct output *outputs, size_t targets,
                                             struct details details, size_t width);

static inline struct prediction_table prediction_table_of(const struct model *model,
                                                          struct details details)
{
    return prediction_table_new(model->outputs, model->schema.target_count, details,
                                predictor_width(model, details));
}

/* The name of a column, in `name` until that changes. */
const char *prediction_name(const struct prediction_table *table, size_t column,
                            struct buffer *name);
void prediction_write_name(const struct prediction_table *table, size_t column, struct writer *out);

/* Writes one column of a target's result. */
void prediction_write(const struct prediction_table *table, size_t target, const double *result,
                      size_t column, struct writer *out);

/* With several targets, these write the last column: its name, and a target's. */
void prediction_write_target_header(const struct prediction_table *table, struct writer *out);
void prediction_write_target(const struct prediction_table *table, size_t target,
                             struct writer *out);

/* A number in the target's units, with the digits that its spread needs. */
void prediction_write_number(const struct output *output, double value, struct writer *out);

/* A class by its id, or NA. */
void prediction_write_class(const struct output *output, double id, struct writer *out);

/* A number in full, a class, a set of tags, or NA. */
void prediction_write_truth(const struct output *output, double truth, struct writer *out);

/* The score as it reads back, once it is printed with these digits. */
double prediction_printed_score(double score, int digits);

#endif
