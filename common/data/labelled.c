#include "data/labelled.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

void counts_add_other(struct column_counts *counts, const struct table *table, size_t id)
{
    *(id == NOT_FOUND ? &counts->missing : &counts->texts) += 1;
    for (; id != NOT_FOUND && counts->sourced <= id; counts->sourced++) {
        counts->sources = grow(counts->sources, counts->sourced, sizeof *counts->sources);
        counts->sources[counts->sourced] = (struct label_source){
            counts->sourced == id ? table_file_name(table) : NULL, table_line(table)};
    }
}

void labelled_refuse(const struct labelled_column *labelled, size_t id, const char *complaint)
{
    const struct column_counts *counts = labelled->counts;
    char place[MESSAGE_SIZE / 2] = "";
    if (id < counts->sourced && counts->sources[id].file)
        snprintf(place, sizeof place, "%.900s:%" PRIu64 ": ", counts->sources[id].file,
                 counts->sources[id].line);
    die("%s%s: \"%.80s\" %s", place, column_title(labelled->column), labelled_text(labelled, id),
        complaint);
}

void labelled_replace(const struct labelled_column *labelled, double *values)
{
    struct column *column = labelled->column;
    struct dataset *dataset = labelled->dataset;
    for (size_t row = 0; row < dataset->rows; row++) {
        double id = dataset_value(dataset, row, column);
        if (!isnan(id))
            dataset_set(dataset, row, column, values[(size_t)id]);
    }
    labels_free(column->labels);
    free(column->labels);
    column->labels = NULL;
    free(values);
}
