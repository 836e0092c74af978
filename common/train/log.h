/* Shows how training goes: in a file, and as a bar when stderr is a terminal. */
#ifndef TRAIN_LOG_H
#define TRAIN_LOG_H

#include "text/writer.h"
#include "train/validation.h"

/* A zeroed one shows nothing. */
struct train_log {
    struct writer out; /* it has no path if there is no file */
    bool has_bar;
    long epoch, epochs;  /* done, and planned */
    double start, drawn; /* in seconds */
};

/* `path` may be NULL. */
struct train_log train_log_open(const char *path, const struct writer_config *config);

/* Ends an epoch. `validation` is NaN if there are no such rows. */
void train_log_epoch(struct train_log *log, double loss, struct metrics validation);

/* Draws the bar, unless it was drawn just now. `share` of the present epoch is done. */
void train_log_progress(struct train_log *log, double share);

/* Clears the bar, as must be done before anything else is said. */
void train_log_clear(struct train_log *log);

void train_log_close(struct train_log *log);

#endif
