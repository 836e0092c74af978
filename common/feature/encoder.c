#include "feature/encoder.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { GATHERED_ROWS = 48 };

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

static void add_steps(struct encoder *encoder)
{
    struct encoder_step *step = encoder->steps = allocate(encoder->count + 1, sizeof *step);
    struct knotted *knotted = encoder->knotted = allocate(encoder->count, sizeof *knotted);
    for (const struct feature *feature = encoder->features;
         feature < encoder->features + encoder->count; feature++) {
        if (feature->flagged || feature->also_dense || (feature->width && !has_knots(feature)))
            (++step)->feature = feature;
        if (!has_knots(feature))
            continue;
        *knotted++ = (struct knotted){feature->scaler.ramps, (uint32_t)feature->scaled_at,
                                      (uint32_t)feature->first};
        step->knotted++;
    }
    encoder->step_count = (size_t)(step - encoder->steps) + (step->feature || step->knotted);
}

void encoder_prepare(struct encoder *encoder)
{
    size_t room = round_up(encoder->count, GEMM_PAD);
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
    add_steps(encoder);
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
    free(encoder->steps);
    free(encoder->knotted);
    free(encoder->scaled);
    free(encoder->scaling.centre);
    free(encoder->scaling.factor);
    free(encoder->scaling.fill);
    free(encoder->scaling.softness);
}

static double value_of(const struct feature *feature, const struct column *columns,
                       struct grid_row row)
{
    return feature->ops->derive ? feature->ops->derive(feature, columns, row)
                                : grid_value(row, feature->slot);
}

/* A vector cannot be loaded quickly from values that were just stored one by one. So the values of
 * several rows are gathered first. */
static void scale_gathered(const struct encoder *encoder, const struct column *columns,
                           const struct grid_row *rows, size_t count, size_t first,
                           struct matrix_view dense)
{
    double raw[GATHERED_ROWS][GEMM_PAD];
    size_t taken = MIN(encoder->scaled_count - first, GEMM_PAD);
    memset(raw, 0, count * sizeof *raw);
    for (size_t i = 0; i < taken; i++)
        for (size_t row = 0; row < count; row++)
            raw[row][i] = value_of(encoder->scaled[first + i], columns, rows[row]);
    for (size_t row = 0; row < count; row++)
        encoder->kernels->scale(&encoder->scaling, first, taken, raw[row], AS_DOUBLES,
                                matrix_row(dense, row) + first);
}

static void scale_values(const struct encoder *encoder, const struct column *columns,
                         const struct grid_row *rows, size_t count, struct matrix_view dense)
{
    size_t all = encoder->scaled_count;
    size_t direct = encoder->direct == all ? all : encoder->direct / GEMM_PAD * GEMM_PAD;
    for (size_t row = 0; row < count && direct; row++)
        encoder->kernels->scale(&encoder->scaling, 0, direct, rows[row].values, rows[row].storage,
                                matrix_row(dense, row));
    for (size_t row = 0; row < count; row += GATHERED_ROWS)
        for (size_t first = direct; first < all; first += GEMM_PAD)
            scale_gathered(encoder, columns, rows + row, MIN(count - row, GATHERED_ROWS), first,
                           matrix_from(dense, row));
}

static void encode(const struct feature *feature, const float *scaled, struct encoding *encoding)
{
    encoding->value = value_of(feature, encoding->columns, encoding->row);
    encoding->bags = encoding->columns[feature->column].bags;
    encoding->scaled = scaled[feature->scaled_at];
    if (feature->flagged)
        *encoding->dense++ = isnan(encoding->value) ? 1 : 0;
    feature->ops->encode(feature, encoding);
}

/* Of a row whose scaled values are there. */
static void add_other_inputs(const struct encoder *encoder, const struct column *columns,
                             struct grid_row row, const struct layer_input *inputs, size_t at)
{
    float *dense = matrix_row(inputs->dense, at);
    struct encoding encoding = {.kernels = encoder->kernels,
                                .columns = columns,
                                .row = row,
                                .dense = dense + encoder->scaled_count};
    struct sparse_row *lookups = inputs->sparse[LOOKUPS] ? &inputs->sparse[LOOKUPS][at] : NULL;
    if (lookups) {
        lookups->count = 0;
        encoding.lookups = sparse_row_room(lookups, encoder->inputs.embeddings[LOOKUPS].per_row);
    }
    if (inputs->sparse[SPARSE])
        (encoding.sparse = &inputs->sparse[SPARSE][at])->count = 0;
    const struct knotted *knotted = encoder->knotted;
    for (const struct encoder_step *step = encoder->steps;
         step < encoder->steps + encoder->step_count; step++) {
        if (step->feature)
            encode(step->feature, dense, &encoding);
        if (!step->knotted)
            continue;
        encoder->kernels->knots(knotted, step->knotted, dense, encoding.lookups);
        knotted += step->knotted;
        encoding.lookups += 2 * step->knotted;
    }
    if (lookups)
        lookups->count = (size_t)(encoding.lookups - lookups->entries);
}

/* Scaling is a long chain of steps. In a loop of its own, several rows are under way at once. */
void encoder_apply(const struct encoder *encoder, const struct column *columns,
                   const struct grid_row *rows, size_t count, const struct layer_input *inputs,
                   size_t at)
{
    scale_values(encoder, columns, rows, count, matrix_from(inputs->dense, at));
    for (size_t i = 0; i < count; i++)
        add_other_inputs(encoder, columns, rows[i], inputs, at + i);
}
