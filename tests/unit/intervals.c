/* The intervals of a model whose errors are known. */
#include "assess/doubts.h"
#include "assess/interval_fit.h"
#include "made.h"

enum { X, Z, ROWS = 4000 };

/* The model predicts x. The errors have the deviation (x to a power) / 10, times a factor where z
 * is 1. */
static struct intervals fitted(double power, double factor)
{
    FILE *file = start_table("x z y");
    for (int i = 0; i < ROWS; i++) {
        double x = 1 + 99 * uniform();
        int z = roll(2);
        fprintf(file, "%g %d %g\n", x, z, x + pow(x, power) / 10 * (z ? factor : 1) * normal());
    }
    struct plan plan = folded_plan(new_request(), end_table(file), 2);
    set_lines(add_lines(&plan), 0, 1, 0);
    struct held_out held_out = held_out_predict(&plan, NOT_FOUND);
    intervals_fit(&plan, &held_out, &(struct held_out){0});
    EXPECT(plan.model.interval_count == 1);
    return *plan.model.intervals;
}

static void check_growth(void)
{
    struct intervals even = fitted(0, 1), counts = fitted(0.5, 1), amounts = fitted(1, 1);
    EXPECT(even.power == 0 && counts.power == 0.5 && amounts.power == 1);
    EXPECT_NEAR(amounts.offset, 0.505, 0.03); /* a hundredth of the mean */
    struct intervals uneven = fitted(0, 5);
    EXPECT(even.noise.count == 0 && uneven.noise.count > 0);

    /* The mean root of a normal error's size is 0.822 times the root of its deviation. */
    EXPECT_NEAR(conformal_quantile(&uneven.conformal, 0.8413), 1 / (0.822 * 0.822), 0.15);
    EXPECT_NEAR(conformal_quantile(&even.conformal, 0.8413), 0.1, 0.01);
    EXPECT_NEAR(conformal_quantile(&counts.conformal, 0.0228), -0.2, 0.02);
}

/* The errors are -2 to 2, and every network gives the same. Each of the 4 folds and half of the 6
 * kinds have chosen something by these rows, which widens the errors by 7 / 10. */
static void check_choices(void)
{
    FILE *file = start_table("x y");
    for (int i = 0; i < 10; i++)
        fprintf(file, "%d %d\n", i - 5, i - 5 + i % 5 - 2);
    loading.task = TASK_REGRESS;
    struct plan plan = folded_plan(new_request(), end_table(file), 4);
    plan.kind_count = 6;
    set_lines(add_lines(&plan), 0, 1, 0);
    struct held_out held_out = held_out_predict(&plan, NOT_FOUND);
    intervals_fit(&plan, &held_out, &(struct held_out){0});
    EXPECT_EQUAL(conformal_quantile(&plan.model.intervals->conformal, 10 / 11.0), 2 * 1.7);

    /* Two networks err by 1 in opposite ways, so their mean is exact. A held-out row then
     * overstates the variance by a quarter. */
    loading.task = TASK_REGRESS;
    plan = folded_plan(new_request(), table_of("x y\n-1 -1\n2 2\n3 3\n4 4"), 2);
    const struct committee *committee = add_lines(&plan);
    set_lines(committee, 0, 1, 1);
    *bias_of(&committee->members->network, 0) = -1;
    held_out = held_out_predict(&plan, NOT_FOUND);
    intervals_fit(&plan, &held_out, &(struct held_out){0});
    EXPECT_EQUAL(conformal_quantile(&plan.model.intervals->conformal, 0.8), 1.5 * sqrt(0.75));
}

static const struct doubt *find_doubt(const struct intervals *intervals, int cause, size_t column)
{
    for (size_t i = 0; i < intervals->doubt_count; i++)
        if ((int)intervals->doubts[i].cause == cause && intervals->doubts[i].column == column)
            return &intervals->doubts[i];
    return NULL;
}

/* Each input moves the prediction by the same amount in each row. Training had blanks in "gaps". */
static void check_unknown(void)
{
    enum { UNUSED = 1, GAPS, LABEL, COUNT = 100 };
    FILE *file = start_table("x unused gaps label y");
    for (int i = 0; i <= COUNT; i++)
        fprintf(file, "%d %d %s %c %d.5\n", i == COUNT ? 0 : i % 2 * 2 - 1, i % 7,
                i % 3 ? i % 3 > 1 ? "2" : "5" : "NA", i == COUNT ? 'c' : 'a' + i % 2, i);
    struct subset rows = end_table(file);
    struct plan plan = folded_plan(new_request(), rows, 0);
    const struct committee *committee = add_lines(&plan);
    const struct network *network = &committee->members->network;
    const struct feature *label = &committee->encoder.features[LABEL];
    *weight_of(network, X, 0) = 3;
    *weight_of(network, GAPS, 0) = 1;
    for (size_t i = 0; i < label->width; i++)
        *weight_of(network, label->dense_at + i, 0) = 5;
    model_add_intervals(&plan.model, (struct intervals){0});
    rows.count = COUNT;
    doubts_add_unknown(&plan.model, rows);

    const struct intervals *intervals = plan.model.intervals;
    EXPECT(intervals->doubt_count == 3);
    EXPECT_EQUAL(find_doubt(intervals, DOUBT_BLANK, X)->deviation, 3);
    EXPECT_EQUAL(find_doubt(intervals, DOUBT_BLANK, LABEL)->deviation, 5);
    const struct doubt *unseen = find_doubt(intervals, DOUBT_UNSEEN, LABEL);
    EXPECT(unseen->deviation == 5 && unseen->seen[0] && unseen->seen[1] && !unseen->seen[2]);

    const struct column *columns = rows.dataset->schema.columns;
    const double values[][4] = {{1, 1, NAN, 1}, {NAN, 1, 1, 0}, {1, 1, 1, 2}, {NAN, 1, 1, -1}};
    const double deviations[] = {0, 3, 5, sqrt(3 * 3 + 5 * 5)};
    for (size_t i = 0; i < COUNT(values); i++) {
        struct grid_row row = {values[i], AS_DOUBLES};
        EXPECT_EQUAL(intervals_row(intervals, columns, row, 0, 1).deviation, deviations[i]);
    }
}

/* Of 130 inputs, three neighbours are blanked together. Only the second target depends on them, and
 * its errors grow with the prediction. */
static void check_wide_table(void)
{
    enum { INPUTS = 130, USED = 100 };
    FILE *file = start_table("");
    for (int i = 0; i < 31; i++)
        for (int column = 0; column < INPUTS + 2; column++)
            fprintf(file, column <= INPUTS ? "%d " : "%d\n", i ? roll(2) * 2 - 1 : 0);
    loading = (struct load_config){.target = "131,132", .task = TASK_REGRESS, .date_order = UNSET};
    struct subset rows = end_table(file);
    struct plan plan = folded_plan(new_request(), rows, 0);
    struct committee *committee = add_lines(&plan);
    committee->encoder.scaling.fill[USED] = 0;
    *weight_of(&committee->members->network, USED, 1) = 6;
    *bias_of(&committee->members->network, 1) = 2;
    model_add_intervals(&plan.model, (struct intervals){0});
    model_add_intervals(&plan.model, (struct intervals){.target = 1, .power = 1});
    doubts_add_unknown(&plan.model, (struct subset){rows.dataset, rows.rows + 1, 30});
    const struct intervals *intervals = plan.model.intervals;
    EXPECT(intervals[0].doubt_count == 0 && intervals[1].doubt_count == 3);
    EXPECT_EQUAL(find_doubt(&intervals[1], DOUBT_BLANK, USED)->deviation, 3);
}

/* The prediction of each row misses by shift + size or shift - size. */
static struct residuals missing_by(const struct plan *plan, double size, double shift)
{
    struct subset rows = plan->holdout.rows;
    struct residuals residuals = {plan, 0, rows, allocate(rows.count, sizeof(double)),
                                  allocate(rows.count, sizeof(double))};
    for (size_t i = 0; i < rows.count; i++) {
        residuals.weights[i] = 1;
        residuals.predictions[i] = subset_target(rows, i, 0) + shift + (i % 2 ? size : -size);
    }
    return residuals;
}

/* The further error is what the later ones have beyond the usual ones, in their squares. An error
 * that lasts counts 1 + 0.8 / blocks times. */
static void check_later(void)
{
    FILE *file = start_table("x day y");
    for (int i = 0; i < 24; i++)
        fprintf(file, "%d 1970-01-%02d %d.5\n", i % 5, 1 + i, i);
    struct plan plan = folded_plan(new_request(), end_table(file), 0);
    plan.backtests = 2;
    struct residuals usual = missing_by(&plan, 3 * 1.645, 0);
    const struct residuals later[] = {missing_by(&plan, 5 * 1.645, 0),
                                      missing_by(&plan, 0, 5 * 1.645), missing_by(&plan, 1, 0)};
    struct intervals intervals = {0};
    for (size_t i = 0; i < COUNT(later); i++)
        doubts_add_later(&intervals, &usual, &later[i]);
    EXPECT(intervals.doubt_count == 2 && intervals.doubts->cause == DOUBT_AFTER);
    EXPECT(intervals.doubts->column == 1 && intervals.doubts->end == 23 * SECONDS_PER_DAY);
    EXPECT_EQUAL(intervals.doubts[0].deviation, 4);
    EXPECT_NEAR(intervals.doubts[1].deviation, sqrt(7 * 7 - 3 * 3), 0.01);

    /* Errors are compared near their top, and a few small ones change nothing. */
    for (size_t i = 18; i < 24; i++)
        usual.predictions[i] = residuals_truth(&usual, i);
    doubts_add_later(&intervals, &usual, later);
    EXPECT_EQUAL(intervals.doubts[2].deviation, 4);
}

/* Each hundred rows have fewer zeros than the hundred before, and a zero weighs twice. */
static void check_zeros(int first_zeros, size_t steps)
{
    FILE *file = start_table("x y");
    for (int i = 299; i >= 0; i--)
        fprintf(file, "%d %g\n", i, i % 100 < first_zeros / (1 + i / 100) ? 0 : 1.5);
    struct plan plan = folded_plan(new_request(), end_table(file), 0);
    struct residuals residuals = missing_by(&plan, 0, 0);
    for (size_t i = 0; i < 300; i++) {
        residuals.predictions[i] = input_of(residuals.rows, i, X);
        residuals.weights[i] = residuals_truth(&residuals, i) == 0 ? 2 : 1;
    }
    struct intervals intervals = {0};
    doubts_add_zeros(&intervals, &residuals);
    EXPECT(intervals.zero_step_count == steps);
    for (size_t i = 0; i < steps; i++) {
        double zeros = first_zeros / (1 + (double)i), inside = 100 * (double)i + 50;
        EXPECT_EQUAL(intervals.zero_steps[i].prediction, inside + 49);
        EXPECT_EQUAL(intervals_row(&intervals, NULL, (struct grid_row){0}, inside, 1).zero_share,
                     2 * zeros / (100 + zeros));
    }
}

/* The formulas of nn-model(5). */
static void check_errors(void)
{
    struct interval_level low = {0.1, -1.5, -2}, high = {0.9, 1.5, 2};
    EXPECT_EQUAL(intervals_error(high, (struct interval_row){10, 2}), 3);
    EXPECT_EQUAL(intervals_error(high, (struct interval_row){10, 2, 2}), 5);
    EXPECT_EQUAL(intervals_error(low, (struct interval_row){10, 2, 2}), -5);
    EXPECT_EQUAL(intervals_error(low, (struct interval_row){10, 2, 0, 0.2}), -10);
    EXPECT_EQUAL(intervals_error(low, (struct interval_row){10, 2, 0, 0.05}), -3);
    EXPECT_EQUAL(intervals_error(high, (struct interval_row){-10, 2, 0, 0.2}), 10);
}

int main(int argc, char **argv)
{
    seed_dice(argc, argv);
    check_growth();
    check_choices();
    check_unknown();
    check_wide_table();
    check_later();
    check_zeros(60, 3);
    check_zeros(2, 0);
    check_errors();
}
