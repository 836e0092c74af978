#include "data/fillers.h"

#include "base/memory.h"
#include "base/message.h"
#include "data/labelled.h"
#include "text/value.h"

#include <stdio.h>

enum { NUMBER_SIZE = 32 };

/* How many nines the number's digits end with, if it is written with the fewest. `only` says
 * whether they are all of its digits. */
static size_t count_nines(double value, bool *only)
{
    char text[NUMBER_SIZE];
    size_t nines = 0, length = (size_t)snprintf(text, sizeof text, "%.15g", fabs(value));
    for (; length && strchr("9.", text[length - 1]); length--)
        nines += text[length - 1] == '9';
    *only = !length;
    return nines;
}

/* Every run of nines is within 1% below a power of ten, which clears most other numbers quickly.
 * As a float, a long run is rounded up to that power. */
static bool may_be_nines(double value)
{
    double size = fabs(value);
    while (size > 10.001 && size < 1e16)
        size /= 10;
    return size > 9.89;
}

bool fillers_is_run(double value)
{
    bool only = false;
    return may_be_nines(value) && count_nines(value, &only) > 1 && only;
}

static double number_at(const struct dataset *dataset, const struct column *column, size_t row)
{
    double value = dataset_value(dataset, row, column);
    size_t id = isnan(value) ? value_unbox(value) : NOT_FOUND;
    return id == NOT_FOUND ? value : labels_value(column->labels, id);
}

void fillers_add_extreme(struct filler_survey *survey, double value)
{
    size_t i = 0;
    while (i < survey->count && survey->runs[i] != value)
        i++;
    if (i < survey->count || (i < MAX_FILLERS && fillers_is_run(value))) {
        survey->runs[i] = value;
        survey->rows[i]++;
        survey->count = MAX(survey->count, i + 1);
        return;
    }
    survey->low = MIN(survey->low, value);
    survey->high = MAX(survey->high, value);
    survey->has_plain = survey->has_plain || (value != 0 && !count_nines(value, &(bool){false}));
}

/* A large number may be real, so it must lie further out than a negative one. Above a price such as
 * 19.99, or above prices such as 29 and 49, a run of nines is a price too. */
static bool is_far(const struct filler_survey *survey, double run)
{
    double range = survey->high - survey->low;
    bool only;
    if (!(range > 0))
        return false;
    if (run < 0)
        return survey->low >= 0 || survey->low - run > range / 2;
    return run - survey->high > 2 * range && run > 2 * survey->high &&
           count_nines(survey->high, &only) < (survey->has_plain ? 2 : 1);
}

void fillers_decide(const struct filler_survey *survey, struct column *column, bool quiet)
{
    struct spelling *spelling = &column->spelling;
    for (size_t i = 0; i < survey->count; i++) {
        if (survey->rows[i] < 2 || !is_far(survey, survey->runs[i]))
            continue;
        spelling->fillers[spelling->filler_count++] = survey->runs[i];
        if (!quiet)
            (column->role == ROLE_TARGET ? warning : note)(
                "%s: %.15g stands in %zu rows, far from the other values, and is taken as missing; "
                "to keep it, give --missing NA",
                column_title(column), survey->runs[i], survey->rows[i]);
    }
}

void fillers_drop(struct dataset *dataset, struct column *column, bool quiet)
{
    const struct column_counts *counts = &dataset->counts[column->position];
    if (dataset->schema.missing || (column->role != ROLE_TARGET && !counts->texts &&
                                    !may_be_nines(counts->low) && !may_be_nines(counts->high)))
        return;
    struct filler_survey survey = EMPTY_FILLER_SURVEY;
    for (size_t row = 0; row < dataset->rows; row++)
        fillers_add(&survey, number_at(dataset, column, row));
    fillers_decide(&survey, column, quiet);
    for (size_t row = 0; row < dataset->rows && column->spelling.filler_count; row++)
        if (column_is_filler(column, number_at(dataset, column, row)))
            dataset_set(dataset, row, column, NAN);
}
