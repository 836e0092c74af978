#include "eval/companions.h"

#include "base/memory.h"
#include "eval/settings.h"
#include "eval/source.h"

#include <inttypes.h>

void companions_open(struct companions *companions)
{
    if (eval_settings.truth_file)
        source_open(&companions->truths, (struct operands){(char **)&eval_settings.truth_file, 1},
                    source_bind_truths, companions->side);
    if (companions->other)
        source_open(&companions->other->table, (struct operands){(char **)&eval_settings.versus, 1},
                    source_bind_side, companions->other);
}

static void close_companion(struct table *table)
{
    if (table_next(table))
        table_die(table, NOT_FOUND, "more rows than the predictions have");
    table_close(table);
}

void companions_close(struct companions *companions)
{
    if (eval_settings.truth_file)
        close_companion(&companions->truths);
    if (companions->other)
        close_companion(&companions->other->table);
}

static const double *next_beside(struct table *companion, const struct table *table)
{
    const double *row = table_next(companion);
    if (!row)
        table_die(table, NOT_FOUND, "more rows than %s has", companion->input.name);
    return row;
}

/* In a file of one column, a missing value may have been saved as a blank line. */
double companions_truth(struct companions *companions)
{
    const struct table *ours = &companions->side->table, *truths = &companions->truths;
    double truth = *next_beside(&companions->truths, ours);
    uint64_t lead = table_line(ours) - table_line(truths);
    if (companions->paired++ && lead != companions->lead && !companions->slipped &&
        ours->files.count == 1 && MIN(table_width(ours), table_width(truths)) == 1) {
        warning("%s:%" PRIu64 " is paired with %s:%" PRIu64 ", after lines that only one of them "
                "skips; write a missing value as NA, not as a blank line",
                ours->input.name, table_line(ours), truths->input.name, table_line(truths));
        companions->slipped = true;
    }
    companions->lead = lead;
    return truth;
}

const double *companions_prediction(struct companions *companions, double truth)
{
    struct table *table = &companions->other->table, *ours = &companions->side->table;
    const double *row = next_beside(table, ours);
    if (!eval_settings.truth_file && row[0] != truth && !(isnan(row[0]) && isnan(truth)))
        table_die(table, table_column_at(table, 0),
                  "the truth differs from that at %s:%" PRIu64 "; --versus needs the same rows",
                  ours->input.name, table_line(ours));
    return row + companions->other->first;
}
