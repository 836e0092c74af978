/* The product of quantized values against a plain loop, for the instruction set in NN_ISA. */
#include "check.h"
#include "net/backprop.h"

static struct random draws = {1};

/* Gives value number k of a row of the inputs, or of a column of the weights. */
typedef double pattern(size_t line, size_t k);

static double noise(size_t line, size_t k)
{
    (void)line;
    (void)k;
    return 2 * random_uniform(&draws) - 1;
}

/* Such rows and columns are parallel, which gives the largest sums of both signs. */
static double level(size_t line, size_t k)
{
    (void)k;
    return line % 2 ? -3 : 3;
}

/* One value takes the whole range of a 16-bit integer. Some lines are all 0. */
static double spike(size_t line, size_t k)
{
    return k == line % 3 * 31 && line % 4 ? level(line, k) : 0;
}

static double lines_of_any_size(size_t line, size_t k)
{
    return noise(line, k) * pow(10, (double)(line % 17) - 8);
}

static void check_product(size_t rows, size_t depth, size_t width, pattern *value)
{
    struct packed b = packed_new(depth, width);
    struct matrix_view a = {allocate(rows * depth, sizeof(float)), depth};
    struct matrix_view c = {random_floats(&draws, rows * b.columns, 1), b.columns};
    for (size_t k = 0; k < depth; k++) {
        for (size_t row = 0; row < rows; row++)
            matrix_row(a, row)[k] = (float)value(row, k);
        for (size_t n = 0; n < width; n++)
            *packed_at(&b, k, n) = (float)value(n, k);
    }
    product_quantized(&b, a, c, rows);
    for (size_t i = 0; i < rows * b.columns; i++) {
        double sum = 0, a_squares = 0, b_squares = 0;
        for (size_t k = 0; k < depth; k++) {
            double x = matrix_row(a, i / b.columns)[k], y = *packed_at(&b, k, i % b.columns);
            sum += x * y;
            a_squares += x * x;
            b_squares += y * y;
        }

        /* Equal values have equal errors, which add up. Other errors partly cancel. */
        double tolerance = value == level ? 6e-4 : 1e-4;
        CHECK(fabs(c.values[i] - sum) <= tolerance * sqrt(a_squares * b_squares),
              "%zu x %zu x %zu gave %g, not %g", rows, depth, width, c.values[i], sum);
    }
    free(a.values);
    free(b.values);
    free(c.values);
}

/* Training must notice that it has diverged. */
static void check_not_finite(float value)
{
    enum { DEPTH = 65 };
    struct packed b = packed_new(DEPTH, 2);
    float a[2][DEPTH] = {{1, 1}, {1, value}}, c[2][GEMM_PAD];
    *packed_at(&b, 0, 0) = 2;
    *packed_at(&b, 0, 1) = value;
    product_quantized(&b, (struct matrix_view){*a, DEPTH}, (struct matrix_view){*c, GEMM_PAD}, 2);
    CHECK(is_close(c[0][0], 2, 1e-4) && !isfinite(c[0][1]) && !isfinite(c[1][0]),
          "%g gave %g, %g and %g", value, c[0][0], c[0][1], c[1][0]);
    free(b.values);
}

static bool trains_quantized(size_t fan_in, size_t width, size_t rows, enum optimizer_id optimizer)
{
    struct network network = {0};
    network_add(
        &network,
        (struct layer){.fan_in = fan_in, .width = width, .activation = activation_find("relu")});
    struct backprop backprop = backprop_new(&network, rows, optimizer);
    bool quantized = backprop.pass.levels->multiply == product_quantized;
    backprop_free(&backprop);
    network_free(&network);
    return quantized;
}

/* The limits are those of nn-train(1). */
static void check_limits(void)
{
    CHECK(trains_quantized(256, 64, 48, OPTIMIZER_ADAM), "a large layer is not quantized");
    CHECK(!trains_quantized(255, 64, 48, OPTIMIZER_ADAM) &&
              !trains_quantized(256, 63, 48, OPTIMIZER_ADAM) &&
              !trains_quantized(256, 64, 47, OPTIMIZER_ADAM),
          "a small layer is quantized");
    CHECK(!trains_quantized(256, 64, 48, OPTIMIZER_SGD) &&
              !trains_quantized(256, 64, 48, OPTIMIZER_NONE),
          "an optimizer other than Adam gets rounded sums");
}

int main(void)
{
    static const size_t shapes[][3] = {{1, 33, 1},    {5, 32, 17},    {6, 385, 64},   {7, 300, 80},
                                       {11, 785, 40}, {131, 97, 112}, {20, 1100, 130}};
    pattern *patterns[] = {noise, level, spike, lines_of_any_size};
    for (size_t i = 0; i < COUNT(shapes); i++)
        for (size_t j = 0; j < COUNT(patterns); j++)
            check_product(shapes[i][0], shapes[i][1], shapes[i][2], patterns[j]);
    check_not_finite(NAN);
    check_not_finite(INFINITY);
    check_limits();
}
