/* What held-out rows say about networks whose weights are known: scores, calibration and blend. */
#include "assess/blend.h"
#include "assess/calibrate.h"
#include "made.h"

/* y = x + a little noise. The second target is the same in another unit. */
static struct plan line_plan(int count, size_t folds, bool two_targets)
{
    FILE *file = start_table(two_targets ? "x y z" : "x y");
    for (int i = 0; i < count; i++) {
        double x = 10 + uniform(), y = x + 0.01 * normal();
        fprintf(file, two_targets ? "%g %g %g\n" : "%g %g\n", x, y, 1000 * y);
    }
    loading.target = two_targets ? "y,z" : "y";
    struct plan plan = folded_plan(new_request(), end_table(file), folds);
    plan.blend = BLEND_BEST;
    return plan;
}

/* A committee for each bias, that misses the line by so much. */
static void add_biased(struct plan *plan, const float *biases, size_t count)
{
    for (size_t c = 0; c < count; c++)
        set_lines(add_lines(plan), 0, 1, biases[c]);
}

static double share_of(const struct plan *plan, size_t committee)
{
    double total = 0, own = 0;
    for (size_t c = 0; c < plan->model.committee_count; c++) {
        for (size_t i = 0; i < plan->model.committees[c].count; i++) {
            total += plan->model.committees[c].members[i].weight;
            own += c == committee ? plan->model.committees[c].members[i].weight : 0;
        }
    }
    return own / total;
}

/* The gain is the paired t statistic: the losses fall by 1, 3, 3 and 5. */
static void check_scores(void)
{
    struct train_request *request = new_request();
    request->loss = LOSS_ABSOLUTE;
    loading.task = TASK_REGRESS;
    struct plan plan = folded_plan(request, table_of("x y\n1 2\n3 3\n3 4\n5 11\n9 NA"), 2);
    plan.holdout.rows.count = 4;
    set_lines(add_lines(&plan), 0, 1, 0);
    add_lines(&plan);
    struct held_out parts[] = {held_out_predict(&plan, 0), held_out_predict(&plan, 1)};
    EXPECT_EQUAL(held_out_loss(&parts[0], 0, &scorings[LOSS_ABSOLUTE]), 2);
    EXPECT_EQUAL(held_out_loss(&parts[1], 0, &scorings[LOSS_SQUARED]), 150 / 4.0);
    EXPECT_EQUAL(held_out_gain(&parts[0], &parts[1], 0), 3 / sqrt(8 / 3.0 / 4));
    EXPECT_EQUAL(held_out_gain(&parts[1], &parts[0], NOT_FOUND), -3 / sqrt(8 / 3.0 / 4));
    EXPECT(held_out_gain(&parts[0], &parts[0], 0) == 0);

    struct held_out mean = held_out_predict(&plan, NOT_FOUND);
    EXPECT_EQUAL(mean.results[3], 2.5);
    held_out_average(&mean, parts, (double[]){6, 2}, 2);
    EXPECT_EQUAL(mean.results[3], 3.75);

    EXPECT_NEAR(held_out_baseline(&plan).results[3], 3.5, 0.501); /* a median */
    request->loss = UNSET;
    EXPECT_NEAR(held_out_baseline(&plan).results[3], 5, 1e-3);

    plan.holdout.rows.count = 5;
    mean = held_out_predict(&plan, 0);
    EXPECT(held_out_count(&mean, 0) == 4);
    EXPECT_EQUAL(held_out_loss(&mean, 0, &scorings[LOSS_ABSOLUTE]), 2);
}

static void check_shares(void)
{
    struct plan plan = folded_plan(new_request(), table_of("x y\n1 a\n2 b\n3 b\n4 b\n5 NA"), 2);
    set_lines(add_lines(&plan), 0, 0, 9);
    struct held_out parts[] = {held_out_baseline(&plan), held_out_predict(&plan, 0)};
    const double *result = held_out_result(&parts[0], 4, 0);
    EXPECT(result[0] == 1 && is_close(result[1], 0.25, 1e-6) && is_close(result[2], 0.75, 1e-6));
    struct held_out mean = held_out_predict(&plan, 0);
    held_out_average(&mean, parts, (double[]){9, 1}, 2);
    EXPECT_EQUAL(held_out_loss(&mean, 0, &error_rate), 0.25);
}

/* The biases 1 and -2 cancel if the first has two thirds of the weight. */
static void check_votes(void)
{
    const float biases[] = {1, 30, -2};
    struct plan plan = line_plan(400, 2, false);
    add_biased(&plan, biases, 3);
    blend_weigh(&plan);
    EXPECT_NEAR(share_of(&plan, 0), 2 / 3.0, 0.05);
    EXPECT(share_of(&plan, 1) == 0);
    plan.model.committees->members = grow(plan.model.committees->members, 2, sizeof(struct member));
    plan.model.committees->members[plan.model.committees->count++] =
        *plan.model.committees->members;
    plan.model.networks++;
    blend_weigh(&plan); /* a committee does not gain by having more networks */
    EXPECT_NEAR(share_of(&plan, 0), 2 / 3.0, 0.05);

    plan = line_plan(400, 2, false);
    add_biased(&plan, biases, 3);
    plan.blend = BLEND_ALL;
    blend_weigh(&plan);
    EXPECT(share_of(&plan, 1) > 0 && share_of(&plan, 1) < 0.1 && share_of(&plan, 2) > 0.7);

    plan.blend = BLEND_BEST;
    plan.linear_votes = 9;
    blend_weigh(&plan);
    EXPECT_NEAR(share_of(&plan, LINEAR_KIND), 0.5, 0.05);

    plan.blend = BLEND_NONE;
    plan.linear_votes = 0;
    blend_weigh(&plan);
    EXPECT_NEAR(share_of(&plan, LINEAR_KIND), 0.5, 0.05);
}

/* Each committee is much better than the other at one target. */
static void check_units(void)
{
    struct plan plan = line_plan(400, 2, true);
    for (int c = 0; c < 2; c++) {
        struct committee *committee = add_lines(&plan);
        set_lines(committee, 0, 1, c ? 1 : 0.1f);
        set_lines(committee, 1, 1000, c ? 100 : 1000);
    }
    blend_weigh(&plan);
    EXPECT_NEAR(share_of(&plan, 0), 0.5, 0.12);
}

/* The first committee is better at the first target, and worse at the second. */
static void check_gain_of_one_target(void)
{
    struct plan plan = line_plan(100, 2, true);
    for (int c = 0; c < 2; c++) {
        struct committee *committee = add_lines(&plan);
        set_lines(committee, 0, 1, c ? 1 : 0);
        set_lines(committee, 1, 1000, c ? 0 : 1000);
    }
    struct held_out first = held_out_predict(&plan, 0), second = held_out_predict(&plan, 1);
    EXPECT(held_out_gain(&first, &second, 0) > 10 && held_out_gain(&first, &second, 1) < -10);
}

/* One committee fits the many small rows of a long tail, and the other its few large ones. */
static double share_for_small_rows(bool long_tail)
{
    FILE *file = start_table("x y");
    for (int i = 0; i < 2000; i++)
        fputs(i % 10 ? "0 1.5\n" : "1 1001.5\n", file);
    struct plan plan = folded_plan(new_request(), end_table(file), 2);
    plan.blend = BLEND_BEST;
    *plan.long_tails = long_tail;
    set_lines(add_lines(&plan), 0, 900, 1.5f);
    set_lines(add_lines(&plan), 0, 990, 11.5f);
    blend_weigh(&plan);
    return share_of(&plan, 0);
}

/* The classes follow the logit x, and every network has this slope in place of 1. */
static struct plan class_plan(size_t folds, const float *slopes, size_t count)
{
    FILE *file = start_table("x y");
    for (int i = 0; i < 20000; i++) {
        double x = 2 * normal();
        fprintf(file, "%g %c\n", x, uniform() * (1 + exp(-x)) < 1 ? 'b' : 'a');
    }
    struct plan plan = folded_plan(new_request(), end_table(file), folds);
    plan.blend = BLEND_BEST;
    for (size_t c = 0; c < count; c++)
        set_lines(add_lines(&plan), 1, slopes[c], 0);
    return plan;
}

static double slope_of(const struct plan *plan, size_t committee, size_t member)
{
    return *weight_of(&plan->model.committees[committee].members[member].network, 0, 1);
}

static void check_calibration(void)
{
    struct plan plan = class_plan(2, (float[]){2.2f, 0.6f, 2, 2}, 4);
    for (size_t c = 0; c < 3; c++)
        plan.configs[c].calibrated = true;
    plan.model.committees[2].members->weight = 0;
    calibrate_networks(&plan);
    EXPECT_NEAR(slope_of(&plan, 0, 0), 1, 0.065);
    EXPECT_NEAR(slope_of(&plan, 1, 1), 1, 0.065);
    EXPECT(slope_of(&plan, 2, 0) == 2 && slope_of(&plan, 3, 0) == 2);
}

/* Where no held-out row is wrong, a class is still only as sure as Laplace's rule allows. */
static void check_no_wrong_row(void)
{
    struct plan plan = folded_plan(new_request(), table_of("x y\n-1 a\n-1 a\n1 b\n1 b"), 2);
    set_lines(add_lines(&plan), 1, 3, 0);
    plan.configs->calibrated = true;
    calibrate_networks(&plan);
    EXPECT_NEAR(slope_of(&plan, 0, 0), log(11), 0.1);
}

/* The mean of several deep networks is less sure than each, so they get more than their own
 * correction. A single network, and a mean of lines, get just that. */
static double further_correction(size_t folds, size_t depth)
{
    struct plan plan = class_plan(folds, NULL, 0);
    struct committee added = {.encoder =
                                  encoder_fit(plan.holdout.rows, &(struct encoder_config){0})};
    committee_add_head(&added, plan_head(&plan, LOSS_CROSS_ENTROPY));
    *plan_add(&plan, added, (struct architecture){(size_t[]){4}, depth, activations, 1, 1}, folds) =
        (struct train_config){.calibrated = true};
    const struct committee *committee = plan.model.committees;
    const float *weight = packed_at(&network_output(&committee->members->network)->weights, 0, 0);
    double expected = *weight * calibrate_committee(&plan, committee)->factor;
    calibrate_networks(&plan);
    return *weight / expected;
}

/* In the trial fold the first committee is only too sure, and the second is a little wrong. The
 * networks of the other folds have not learned yet, and must not count. */
static void check_trial(void)
{
    struct plan plan = class_plan(3, (float[]){2.5f, 1, -1}, 3);
    struct committee *committees = plan.model.committees;
    set_lines(&committees[1], 1, 1, 1);
    for (size_t i = 1; i < 3; i++) {
        *weight_of(&committees[0].members[i].network, 0, 1) = -1;
        *weight_of(&committees[2].members[i].network, 0, 1) = 1;
    }
    plan.configs->calibrated = true;
    plan.trial_folds = 1;
    blend_try(&plan);
    EXPECT(committees[0].members->weight > 3 * committees[1].members->weight);
    EXPECT(committees[2].members->weight == 0);
    EXPECT(slope_of(&plan, 0, 0) == 2.5 && committees->heads->steepness == 1);
    EXPECT(committees->count == 3);
}

/* Each network's bias is the number of its fold. */
static struct plan trimmed(int rows, double effort, enum blend blend, const double *weights,
                           size_t count)
{
    struct plan plan = line_plan(rows, 5, false);
    struct train_request *request = new_request();
    request->effort = effort;
    plan.request = request;
    plan.blend = blend;
    add_biased(&plan, allocate(count, sizeof(float)), count);
    for (size_t c = 0; c < count; c++) {
        for (size_t i = 0; i < 5; i++) {
            plan.model.committees[c].members[i].weight = weights[c];
            *bias_of(&plan.model.committees[c].members[i].network, 0) = (float)i;
        }
    }
    blend_trim(&plan);
    return plan;
}

/* A digit for each fold whose network is left, from 1. */
static int folds_of(const struct plan *plan, size_t committee)
{
    int digits = 0;
    for (size_t i = 0; i < plan->model.committees[committee].count; i++)
        digits = 10 * digits + 1 +
                 (int)*bias_of(&plan->model.committees[committee].members[i].network, 0);
    return digits;
}

static void check_trim(void)
{
    const double weights[] = {2, 5, 0, 2, 1};
    struct plan plan = trimmed(100, 1, BLEND_BEST, weights, 5);
    EXPECT(plan.model.committee_count == 4 && plan.model.networks == 10);
    EXPECT(folds_of(&plan, 0) == 12 && folds_of(&plan, 1) == 12345);
    EXPECT(folds_of(&plan, 2) == 34 && folds_of(&plan, 3) == 5);
    EXPECT_EQUAL(share_of(&plan, 0), 0.2);

    plan = trimmed(13000, 1, BLEND_BEST, weights, 5);
    EXPECT(plan.model.committee_count == 3 && plan.model.networks == 4);
    EXPECT_EQUAL(share_of(&plan, 1), 5 / 9.0);

    EXPECT(trimmed(13000, 10, BLEND_BEST, weights, 5).model.networks == 10);
    EXPECT(trimmed(13000, 1, BLEND_ALL, weights, 5).model.networks == 20);
}

int main(int argc, char **argv)
{
    seed_dice(argc, argv);
    check_scores();
    check_shares();
    check_votes();
    check_units();
    check_gain_of_one_target();
    EXPECT(share_for_small_rows(true) > 0.8 && share_for_small_rows(false) < 0.3);
    check_calibration();
    check_no_wrong_row();
    EXPECT_NEAR(further_correction(2, 1), 1.1, 0.08);
    EXPECT_EQUAL(further_correction(2, 0), 1);
    EXPECT_EQUAL(further_correction(1, 1), 1);
    check_trial();
    check_trim();
}
