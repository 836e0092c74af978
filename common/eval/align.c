#include "eval/align.h"

#include "base/memory.h"
#include "eval/config.h"
#include "eval/source.h"

#include <inttypes.h>

static void bind_other(struct table *table, void *context)
{
    struct alignment *alignment = context;
    batch_flush(alignment->batch);
    source_bind_predictions(table, alignment->other);
}

void align_open(struct alignment *alignment)
{
    if (alignment->config->truth_file)
        source_open(&alignment->truths, alignment->config,
                    (struct operands){(char **)&alignment->config->truth_file, 1},
                    source_bind_truths, alignment->predictions);
    if (alignment->other)
        source_open(&alignment->other->table, alignment->config,
                    (struct operands){(char **)&alignment->config->versus, 1}, bind_other,
                    alignment);
}

static void close_aligned(struct table *table)
{
    if (table_next(table))
        table_die(table, NOT_FOUND, "more rows than the predictions have");
    table_close(table);
}

void align_close(struct alignment *alignment)
{
    if (alignment->config->truth_file)
        close_aligned(&alignment->truths);
    if (alignment->other)
        close_aligned(&alignment->other->table);
}

static const double *next_beside(struct table *aligned, const struct table *table)
{
    const double *row = table_next(aligned);
    if (!row)
        table_die(table, NOT_FOUND, "more rows than %s has", aligned->input.name);
    return row;
}

/* In a file of one column, a missing value may have been saved as a blank line. */
double align_truth(struct alignment *alignment)
{
    const struct table *ours = &alignment->predictions->table, *truths = &alignment->truths;
    double truth = *next_beside(&alignment->truths, ours);
    uint64_t lead = table_line(ours) - table_line(truths);
    if (alignment->paired++ && lead != alignment->lead && !alignment->slipped &&
        ours->files.count == 1 && MIN(table_width(ours), table_width(truths)) == 1) {
        warning("%s:%" PRIu64 " is paired with %s:%" PRIu64 ", after lines that only one of them "
                "skips; write a missing value as NA, not as a blank line",
                ours->input.name, table_line(ours), truths->input.name, table_line(truths));
        alignment->slipped = true;
    }
    alignment->lead = lead;
    return truth;
}

const double *align_prediction(struct alignment *alignment, double truth)
{
    struct table *table = &alignment->other->table, *ours = &alignment->predictions->table;
    const double *row = next_beside(table, ours);
    if (!alignment->config->truth_file && row[0] != truth && !(isnan(row[0]) && isnan(truth)))
        table_die(table, table_column_at(table, 0),
                  "the truth differs from that at %s:%" PRIu64 "; --versus needs the same rows",
                  ours->input.name, table_line(ours));
    return row + alignment->other->first;
}
