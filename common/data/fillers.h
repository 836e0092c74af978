/* Numbers such as -9999 and 999.9, which stand for a missing value. */
#ifndef DATA_FILLERS_H
#define DATA_FILLERS_H

#include "data/dataset.h"

bool fillers_is_run(double value);

/* The runs of nines in a column, and the range of its other numbers. */
struct filler_survey {
    double runs[MAX_FILLERS], low, high;
    size_t rows[MAX_FILLERS], count;
    bool has_plain; /* a number other than 0 does not end with a nine, as prices do */
};

#define EMPTY_FILLER_SURVEY {.low = INFINITY, .high = -INFINITY}

void fillers_add_extreme(struct filler_survey *survey, double value);

/* A run within the range so far is an ordinary number. */
static inline void fillers_add(struct filler_survey *survey, double value)
{
    if (value < survey->low || value > survey->high)
        fillers_add_extreme(survey, value);
}

/* Keeps the fillers in the column's spelling, and says so unless `quiet`. */
void fillers_decide(const struct filler_survey *survey, struct column *column, bool quiet);

/* Does all that for a training column, and makes its fillers missing. There are none if the user
 * listed the missing values. Its values are numbers or boxed labels. */
void fillers_drop(struct dataset *dataset, struct column *column, bool quiet);

#endif
