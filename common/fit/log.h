/* Shows how one network's training goes: in a table, and on the progress bar. */
#ifndef FIT_LOG_H
#define FIT_LOG_H

#include "fit/examples.h"
#include "text/writer.h"

/* A zeroed one shows nothing. */
struct train_log {
    struct writer *epochs; /* a row for each epoch, or NULL */
    struct writer *trace;  /* a row for each step of each perceptron, or NULL */
    double work, done;     /* its share of the progress bar, and how much of that is done */
    long epoch;
    double start; /* in seconds */
};

/* Writes the headers of its tables, for a network with this first layer. */
void train_log_start(struct train_log *log, const struct layer *first);

/* Traces a perceptron that has seen a row of the dataset, and learned from it. */
void train_log_step(struct train_log *log, size_t row, const struct layer *layer, size_t neuron,
                    float net, float target);

/* `validation` has its logits, or is NULL. */
void train_log_epoch(struct train_log *log, double loss, const struct examples *validation);

/* Another share of the planned work is done; or all of it. */
void train_log_advance(struct train_log *log, double share);
void train_log_finish(struct train_log *log);

#endif
