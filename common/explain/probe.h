/* Asks a model about rows that are put together from other rows, column by column. */
#ifndef EXPLAIN_PROBE_H
#define EXPLAIN_PROBE_H

#include "predict/prediction_table.h"

/* One of the table's input columns. Networks that take it in different ways have a slot each. */
struct input_column {
    const struct column *column; /* the first of those */
    size_t *slots, count;
};

/* What is to be explained. */
struct subject {
    const struct model *model;
    size_t target; /* the one whose results are explained */
    struct prediction_table columns;
    struct input_column *inputs;
    size_t input_count;
    size_t slots; /* the values in a row */
    uint64_t seed;
    long sample; /* the most rows to work on, or UNSET for those that it can afford */

    /* For LIBSVM rows: the index of each slot from 1, and the bags that slot 0 refers to. */
    const uint32_t *indices;
    const struct bags *other_pairs;
};

/* `schema` is that of the rows. */
struct subject subject_new(const struct model *model, const struct schema *schema);

static inline const struct output *subject_output(const struct subject *subject)
{
    return &subject->model->outputs[subject->target];
}

/* End a line of a table, and its header. With several targets, they add the column "target". */
void subject_end_row(const struct subject *subject, struct writer *out);
void subject_end_header(const struct subject *subject, struct writer *out);

/* A new array [rows][1 + classes] of results. A network that overflows is an error. */
double *subject_predict(const struct subject *subject, struct subset rows);

/* How many predictions the model makes in a second or two, by a count that no machine changes. */
double subject_budget(const struct subject *subject);

/* A new subset of the rows that have some weight, drawn at random, in their order. If the size is
 * not the user's choice, a note that starts with `what` gives it. */
struct subset subject_sample(const struct subject *subject, struct subset rows, size_t affordable,
                             const char *what);

double subset_weight(struct subset rows);

/* One thread's batch of such rows. When it runs, `take` gets each one's tag and result. */
struct probe {
    const struct subject *subject;
    struct predictor predictor;
    void (*take)(void *context, size_t tag, const double *result);
    void *context;
    double *values; /* [PREDICTOR_ROWS][slots] */
    size_t slots, count, tags[PREDICTOR_ROWS];
    struct column *columns; /* for LIBSVM rows: the model's, but with bags of its own */
};

struct probe probe_new(const struct subject *subject,
                       void take(void *context, size_t tag, const double *result), void *context);

/* Adds a copy of a row, which the caller may change until the next call. */
double *probe_add(struct probe *probe, struct grid_row row, size_t tag);

/* Runs the rows that wait. A network that overflows is an error. */
void probe_flush(struct probe *probe);

void probe_free(struct probe *probe);

/* values[input] = from[input] */
static inline void input_copy(const struct input_column *input, struct grid_row from,
                              double *values)
{
    for (size_t i = 0; i < input->count; i++)
        values[input->slots[i]] = grid_value(from, input->slots[i]);
}

/* Whether two rows have the same value there, so that copying it changes nothing. */
bool input_is_same(const struct input_column *input, struct grid_row a, struct grid_row b);

/* Writes a value that is no field of the table: a point of a grid, or a LIBSVM value. */
void input_write_value(const struct column *column, double value, struct writer *out);

#endif
