/* A grid gives back the bits that it was given, in whichever type it keeps them. */
#include "check.h"

#include "base/bits.h"
#include "data/grid.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 1001, ROWS = 9000, FIRST = 990 }; /* three blocks */

static double small_number(size_t row, size_t column)
{
    return (double)((row * 31 + column * 7) % 256);
}

static struct grid grid_with(double odd, size_t odd_row)
{
    struct grid grid = grid_empty(WIDTH);
    for (size_t r = 0; r < ROWS; r++) {
        double row[WIDTH];
        for (size_t c = 0; c < WIDTH; c++)
            row[c] = r == odd_row && c == WIDTH - 1 ? odd : small_number(r, c);
        CHECK(grid_add(&grid, row) == (r == odd_row && isnan(odd)), "a NaN in row %zu", r);
    }
    return grid;
}

static void check_sums(const struct grid *grid, double odd, size_t odd_row)
{
    struct strip_sums sums = {.width = WIDTH - FIRST};
    size_t last = sums.width - 1;
    double count = 0, sum = 0, low = INFINITY, high = -INFINITY;
    sums.origin[last] = 100;
    grid_sum_strip(grid, NULL, ROWS, FIRST, &sums);
    for (size_t r = 0; r < ROWS; r++) {
        double x = r == odd_row ? odd : small_number(r, WIDTH - 1);
        count += !isnan(x);
        sum += isnan(x) ? 0 : x - 100;
        low = fmin(low, x);
        high = fmax(high, x);
    }
    CHECK(sums.count[last] == count && sums.sum[last] == sum && sums.low[last] == low &&
              sums.high[last] == high,
          "the sums of a column with %g", odd);
}

static void check_odd_value(double odd, size_t odd_row, enum storage storage)
{
    struct grid grid = grid_with(odd, odd_row);
    CHECK(grid_row(&grid, odd_row).storage == storage, "the type for %g", odd);
    for (size_t r = 0; r < ROWS; r++) {
        for (size_t c = r % 4; c < WIDTH; c += 4) {
            double expected = r == odd_row && c == WIDTH - 1 ? odd : small_number(r, c);
            CHECK(bits_of(grid_value(grid_row(&grid, r), c)) == bits_of(expected),
                  "row %zu, column %zu, beside %g", r, c, odd);
        }
    }
    check_sums(&grid, odd, odd_row);
    for (size_t block = 0; block << grid.shift < ROWS; block++)
        free(grid.blocks[block].values);
    free(grid.blocks);
}

int main(void)
{
    check_odd_value(255, 8, AS_BYTES);
    check_odd_value(256, 0, AS_FLOATS);
    check_odd_value(-1, 4096, AS_FLOATS);
    check_odd_value(-0.0, 5000, AS_FLOATS);
    check_odd_value(NAN, 8996, AS_FLOATS);
    check_odd_value(0.1, 5000, AS_DOUBLES);
    return 0;
}
