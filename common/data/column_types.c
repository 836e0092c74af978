#include "data/column_types.h"

#include "base/memory.h"
#include "table/libsvm.h"
#include "text/sets.h"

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

static double pairs_parse(struct binder *binder, struct bound_column *bound)
{
    return libsvm_read(binder->table, bound->column->bags);
}

/* An empty field is the empty set. */
static double tags_parse(struct binder *binder, struct bound_column *bound)
{
    const struct column *column = bound->column;
    const char *text = binder_text(binder, bound);
    if (!text && !field_is_empty(field_inside(table_field_or_none(binder->table, bound->at))))
        return NAN;
    struct list tags = sets_split(text ? text : "", column->spelling.separator);
    for (size_t i = 0; i < tags.count; i++)
        bags_add(column->bags, (uint32_t)labels_add(column->labels, tags.at[i], false), 1);
    options_free_list(&tags);
    return bags_end(column->bags);
}

const struct column_type_ops column_types[TYPE_COUNT] = {
    [TYPE_NUMBER] = {.name = "number",
                     .recognise = number_column_recognise,
                     .convert = number_column_convert},
    [TYPE_CATEGORY] = {.name = "category"},
    [TYPE_DATE] = {.name = "date",
                   .recognise = date_column_recognise,
                   .convert = date_column_convert,
                   .parse = date_column_parse,
                   .start = date_column_start},
    [TYPE_TEXT] = {.name = "text",
                   .recognise = text_column_recognise,
                   .convert = text_column_convert,
                   .parse = text_column_parse},
    [TYPE_PAIRS] = {.name = "number", .parse = pairs_parse},
    [TYPE_TAGS] = {.name = "tags", .parse = tags_parse},
};
