/* The usual gap between the times of a series, and the lags that suit it. */
#ifndef SERIES_STEP_H
#define SERIES_STEP_H

#include "series/stamps.h"

enum step_unit { STEP_ROWS, STEP_NUMBERS, STEP_SECONDS, STEP_WEEKDAYS, STEP_MONTHS };

struct step {
    enum step_unit unit;
    double length; /* in seconds, with months of the mean length; or in rows or numbers */
};

/* Two times that follow each other in a series. */
struct gap {
    struct stamp from, to;
};

/* Finds the step from a sample of the gaps. */
struct step step_find(const struct gap *gaps, size_t count, const struct stamps *stamps);

/* A time as a number of steps. Times that are one step apart differ by about 1. */
double step_position(struct step step, struct stamp stamp);

/* The time so many steps after the end of a series' last gap. */
double step_advance(struct step step, struct gap last, long steps);

/* For a message: "2 weeks", until the next call. */
const char *step_name(struct step step);

/* Numbers of steps, none of them twice. */
struct spans {
    long *at;
    size_t count;
};

void spans_add(struct spans *spans, long steps);

enum { MAX_MEANS = 4 };

/* Adds the default lags, and the default lengths of the means. */
void step_choose_spans(struct step step, long horizon, struct spans *lags, struct spans *means);

#endif
