/* Each kernel of the instruction set in NN_ISA against a plain loop, at awkward sizes. */
#include "check.h"
#include "net/activation.h"
#include "net/layer.h"
#include "simd/backward.h"
#include "simd/distance.h"
#include "simd/moments.h"

static const size_t sizes[] = {1, 2, 5, 7, 13, 16, 17, 47, 65, 131, 300};
static struct random draws = {1};

static void check_product(size_t rows, size_t depth, size_t width)
{
    struct packed b = packed_new(depth, width);
    float *a = random_floats(&draws, rows * depth, 1),
          *plain = random_floats(&draws, depth * width, 1);
    float *c = random_floats(&draws, rows * b.columns, 1);
    for (size_t i = 0; i < depth * width; i++)
        *packed_at(&b, i / width, i % width) = plain[i];
    product_dense(&b, (struct matrix_view){a, depth}, (struct matrix_view){c, b.columns}, rows);
    for (size_t i = 0; i < rows * width; i++) {
        double sum = 0;
        for (size_t k = 0; k < depth; k++)
            sum += (double)a[i / width * depth + k] * plain[k * width + i % width];
        CHECK(is_close(c[i / width * b.columns + i % width], sum, 2e-5), "product %zu x %zu x %zu",
              rows, depth, width);
    }
    free(a);
    free(plain);
    free(c);
    free(b.values);
}

/* Small whole numbers have exact products and sums. Half of the inputs are 0, and all of a row. */
static void check_rectified_layer(size_t rows, size_t fan_in, size_t width)
{
    struct layer layer = {.fan_in = fan_in, .width = width};
    layer_arrange(&layer);
    layer.weights.values = allocate(layer.size, sizeof(float));
    size_t stride = fan_in + GEMM_PAD, columns = layer.weights.columns;
    struct layer_input in = {{random_floats(&draws, rows * stride, 1), stride},
                             .multiply = product_sparse};
    struct matrix_view out = {random_floats(&draws, rows * columns, 1), columns};
    for (size_t k = 0; k <= fan_in; k++) {
        for (size_t n = 0; n < width; n++)
            *packed_at(&layer.weights, k, n) = (float)random_below(&draws, 19) - 9;
        for (size_t row = 0; row < rows; row++)
            matrix_row(in.dense, row)[k] =
                row != 1 && random_below(&draws, 2) ? (float)random_below(&draws, 9) + 1 : 0;
    }
    layer_forward(&layer, &in, 0, rows, out);
    for (size_t row = 0; row < rows; row++) {
        CHECK(matrix_row(in.dense, row)[fan_in] == 1, "the input of the bias");
        for (size_t n = 0; n < columns; n++) { /* the padding must become 0 */
            float sum = 0;
            for (size_t k = 0; k <= fan_in; k++)
                sum += matrix_row(in.dense, row)[k] * *packed_at(&layer.weights, k, n);
            CHECK(matrix_row(out, row)[n] == sum, "layer %zu x %zu x %zu", rows, fan_in, width);
        }
    }
    free(layer.weights.values);
    free(in.dense.values);
    free(out.values);
}

static void check_transpose(size_t rows, size_t columns)
{
    float *from = random_floats(&draws, rows * columns, 1),
          *to = allocate(rows * columns, sizeof *to);
    gemm_kernels()->transpose(from, columns, to, rows, rows, columns);
    for (size_t i = 0; i < rows * columns; i++)
        CHECK(to[i % columns * rows + i / columns] == from[i], "transpose %zu x %zu", rows,
              columns);
    free(from);
    free(to);
}

static void check_activation(const struct activation *f, size_t width, double reach)
{
    float *x = random_floats(&draws, width, reach), *y = duplicate(x, width + 16, sizeof *x);
    float *slopes = allocate(width + 16, sizeof *slopes);
    forward_kernels()->activate(&(struct activate_args){.function = f->function,
                                                        .steepness = 2,
                                                        .values = y,
                                                        .slopes = slopes,
                                                        .rows = 1,
                                                        .width = width,
                                                        .stride = width});
    for (size_t i = 0; i < width; i++) {
        double value = x[i], slope = x[i];
        activation_apply(f, 2, false, &value, 1);
        activation_apply(f, 2, true, &slope, 1);
        CHECK(is_close(y[i], value, 2e-6) && is_close(slopes[i], slope, 4e-6),
              "%s of %g is %g, with slope %g", f->name, 2 * x[i], y[i], slopes[i]);
    }
    free(x);
    free(y);
    free(slopes);
}

static void check_dropout(void)
{
    enum { VALUES = 40000 };
    static float values[VALUES], slopes[VALUES];
    double kept = 0;
    for (size_t i = 0; i < VALUES; i++)
        values[i] = 3;
    forward_kernels()->activate(&(struct activate_args){.function = ACT_RELU,
                                                        .steepness = 1,
                                                        .dropout = 0.25f,
                                                        .key = 7,
                                                        .values = values,
                                                        .slopes = slopes,
                                                        .rows = 100,
                                                        .width = 400,
                                                        .stride = 400});
    for (size_t i = 0; i < VALUES; i++) {
        CHECK((values[i] == 0 || is_close(values[i], 4, 1e-6)) &&
                  is_close(3 * slopes[i], values[i], 1e-6),
              "dropout gave %g", values[i]);
        kept += values[i] != 0;
    }
    CHECK(is_close(kept / VALUES, 0.75, 0.01), "dropout kept %g", kept);
}

static void check_scaling(size_t count)
{
    double raw[320] = {0}, centre[320] = {0}, factor[320] = {0};
    float fill[320] = {0}, softness[320] = {0}, out[320];
    for (size_t i = 0; i < count; i++) {
        centre[i] = 1e12;
        raw[i] = i % 5 == 4 ? NAN : 1e12 + 20 * random_uniform(&draws);
        factor[i] = 0.5;
        fill[i] = -2;
        softness[i] = i % 2 ? 0.25f : 0;
    }
    forward_kernels()->scale(&(struct scaling){.centre = centre,
                                               .factor = factor,
                                               .fill = fill,
                                               .softness = softness,
                                               .squashes = true},
                             0, count, raw, AS_DOUBLES, out);
    for (size_t i = 0; i < count; i++) {
        double u = isnan(raw[i]) ? -2 : (raw[i] - 1e12) / 2;
        CHECK(is_close(out[i], u / sqrt(1 + softness[i] * u * u), 1e-6), "scaling %zu", i);
    }
    float *starts = random_floats(&draws, count, 2), *slopes = random_floats(&draws, count, 2);
    struct ramps ramps = {
        .edges = starts, .slopes = slopes, .count = count, .pivot = 0.25f, .height = 3};
    forward_kernels()->ramps(&ramps, 0.5f, out);
    for (size_t i = 0; i < count; i++) {
        double ramp = fmin(fmax((0.5 - starts[i]) * slopes[i], 0), 1);
        CHECK(is_close(out[i], 3 * (ramp - (starts[i] < 0.25)), 1e-6), "ramp %zu", i);
    }
    free(starts);
    free(slopes);
}

/* The edges are 0, 2, 4 and so on, so that x lies in bin x / 2. */
static void check_knots(size_t bins)
{
    size_t room = round_up(bins + 1, GEMM_PAD);
    struct ramps ramps = {allocate(room, sizeof(float)), allocate(room, sizeof(float)), bins,
                          .height = 3};
    for (size_t i = 0; i < room; i++) {
        ramps.edges[i] = i <= bins ? 2 * (float)i : 0;
        ramps.slopes[i] = 0.5f;
    }
    const struct knotted numbers[] = {{ramps, 1, 7}, {ramps, 0, 900}};
    for (size_t rows = 1; rows <= ENCODED_ROWS; rows++) {
        float x[ENCODED_ROWS][3];
        struct sparse_entry pairs[ENCODED_ROWS][4], *out[ENCODED_ROWS];
        for (size_t row = 0; row < rows; row++) {
            for (size_t i = 0; i < COUNT(numbers); i++)
                x[row][i] = ((float)random_below(&draws, 4 * bins + 7) - 3) / 2;
            out[row] = pairs[row];
        }
        forward_kernels()->knots(numbers, COUNT(numbers), *x, COUNT(*x), rows, out);
        for (size_t i = 0; i < rows * COUNT(numbers); i++) {
            const struct sparse_entry *pair = &pairs[i / 2][i % 2 * 2];
            double value = x[i / 2][numbers[i % 2].at],
                   place = fmin(fmax(value / 2, 0), (double)bins);
            double bin = fmin(floor(place), (double)bins - 1), knot = numbers[i % 2].first + bin;
            CHECK(pair[0].index == knot && pair[1].index == knot + 1 &&
                      pair[0].value == 3 * (1 - (place - bin)) &&
                      pair[1].value == 3 * (place - bin),
                  "the knots of %g among %zu bins", value, bins);
        }
    }
    free(ramps.edges);
    free(ramps.slopes);
}

static void check_optimizers(size_t count)
{
    const struct update update = {.rate = 0.1f, .decay = 0.99f, .beta1 = 0.9f, .beta2 = 0.95f};
    float *gradients = random_floats(&draws, count, 1), *state[5];
    for (size_t i = 0; i < COUNT(state); i++)
        state[i] = allocate(count + 16, sizeof(float));
    for (int step = 0; step < 3; step++) {
        backward_kernels()->adam(&update, gradients, state[0], state[1], state[2], count);
        backward_kernels()->sgd(&update, gradients, state[3], state[4], count);
    }
    for (size_t i = 0; i < count; i++) {
        double g = gradients[i], adam = 0, mean = 0, square = 0, sgd = 0, velocity = 0;
        for (int step = 0; step < 3; step++) {
            mean = 0.9 * mean + 0.1 * g;
            square = 0.95 * square + 0.05 * g * g;
            adam = 0.99 * adam - 0.1 * mean / sqrt(square);
            velocity = 0.9 * velocity + g;
            sgd = 0.99 * sgd - 0.1 * velocity;
        }
        CHECK(is_close(state[0][i], adam, 1e-5) && is_close(state[3][i], sgd, 1e-6),
              "optimizer %zu", i);
    }
    for (size_t i = 0; i < COUNT(state); i++)
        free(state[i]);
    free(gradients);
}

static void check_distances(size_t count, size_t dimensions)
{
    double *queries = allocate(dimensions * DISTANCE_TILE, sizeof *queries), sums[DISTANCE_TILE];
    double *points = allocate(count * dimensions, sizeof *points), weights[300];
    for (size_t i = 0; i < dimensions * DISTANCE_TILE; i++)
        queries[i] = random_uniform(&draws);
    for (size_t i = 0; i < count * dimensions; i++)
        weights[i % count] = points[i] = random_uniform(&draws);
    distance_kernels()->sum(queries, points, weights, count, dimensions, sums);
    for (size_t q = 0; q < DISTANCE_TILE; q++) {
        double sum = 0;
        for (size_t p = 0; p < count; p++) {
            double distance = 0;
            for (size_t d = 0; d < dimensions; d++)
                distance =
                    hypot(distance, queries[d * DISTANCE_TILE + q] - points[p * dimensions + d]);
            sum += weights[p] * distance;
        }
        CHECK(is_close(sums[q], sum, 1e-13), "distances %zu x %zu", count, dimensions);
    }
    free(queries);
    free(points);
}

static void check_moments(size_t count)
{
    double truth[320], prediction[320], weights[320], n = 0, sum = 0, squared = 0, spread = 0;
    const double origin[SERIES] = {100, 100, 0};
    count = round_up(count, MOMENTS_PAD);
    for (size_t i = 0; i < count; i++) {
        truth[i] = 100 + random_uniform(&draws);
        prediction[i] = truth[i] + random_uniform(&draws) - 0.5;
        n += weights[i] = 0.5 + random_uniform(&draws);
        sum += weights[i] * truth[i];
    }
    for (size_t i = 0; i < count; i++) {
        squared += weights[i] * pow(truth[i] - prediction[i], 2);
        spread += weights[i] * pow(truth[i] - sum / n, 2);
    }
    struct moments got =
        moment_kernels()->measure((struct moment_rows){truth, prediction, weights, count}, origin);
    CHECK(is_close(got.n, n, 1e-13) && is_close(100 + got.mean[TRUTH], sum / n, 1e-13) &&
              is_close(got.spread[TRUTH], spread, 1e-11) && is_close(got.squared, squared, 1e-13),
          "moments of %zu", count);
}

int main(void)
{
    for (size_t i = 0; i < COUNT(sizes); i++) {
        for (size_t j = 0; j < COUNT(sizes); j++) {
            check_product(sizes[i], sizes[j], sizes[(i + j) % COUNT(sizes)]);
            check_rectified_layer(sizes[i], sizes[j], sizes[(i + j) % COUNT(sizes)]);
            check_rectified_layer(sizes[i], sizes[j], 1 + j % 4);
            check_transpose(sizes[i], sizes[j]);
        }
        for (const struct activation *f = activations; f->shape != SHAPE_ROW; f++)
            check_activation(f, sizes[i], i % 2 ? 3 : 60);
        check_scaling(sizes[i]);
        check_knots(sizes[i]);
        check_optimizers(sizes[i]);
        check_moments(sizes[i]);
        check_distances(sizes[i], sizes[COUNT(sizes) - 1 - i]);
    }
    check_product(14, 1100, 40);
    check_dropout();
}
