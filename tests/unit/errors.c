/* The errors of a first committee, and the tests that look for a pattern in them. */
#include "made.h"
#include "search/cells.h"
#include "search/jumps.h"
#include "search/screen.h"

/* They are normal, with this deviation. */
static struct errors noise(struct subset rows, size_t width, double deviation)
{
    struct errors errors = {rows, width, allocate(rows.count * width, sizeof(float)),
                            allocate(rows.count, sizeof(float))};
    for (size_t i = 0; i < rows.count * width; i++) {
        errors.values[i] = (float)(deviation * normal());
        errors.variances[i / width] = (float)(deviation * deviation);
    }
    return errors;
}

/* Each fold's network predicts the fold's number, and a row's error is the root of the miss. */
static void check_errors_of_numbers(void)
{
    loading.task = TASK_REGRESS;
    struct plan plan = folded_plan(new_request(), table_of("x y\n0 9\n1 5\n2 -1\n3 17"), 2);
    struct committee *committee = add_lines(&plan);
    *bias_of(&committee->members[1].network, 0) = 1;
    plan.model.outputs->spread = 4;
    struct errors errors = errors_of(&plan);
    const double roots[] = {1.5, 1, -0.5, 2}; /* their mean is 1 */
    EXPECT(errors.width == 1 && errors.rows.count == 4);
    for (size_t i = 0; i < 4; i++) {
        EXPECT_EQUAL(errors.values[i], roots[errors.rows.rows[i]] - 1);
        EXPECT_EQUAL(errors.variances[i], 3.5 / 4);
    }
}

/* The first class has the probability 1/2 at x = 0, and 1/4 at x = 1. */
static void check_errors_of_classes(void)
{
    struct plan plan = folded_plan(new_request(), table_of("x y\n0 a\n1 a\n0 b\n1 b"), 2);
    set_lines(add_lines(&plan), 1, logf(3), 0);
    struct errors errors = errors_of(&plan);
    const double misses[] = {0.5, 0.75, -0.5, -0.25}, variances[] = {0.25, 0.1875};
    double squares = 2 * (0.375 * 0.375 + 0.625 * 0.625);
    EXPECT(errors.width == 1);
    for (size_t i = 0; i < 4; i++) {
        size_t row = errors.rows.rows[i];
        EXPECT_EQUAL(errors.values[i], misses[row] - 0.125);
        EXPECT_EQUAL(errors.variances[i], variances[row % 2] * squares / 0.875);
    }
}

/* Each of three classes has an error of its own, and so has each of two targets. */
static void check_wide_errors(void)
{
    struct plan plan = folded_plan(new_request(), table_of("x y\n0 a\n1 b\n2 c\n3 a\n4 b\n5 c"), 2);
    set_lines(add_lines(&plan), 2, 0, logf(2));
    struct errors errors = errors_of(&plan);
    EXPECT(errors.width == 3);
    EXPECT_EQUAL(*errors.variances, 2 / 9.0);
    for (size_t i = 0; i < 6 * 3; i++)
        EXPECT_EQUAL(errors.values[i], (errors.rows.rows[i / 3] % 3 == i % 3) - 1 / 3.0);

    loading = (struct load_config){.target = "y,z", .task = TASK_REGRESS, .date_order = UNSET};
    plan = folded_plan(new_request(), table_of("x y z\n0 1 104\n1 -1 NA\n2 1 96\n3 -1 NA"), 2);
    set_lines(add_lines(&plan), 1, 0, 100);
    errors = errors_of(&plan);
    const double roots[] = {1, 2, -1, 0, 1, -2, -1, 0};
    EXPECT(errors.width == 2);
    for (size_t i = 0; i < 4 * 2; i++)
        EXPECT_EQUAL(errors.values[i], roots[errors.rows.rows[i / 2] * 2 + i % 2]);
}

/* Without a pattern, the test is a standard normal number, whatever the size of the errors. */
static void check_cells_of_noise(size_t width, double deviation, int cells)
{
    enum { ROWS = 1000, TRIALS = 300 };
    double mean = 0, squares = 0;
    struct errors errors = noise((struct subset){.count = ROWS}, width, deviation);
    struct cell_sums sums = cell_sums_new(&errors, ROWS);
    for (int trial = 0; trial < TRIALS; trial++) {
        for (size_t row = 0; row < ROWS; row++)
            sums.cells[row] = (uint32_t)roll(cells);
        double evidence = cells_test(&sums);
        mean += evidence / TRIALS;
        squares += evidence * evidence / TRIALS;
    }
    EXPECT_NEAR(mean, 0, 0.4);
    EXPECT_NEAR(sqrt(squares), 1, 0.25);
}

/* A cell starts with four rows that have no error, so a cell of four loses half of its mean. */
static void check_cells_on_paper(void)
{
    float values[] = {1, 2, 3, 2, 7}, variances[] = {3, 3, 3, 3, 3};
    struct errors errors = {.width = 1, .values = values, .variances = variances};
    struct cell_sums sums = cell_sums_new(&errors, 5);
    sums.cells[4] = CELLS - 1;
    double evidence = (8 * 8 - 18) / 24.0 / sqrt(1 + 2 * 12 * 9 / (24.0 * 24));
    EXPECT_EQUAL(cells_test(&sums), evidence);
    EXPECT_EQUAL(cells_test(&sums), evidence);
    cells_subtract(&sums);
    const double left[] = {0, 1, 2, 1, 7 * 0.8};
    for (size_t i = 0; i < COUNT(left); i++)
        EXPECT_EQUAL(values[i], left[i]);
    for (size_t i = 0; i < 3; i++)
        EXPECT(sums.sums[i] == 0);
}

static void check_wide_cells(void)
{
    float values[] = {5, 10, -15, 20}, variances[] = {1, 1};
    struct errors errors = {.width = 2, .values = values, .variances = variances};
    struct cell_sums sums = cell_sums_new(&errors, 2);
    sums.cells[1] = 1;
    cells_subtract(&sums);
    EXPECT(values[0] == 4 && values[1] == 8 && values[2] == -12 && values[3] == 16);
}

/* The errors of a slope that is drawn through a step: they grow up to it, and change their sign. */
static float beside_step(double x, double step)
{
    return (float)(fabs(x - step) < 60 ? copysign(2 - fabs(x - step) / 30, x - step) : 0);
}

static struct subset jump_table(void)
{
    FILE *file = start_table("label u x y");
    for (int i = 0; i < 3000; i++) {
        fprintf(file, "c%d %g ", i % 7, uniform());
        fprintf(file, i % 10 ? "%d 0.5\n" : "NA 1.5\n", i * 7 % 1000);
    }
    return end_table(file);
}

static void check_jumps(size_t width)
{
    struct subset rows = jump_table();
    struct plan plan = folded_plan(new_request(), rows, 0);
    struct errors errors = noise(rows, width, 1);
    jumps_find(&plan, &errors);
    EXPECT(plan.findings.jump_count == 0);

    for (size_t i = 0; i < rows.count; i++)
        errors.values[i * width + width - 1] += 1.5f * beside_step(input_of(rows, i, 2), 304.5) +
                                                beside_step(input_of(rows, i, 2), 704.5);
    jumps_find(&plan, &errors);
    const struct jump *jumps = plan.findings.jumps;
    EXPECT(plan.findings.jump_count == 2);
    EXPECT(jumps[0].column == 2 && jumps[0].before == 304 && jumps[0].after == 305);
    EXPECT(jumps[1].column == 2 && jumps[1].before == 704 && jumps[1].after == 705);
}

/* Where a class is thought to be impossible, one row of it is no jump. */
static void check_rare_class(void)
{
    struct subset rows = jump_table();
    struct plan plan = folded_plan(new_request(), rows, 0);
    struct errors errors = noise(rows, 1, 0.5);
    for (size_t i = 0; i < rows.count; i++) {
        if (input_of(rows, i, 2) < 500) {
            errors.values[i] = i == 31 ? 1 : 0;
            errors.variances[i] = 1e-6f;
        }
    }
    jumps_find(&plan, &errors);
    EXPECT(plan.findings.jump_count == 0);
}

/* The rows of a shop share a part of their error. Those of a till do not. */
static void check_screen(size_t width)
{
    enum { SHOPS = 150 };
    FILE *file = start_table("x till shop y");
    for (int i = 0; i < 3000; i++)
        fprintf(file, "%g t%d s%d %d.5\n", uniform(), i / 20, i % SHOPS, i % 3);
    struct subset rows = end_table(file);
    struct plan plan = folded_plan(new_request(), rows, 0);
    model_add(&plan.model, (struct committee){0});
    struct errors errors = noise(rows, width, 1);
    for (size_t i = 0; i < rows.count; i++)
        errors.values[i * width + width - 1] += i % 2 ? 0.5f : -0.5f;
    int false_alarms = 0;
    for (int trial = 0; trial < 20; trial++) {
        struct errors none = noise(rows, width, 1);
        false_alarms += screen_columns(&plan, &none)[2];
    }
    EXPECT(false_alarms <= 2);
    const bool *useful = screen_columns(&plan, &errors);
    EXPECT(!useful[0] && !useful[1] && useful[2]);

    plan.model.committees->encoder = encoder_fit(rows, &(struct encoder_config){0});
    useful = screen_columns(&plan, &errors);
    EXPECT(!useful[0] && useful[1] && useful[2]); /* the first kind took them both */
}

int main(int argc, char **argv)
{
    seed_dice(argc, argv);
    check_errors_of_numbers();
    check_errors_of_classes();
    check_wide_errors();
    check_cells_of_noise(1, 1, 40);
    check_cells_of_noise(3, 50, 300);
    check_cells_on_paper();
    check_wide_cells();
    check_jumps(1);
    check_jumps(3);
    check_rare_class();
    check_screen(1);
    check_screen(3);
}
