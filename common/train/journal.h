/* Shows how training goes: in the log, and as a bar when stderr is a terminal. */
#ifndef TRAIN_JOURNAL_H
#define TRAIN_JOURNAL_H

#include "train/exam.h"

/* A zeroed one shows nothing. */
struct journal {
    const char *path; /* of the log, or NULL */
    int descriptor;
    bool has_bar;
    double start, drawn; /* in seconds */
};

/* A note of the task, the target, the rows and the network. */
void journal_announce(const struct model *model, const struct examples *examples, size_t rows,
                      const struct recipe *recipe);

struct journal journal_open(const char *path);

/* `validation` is NaN if there are no such rows. */
void journal_epoch(struct journal *journal, long epoch, long epochs, double loss,
                   struct marks validation);

/* Draws the bar, unless it was drawn just now. `done` is from 0 to 1. */
void journal_progress(struct journal *journal, double done, const char *unit, long count, long total);

/* Clears the bar, as must be done before anything else is said. */
void journal_clear(struct journal *journal);

void journal_close(struct journal *journal);

#endif
