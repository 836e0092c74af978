/* Shows how training goes: in the log, and as a bar when stderr is a terminal. */
#ifndef TRAIN_JOURNAL_H
#define TRAIN_JOURNAL_H

#include "train/exam.h"

/* A zeroed one shows nothing. */
struct journal {
    const char *path; /* of the log, or NULL */
    int descriptor;
    bool has_bar;
    long epoch, epochs;  /* done, and planned */
    double start, drawn; /* in seconds */
};

/* A note of the task, the target, the rows and the network. */
void journal_announce(const struct model *model, const struct examples *examples, size_t rows,
                      const struct recipe *recipe);

struct journal journal_open(const char *path);

/* Ends an epoch. `validation` is NaN if there are no such rows. */
void journal_epoch(struct journal *journal, double loss, struct marks validation);

/* Draws the bar, unless it was drawn just now. `share` of the present epoch is done. */
void journal_progress(struct journal *journal, double share);

/* Clears the bar, as must be done before anything else is said. */
void journal_clear(struct journal *journal);

void journal_close(struct journal *journal);

#endif
