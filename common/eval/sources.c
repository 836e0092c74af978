#include "eval/sources.h"

void sources_set_width(struct source *source, size_t width)
{
    struct inputs *inputs = source->inputs;
    source->width = width;
    inputs->width = 0;
    for (size_t i = 0; i < SOURCES; i++) {
        inputs->sources[i].start = inputs->width;
        inputs->width += inputs->sources[i].width;
    }
}

#define SUM_TOLERANCE 0.001

/* Whether the known probabilities of a row sum to 1, so that the missing ones must be 0. */
static bool is_complete(const double *scores, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += isnan(scores[i]) ? 0 : scores[i];
    return fabs(sum - 1) < SUM_TOLERANCE;
}

/* The reader takes an empty field as missing, but where a set belongs it is the empty set. */
const double *sources_next(struct source *source)
{
    struct table *table = source->table;
    const double *row = table_next(table);
    for (size_t i = 0; row && i < source->sets; i++) {
        if (isnan(row[i]) && field_is_empty(table_fields(table)[table_column_at(table, i)])) {
            row = memmove(source->spare_row, row, source->width * sizeof *row);
            source->spare_row[i] =
                (double)labels_add(source->inputs->evaluation->classes.labels, "", false);
        }
    }
    if (row && source->scores && is_complete(row + source->prediction, source->scores)) {
        row = memmove(source->spare_row, row, source->width * sizeof *row);
        for (size_t i = source->prediction; i < source->prediction + source->scores; i++)
            source->spare_row[i] = isnan(row[i]) ? 0 : row[i];
    }
    return row;
}

void sources_append(struct inputs *inputs, const double *const rows[SOURCES], size_t count)
{
    size_t width = inputs->width;
    double *to = (void *)buffer_room(&inputs->aligned, count * width * sizeof *to);
    inputs->aligned.length += count * width * sizeof *to;
    for (size_t i = 0; i < SOURCES; i++)
        for (size_t at = 0, stride = inputs->sources[i].width; at < stride; at++, to++)
            for (size_t row = 0; row < count; row++)
                to[row * width] = rows[i][row * stride + at];
}
