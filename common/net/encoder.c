#include "net/encoder.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* A column that makes more inputs than its value. */
struct extra {
    const struct column *column;
    size_t place;           /* in a row */
    size_t quantity;        /* the input that is its value */
    float *starts, *slopes; /* of its bins */
};

static void add_extra(struct encoder *encoder, const struct column *column, size_t place)
{
    struct extra *extra = &encoder->extras[encoder->extra_count++];
    size_t room = round_up(column->bins, MATRIX_PAD);
    *extra = (struct extra){column, place, encoder->quantity_count};
    extra->starts = allocate(2 * room, sizeof(float));
    extra->slopes = extra->starts + room;
    for (size_t i = 0; i < column->bins; i++) {
        extra->starts[i] = column->edges[i];
        extra->slopes[i] = 1 / (column->edges[i + 1] - column->edges[i]);
    }
}

static void add_quantity(struct encoder *encoder, const struct column *column, size_t place)
{
    struct scaling *scaling = &encoder->scaling;
    encoder->quantities[encoder->quantity_count++] = place;
    scaling->centre[place] = column->centre;
    scaling->factor[place] = 1 / column->scale;
    scaling->fill[place] = (float)((column->fill - column->centre) * scaling->factor[place]);
    scaling->softness[place] =
        column->squash > 0 ? (float)(1 / (column->squash * column->squash)) : 0;
    scaling->squashes |= column->squash > 0;
}

struct encoder encoder_new(const struct model *model, const struct examples *source)
{
    size_t room = round_up(model->width, MATRIX_PAD);
    struct encoder encoder = {
        forward_kernels(),
        {allocate_aligned(room, sizeof(double)), allocate_aligned(room, sizeof(double)),
         allocate_aligned(room, sizeof(float)), allocate_aligned(room, sizeof(float))},
        .quantities = allocate(room, sizeof *encoder.quantities),
        .extras = allocate(room, sizeof *encoder.extras),
    };
    for (size_t i = 0; i < model->width; i++) {
        const struct column *column = &model->columns[i];
        if (column->role == ROLE_INPUT && column_extras(column))
            add_extra(&encoder, column, encoder.scaling.count);
        if (column->role == ROLE_INPUT && !column->labels)
            add_quantity(&encoder, column, encoder.scaling.count);
        encoder.scaling.count += (source ? source->columns[i].role : column->role) == ROLE_INPUT;
    }
    return encoder;
}

void encoder_free(struct encoder *encoder)
{
    for (size_t i = 0; i < encoder->extra_count; i++)
        free(encoder->extras[i].starts);
    free(encoder->extras);
    free(encoder->quantities);
    free(encoder->scaling.centre);
    free(encoder->scaling.factor);
    free(encoder->scaling.fill);
    free(encoder->scaling.softness);
}

size_t encoder_scratch(const struct encoder *encoder)
{
    return round_up(encoder->scaling.count, MATRIX_PAD);
}

/* An unseen category counts as a rare one. */
static void indicate(const struct column *column, double id, float *indicators)
{
    size_t count = column->places + (column->rare > 0);
    size_t place = MIN(column_place(column, id), column->places);
    memset(indicators, 0, count * sizeof *indicators);
    if (!isnan(id) && place < count)
        indicators[place] = 1;
}

void encoder_apply(const struct encoder *encoder, struct grid_row row, float *scratch,
                   float *inputs)
{
    bool direct = encoder->quantity_count == encoder->scaling.count;
    encoder->kernels->scale(&encoder->scaling, row.values, row.narrow, direct ? inputs : scratch);
    for (size_t i = 0; i < encoder->quantity_count && !direct; i++)
        inputs[i] = scratch[encoder->quantities[i]];

    float *next = inputs + encoder->quantity_count;
    for (size_t i = 0; i < encoder->extra_count; i++) {
        const struct extra *extra = &encoder->extras[i];
        const struct column *column = extra->column;
        if (column->flagged)
            *next = isnan(grid_value(row, extra->place)) ? 1 : 0;
        if (column->labels)
            indicate(column, grid_value(row, extra->place), next + column->flagged);
        else
            encoder->kernels->ramps(inputs[extra->quantity], extra->starts, extra->slopes,
                                    column->bins, next + column->flagged);
        next += column_extras(column);
    }
}
