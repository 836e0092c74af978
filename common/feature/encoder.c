#include "feature/encoder.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

static bool has_knots(const struct feature *feature)
{
    return feature->place == LOOKUPS && feature->ops->scaled;
}

static void add_knot_run(struct layer *inputs, const struct feature *feature)
{
    struct knot_run run = {feature->first, feature->width}, *runs = (struct knot_run *)inputs->runs;
    while (run.pivot + 1 < run.count && feature->scaler.ramps.edges[run.pivot] < 0)
        run.pivot++;
    inputs->runs = runs = grow(runs, inputs->run_count, sizeof run);
    runs[inputs->run_count++] = run;
}

void encoder_add(struct encoder *encoder, struct feature feature)
{
    enum { TYPICAL_BAG = 32 };
    struct layer *inputs = &encoder->inputs;
    inputs->fan_in += feature.ops->scaled + feature.flagged + feature.also_dense;
    if (feature.place == DENSE) {
        inputs->fan_in += feature.width;
    } else {
        struct embedding *embedding = &inputs->embeddings[feature.place];
        feature.first = embedding->inputs;
        embedding->inputs += feature.width;
        embedding->per_row += feature.ops->type > TYPE_DATE && feature.place == SPARSE
                                  ? TYPICAL_BAG
                                  : 1 + feature.ops->scaled;
    }
    if (has_knots(&feature))
        add_knot_run(inputs, &feature);
    encoder->features = grow(encoder->features, encoder->count, sizeof feature);
    encoder->features[encoder->count++] = feature;
}

static void add_scaler(struct encoder *encoder, const struct feature *feature)
{
    const struct scaler *scaler = &feature->scaler;
    struct scaling *scaling = &encoder->scaling;
    size_t i = encoder->scaled_count++;
    encoder->scaled[i] = feature;
    scaling->centre[i] = scaler->centre;
    scaling->factor[i] = 1 / scaler->scale;
    scaling->fill[i] = (float)((scaler->fill - scaler->centre) * scaling->factor[i]);
    scaling->softness[i] = scaler->squash > 0 ? (float)(1 / (scaler->squash * scaler->squash)) : 0;
    scaling->squashes |= scaler->squash > 0;
}

static void list_other_inputs(struct encoder *encoder)
{
    encoder->others = allocate(encoder->count, sizeof *encoder->others);
    encoder->knotted = allocate(encoder->count, sizeof *encoder->knotted);
    for (const struct feature *feature = encoder->features;
         feature < encoder->features + encoder->count; feature++) {
        if (feature->flagged || feature->also_dense || (feature->width && !has_knots(feature)))
            encoder->others[encoder->other_count++] = feature;
        if (has_knots(feature))
            encoder->knotted[encoder->knotted_count++] = (struct knotted){
                feature->scaler.ramps, (uint32_t)feature->scaled_at, (uint32_t)feature->first};
    }
}

void encoder_prepare(struct encoder *encoder)
{
    size_t room = encoder->count + GEMM_PAD;
    encoder->kernels = forward_kernels();
    encoder->direct = 0;
    encoder->scaling = (struct scaling){
        .centre = allocate_aligned(room, sizeof(double)),
        .factor = allocate_aligned(room, sizeof(double)),
        .fill = allocate_aligned(room, sizeof(float)),
        .softness = allocate_aligned(room, sizeof(float)),
    };
    encoder->scaled = allocate(encoder->count, sizeof *encoder->scaled);
    for (size_t i = 0; i < encoder->count; i++) {
        struct feature *feature = &encoder->features[i];
        feature->scaled_at = encoder->scaled_count;
        if (feature->ops->scaled) {
            encoder->direct += encoder->direct == encoder->scaled_count &&
                               feature->slot == encoder->direct && !feature->ops->derive;
            add_scaler(encoder, feature);
        }
    }
    for (size_t i = 0, at = encoder->scaled_count; i < encoder->count; i++) {
        struct feature *feature = &encoder->features[i];
        feature->dense_at = at;
        at +=
            feature->flagged + feature->also_dense + (feature->place == DENSE ? feature->width : 0);
    }
    list_other_inputs(encoder);
}

signed char *encoder_directions(const struct encoder *encoder)
{
    signed char *directions = NULL;
    for (const struct feature *feature = encoder->features;
         feature < encoder->features + encoder->count; feature++) {
        if (!feature->rule)
            continue;
        directions = directions ? directions : allocate(encoder->inputs.fan_in, 1);
        directions[feature->scaled_at] = feature->rule;
        memset(directions + feature->dense_at + feature->flagged, feature->rule, feature->width);
    }
    return directions;
}

void encoder_free(struct encoder *encoder)
{
    for (size_t i = 0; i < encoder->count; i++)
        feature_free(&encoder->features[i]);
    free(encoder->features);
    free((void *)encoder->inputs.runs);
    free(encoder->others);
    free(encoder->knotted);
    free(encoder->scaled);
    free(encoder->scaling.centre);
    free(encoder->scaling.factor);
    free(encoder->scaling.fill);
    free(encoder->scaling.softness);
}

/* A feature's values in up to ENCODED_ROWS rows. */
static void find_values(const struct feature *feature, const struct column *columns,
                        const struct grid_row *rows, size_t count, double *values)
{
    if (feature->ops->derive) {
        feature->ops->derive(feature, columns, rows, count, values);
        return;
    }
    for (size_t i = 0; i < count; i++)
        values[i] = grid_value(rows[i], feature->slot);
}

/* A vector cannot be loaded quickly from values that were just stored one by one. So the values of
 * several rows are gathered first. */
static void scale_gathered(const struct encoder *encoder, const struct column *columns,
                           const struct grid_row *rows, size_t count, size_t first,
                           struct matrix_view dense)
{
    double raw[ENCODED_ROWS][GEMM_PAD], values[ENCODED_ROWS];
    size_t taken = MIN(encoder->scaled_count - first, GEMM_PAD);
    memset(raw, 0, count * sizeof *raw);
    for (size_t i = 0; i < taken; i++) {
        find_values(encoder->scaled[first + i], columns, rows, count, values);
        for (size_t row = 0; row < count; row++)
            raw[row][i] = values[row];
    }
    for (size_t row = 0; row < count; row++)
        encoder->kernels->scale(&encoder->scaling, first, taken, raw[row], AS_DOUBLES,
                                matrix_row(dense, row) + first);
}

static void scale_values(const struct encoder *encoder, const struct column *columns,
                         const struct grid_row *rows, size_t count, struct matrix_view dense)
{
    size_t all = encoder->scaled_count, direct = encoder->direct;
    for (size_t row = 0; row < count && direct; row++)
        encoder->kernels->scale(&encoder->scaling, 0, direct, rows[row].values, rows[row].storage,
                                matrix_row(dense, row));
    for (size_t first = direct; first < all; first += GEMM_PAD)
        scale_gathered(encoder, columns, rows, count, first, dense);
}

/* Of rows whose scaled values are there. */
static void encode(const struct encoder *encoder, const struct feature *feature,
                   const struct column *columns, const struct grid_row *rows, size_t count,
                   const struct layer_input *inputs, size_t at)
{
    struct encoding encoding = {.kernels = encoder->kernels, .bags = columns[feature->column].bags};
    double values[ENCODED_ROWS];
    find_values(feature, columns, rows, count, values);
    for (size_t i = 0; i < count; i++) {
        float *dense = matrix_row(inputs->dense, at + i);
        encoding.value = values[i];
        encoding.scaled = dense[feature->scaled_at];
        encoding.dense = dense + feature->dense_at;
        if (feature->place != DENSE && inputs->sparse[feature->place])
            encoding.sparse = &inputs->sparse[feature->place][at + i];
        if (feature->flagged)
            *encoding.dense++ = isnan(encoding.value) ? 1 : 0;
        feature->ops->encode(feature, &encoding);
    }
}

/* Each step is taken for several rows before the next, so that they are under way at once. */
void encoder_apply_without_knots(const struct encoder *encoder, const struct column *columns,
                                 const struct grid_row *rows, size_t count,
                                 const struct layer_input *inputs, size_t at)
{
    for (int which = 0; which < EMBEDDINGS; which++)
        for (size_t i = 0; i < count && inputs->sparse[which]; i++)
            inputs->sparse[which][at + i].count = 0;
    for (size_t first = 0; first < count; first += ENCODED_ROWS) {
        size_t some = MIN(count - first, ENCODED_ROWS);
        scale_values(encoder, columns, rows + first, some, matrix_from(inputs->dense, at + first));
        for (size_t i = 0; i < encoder->other_count; i++)
            encode(encoder, encoder->others[i], columns, rows + first, some, inputs, at + first);
    }
}

/* The first of the numbers whose knots lie directly before those of numbers[last]. */
static size_t run_start(const struct knotted *numbers, size_t last)
{
    while (last &&
           numbers[last - 1].first + numbers[last - 1].ramps.count + 1 == numbers[last].first)
        last--;
    return last;
}

/* A row's lookups must be in rising order, because they are added in that order and rounding
 * depends on it. The rows hold only the lookups of categories so far. Starting from the end, these
 * move up, and leave a gap for the knots of each run of neighbouring numbers. */
static void insert_knots(const struct encoder *encoder, struct matrix_view dense,
                         struct sparse_row *rows, size_t count)
{
    size_t unmoved[ENCODED_ROWS];
    struct sparse_entry *gaps[ENCODED_ROWS];
    for (size_t i = 0; i < count; i++) {
        sparse_row_room(&rows[i], 2 * encoder->knotted_count);
        unmoved[i] = rows[i].count;
        rows[i].count += 2 * encoder->knotted_count;
    }
    for (size_t end = encoder->knotted_count, start; end > 0; end = start) {
        start = run_start(encoder->knotted, end - 1);
        uint32_t first_knot = encoder->knotted[start].first;
        for (size_t i = 0; i < count; i++) {
            struct sparse_entry *entries = rows[i].entries;
            size_t left = unmoved[i];
            for (; left && entries[left - 1].index > first_knot; left--)
                entries[left - 1 + 2 * end] = entries[left - 1];
            unmoved[i] = left;
            gaps[i] = entries + left + 2 * start;
        }
        encoder->kernels->knots(encoder->knotted + start, end - start, dense.values, dense.stride,
                                count, gaps);
    }
}

void encoder_insert_knots(const struct encoder *encoder, size_t count,
                          const struct layer_input *inputs, size_t at)
{
    for (size_t first = at; first < at + count && encoder->knotted_count; first += ENCODED_ROWS)
        insert_knots(encoder, matrix_from(inputs->dense, first), inputs->sparse[LOOKUPS] + first,
                     MIN(at + count - first, ENCODED_ROWS));
}

void encoder_apply(const struct encoder *encoder, const struct column *columns,
                   const struct grid_row *rows, size_t count, const struct layer_input *inputs,
                   size_t at)
{
    encoder_apply_without_knots(encoder, columns, rows, count, inputs, at);
    encoder_insert_knots(encoder, count, inputs, at);
}
