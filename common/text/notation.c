#include "text/notation.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

void notation_survey(struct notation *notation, const struct amount *amount)
{
    notation->sample_traits |= amount->traits;
    if (amount->mark && !notation->shown) {
        notation->mark = amount->mark;
        notation->shown = true;
    }
    double small = MIN(fabs(amount->with_point), fabs(amount->with_comma));
    if (amount->traits & AMOUNT_UNCLEAR) {
        notation->least_unclear =
            notation->least_unclear ? MIN(notation->least_unclear, small) : small;
        notation->ends_in_zero |= fmod(round(1000 * small), 10) == 0;
    } else if (small >= 1000 ||
               (amount->with_point > 0 && small != 99 && small != 100 && small != 999)) {
        /* Those three, and negative numbers, are often limits or fillers among fractions. */
        notation->largest_whole = MAX(notation->largest_whole, small);
    }
}

/* Whether the column is like 1.200 among 950 and 87: as fractions, its numbers would be far below
 * its whole ones. Against the mark of the table, it takes a last 0 too, which nobody writes who
 * leaves out ".000". */
static bool sizes_show_thousands(const struct notation *notation, char mark)
{
    return !notation->hints.has_decimals && notation->largest_whole < 1000 &&
           notation->largest_whole > 10 * notation->least_unclear &&
           (notation->hints.table_mark != mark || notation->ends_in_zero);
}

static unsigned all_traits(const struct notation *notation)
{
    return notation->traits | notation->sample_traits;
}

/* Chooses the mark for numbers such as 1,200 and 1.200, in a column that shows none. */
static void guess_mark(struct notation *notation, unsigned traits, bool may_change)
{
    const struct notation_hints *hints = &notation->hints;
    bool comma = traits & AMOUNT_UNCLEAR_COMMA, either = traits & AMOUNT_EITHER_MARK;
    char mark = hints->table_mark;
    bool sure;
    char unclear = comma ? ',' : '.', other = comma ? '.' : ',';
    bool one_mark = (traits & AMOUNT_UNCLEAR) != AMOUNT_UNCLEAR && !hints->old_rules;
    if (one_mark && hints->preset_mark == other) {
        mark = other;
        sure = true;
    } else if (hints->preset_mark) {
        mark = (char)(mark ? mark : hints->preset_mark);
        sure = mark == hints->preset_mark;
    } else if (one_mark && !(comma && hints->comma_table) && notation->least_unclear &&
               sizes_show_thousands(notation, unclear)) {
        mark = other;
        sure = notation->by_size = true;
    } else if (hints->comma_table || (comma && traits & AMOUNT_CURRENCY && !either)) {
        mark = '.';
        sure = comma || !either;
    } else {
        /* Money has no three decimals, while a bare number may well have. */
        if (!mark)
            mark = comma != either ? ',' : '.';
        sure = mark == '.' && !comma && !either;
    }
    if (may_change)
        notation->mark = mark;
    notation->doubtful |= !sure || mark != notation->mark;
}

void notation_decide(struct notation *notation, struct notation_hints hints)
{
    notation->hints = hints;
    if (notation->shown)
        return;
    notation->mark = (char)(hints.table_mark ? hints.table_mark : hints.preset_mark);
    notation->mark = notation->mark == ',' ? ',' : '.';
    if (notation->sample_traits & AMOUNT_UNCLEAR)
        guess_mark(notation, notation->sample_traits, true);
}

bool notation_is_open(const struct notation *notation)
{
    const struct notation_hints *hints = &notation->hints;
    return !notation->shown && !(notation->sample_traits & AMOUNT_UNCLEAR) && !hints->table_mark &&
           !hints->preset_mark && !hints->old_rules;
}

static bool has_other_unit(const struct notation *notation, const struct amount *amount)
{
    return *amount->unit && strcmp(notation->unit, amount->unit) != 0 &&
           !amount_same_unit(notation->unit, amount->unit);
}

double notation_value(const struct notation *notation, const struct amount *amount)
{
    bool foreign = notation->unit_is_worded && has_other_unit(notation, amount);
    return foreign ? NAN : amount_value(amount, notation->mark);
}

static void learn_unit(struct notation *notation, const struct amount *amount, const char **warning)
{
    if (!*notation->unit && !notation->unit_is_fixed)
        memcpy(notation->unit, amount->unit, UNIT_SIZE);
    if (notation->other_units || !has_other_unit(notation, amount))
        return;
    notation->other_units = true;
    *warning =
        notation->unit_is_worded
            ? "has another unit than the column had in training; such values count as missing"
            : "has another unit than the column had before, and is not converted";
}

bool notation_knows(const struct notation *notation, const struct amount *amount)
{
    if (amount->traits & ~notation->traits ||
        (!notation->other_units && has_other_unit(notation, amount)))
        return false;
    return !amount->mark ||
           (notation->shown && (amount->mark == notation->mark || notation->mixed));
}

static const char *learn_mark(struct notation *notation, char mark, const char **warning)
{
    if (mark != notation->mark && notation->shown) {
        if (!notation->mixed)
            *warning = "has another decimal mark than the numbers above it; write them all one way";
        notation->mixed = true;
        return NULL;
    }
    if (mark != notation->mark && all_traits(notation) & AMOUNT_UNCLEAR)
        return "shows that the commas and points above it were read the wrong way round; remove "
               "the thousands marks";
    /* Plain numbers with a point pass unseen, so that they cost nothing. */
    if (mark == ',' && notation->mark == '.')
        *warning = "is the first to show a decimal comma; any point above it was read as a "
                   "decimal point";
    notation->mark = mark;
    notation->shown = true;
    notation->doubtful = false;
    return NULL;
}

const char *notation_learn(struct notation *notation, const struct amount *amount,
                           const char **warning)
{
    unsigned fresh = amount->traits & ~notation->traits;
    const char *error = amount->mark ? learn_mark(notation, amount->mark, warning) : NULL;
    if (error)
        return error;
    if (fresh & AMOUNT_UNCLEAR && !notation->shown)
        guess_mark(notation, amount->traits, !(all_traits(notation) & AMOUNT_UNCLEAR));
    if (fresh & AMOUNT_CAPPED)
        *warning = "is a limit, but counts as its number, like any other such value";
    learn_unit(notation, amount, warning);
    notation->traits |= amount->traits;
    return NULL;
}

char notation_grouped_mark(const struct notation *notation)
{
    unsigned grouping = notation->mark == '.' ? AMOUNT_UNCLEAR_COMMA : AMOUNT_UNCLEAR_POINT;
    return (char)(all_traits(notation) & (AMOUNT_GROUPED | grouping) ? notation->mark : 0);
}

const char *notation_doubt(const struct notation *notation)
{
#define DOUBT(mark)                                                                                \
    "does not show whether its commas or points mark thousands; the " mark                         \
    " was read as the decimal mark, and if that is wrong, remove the thousands marks"
    return notation->mark == ',' ? DOUBT("comma") : DOUBT("point");
}
