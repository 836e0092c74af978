#include "data/fillers.h"

#include "base/memory.h"
#include "base/message.h"
#include "data/labelled.h"
#include "text/value.h"

static double number_at(const struct dataset *dataset, const struct column *column, size_t row)
{
    double value = dataset_value(dataset, row, column);
    size_t id = isnan(value) ? value_unbox(value) : NOT_FOUND;
    return id == NOT_FOUND ? value : labels_value(column->labels, id);
}

void fillers_decide(const struct nines *survey, struct column *column, bool quiet)
{
    struct spelling *spelling = &column->spelling;
    for (size_t i = 0; i < survey->count; i++) {
        if (!nines_is_filler(survey, i))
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
    if (dataset->schema.missing ||
        (column->role != ROLE_TARGET && !counts->texts && !nines_may_be_run(counts->low) &&
         !nines_may_be_run(counts->high)))
        return;
    struct nines survey = NO_NINES;
    for (size_t row = 0; row < dataset->rows; row++)
        nines_add(&survey, number_at(dataset, column, row));
    fillers_decide(&survey, column, quiet);
    for (size_t row = 0; row < dataset->rows && column->spelling.filler_count; row++)
        if (column_is_filler(column, number_at(dataset, column, row)))
            dataset_set(dataset, row, column, NAN);
}
