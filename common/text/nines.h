/* Whether a run of nines, such as -9999 or 999.9, is a filler for a missing value. */
#ifndef TEXT_NINES_H
#define TEXT_NINES_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

enum { MAX_FILLERS = 4 };

/* The runs of nines in a column, and the range of its other numbers. */
struct nines {
    double runs[MAX_FILLERS], low, high;
    size_t rows[MAX_FILLERS], count;
    bool has_plain; /* a number other than 0 does not end with a nine, as prices do */
};

#define NO_NINES {.low = INFINITY, .high = -INFINITY}

bool nines_may_be_run(double value);
bool nines_is_run(double value);

void nines_add_extreme(struct nines *survey, double value);

static inline bool nines_is_extreme(const struct nines *survey, double value)
{
    return value < survey->low || value > survey->high;
}

/* A run within the range so far is an ordinary number. */
static inline void nines_add(struct nines *survey, double value)
{
    if (nines_is_extreme(survey, value))
        nines_add_extreme(survey, value);
}

bool nines_is_far(const struct nines *survey, double run);

/* Whether the survey's run of this number is repeated, and far from all other numbers. */
bool nines_is_filler(const struct nines *survey, size_t run);

#endif
