#include "text/nines.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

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
bool nines_may_be_run(double value)
{
    double size = fabs(value);
    while (size > 10.001 && size < 1e16)
        size /= 10;
    return size > 9.89;
}

bool nines_is_run(double value)
{
    bool only = false;
    return nines_may_be_run(value) && count_nines(value, &only) > 1 && only;
}

void nines_add_extreme(struct nines *survey, double value)
{
    size_t i = 0;
    while (i < survey->count && survey->runs[i] != value)
        i++;
    if (i < survey->count || (i < MAX_FILLERS && nines_is_run(value))) {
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
bool nines_is_far(const struct nines *survey, double run)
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

bool nines_is_filler(const struct nines *survey, size_t run)
{
    return survey->rows[run] > 1 && nines_is_far(survey, survey->runs[run]);
}
