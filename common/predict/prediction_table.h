/* The columns in which the commands print a predictor's results. */
#ifndef MODEL_PREDICTION_TABLE_H
#define MODEL_PREDICTION_TABLE_H

#include "predict/predictor.h"
#include "text/writer.h"

struct prediction_table {
    const struct labels *labels; /* NULL in regression */
    struct details details;
    size_t width;          /* of a result */
    const size_t *classes; /* the id of each score's class */
    bool probabilities;
    double spread; /* of a numeric target */
};

struct prediction_table prediction_table_of(const struct model *model, struct details details);

/* The name of a column of a result, in `name` until that changes. */
const char *prediction_name(const struct prediction_table *table, size_t column,
                            struct buffer *name);

/* These write column `column` of a result: 0 is the prediction, and the details follow. */
void prediction_write_name(const struct prediction_table *table, size_t column, struct writer *out);
void prediction_write_value(const struct prediction_table *table, size_t column, double value,
                            struct writer *out);

/* A number in the target's units, with the digits that its spread needs. */
void prediction_write_number(const struct prediction_table *table, double value,
                             struct writer *out);

/* A number in full, a class, or NA. */
void prediction_write_truth(const struct prediction_table *table, double truth, struct writer *out);

/* The score as it reads back, once it is printed with these digits. */
double prediction_printed_score(double score, int digits);

#endif
