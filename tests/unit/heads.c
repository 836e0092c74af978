/* Heads, output codes and scorings, against libm and calculations on paper. */
#include "made.h"
#include "model/codebook.h"
#include "model/head_regression.h"
#include "plan/kind_plan.h"

static struct head fitted(enum loss loss, const char *activation, const char *table)
{
    loading.task = TASK_REGRESS;
    struct plan plan = folded_plan(new_request(), table_of(table), 0);
    struct head head = plan_head(&plan, loss);
    head.activation = activation_find(activation);
    head.ops->fit(&head, plan.holdout.rows);
    return head;
}

/* Beyond the largest target, an exponential goes on along its tangent. */
static void check_links(void)
{
    const char *table = "x y\n1 3\n2 15";
    struct head head = fitted(LOSS_POISSON, "linear", table);
    for (int tenths = -200; tenths <= 5; tenths++) {
        double x = tenths / 10.0;
        EXPECT_NEAR(regression_value(&head, x) / (9 * exp(x)), 1, 1e-13);
        EXPECT_NEAR(regression_output(&head, 9 * exp(x)), x, 1e-12);
    }
    EXPECT_EQUAL(regression_value(&head, log(15 / 9.0) + 2), 3 * 15);
    EXPECT(regression_value(&head, -1e9) > 0);

    head = fitted(LOSS_SQUARED_LOG, "linear", table);
    EXPECT_EQUAL(regression_value(&head, -1), 3);
    EXPECT_EQUAL(regression_value(&head, 0), 7);
    EXPECT_EQUAL(regression_value(&head, 2), 16 * (1 + M_LN2) - 1);
    EXPECT_EQUAL(regression_value(&head, -9), 0);
    EXPECT_EQUAL(regression_output(&head, 15), 1);

    head = fitted(LOSS_SQUARED, "sigmoid", table);
    EXPECT_EQUAL(regression_value(&head, 0.1), 3);
    EXPECT_EQUAL(regression_value(&head, 0.9), 15);
    head = fitted(LOSS_SQUARED, "tanh", table);
    EXPECT_EQUAL(regression_value(&head, -0.8), 3);
    EXPECT_EQUAL(regression_value(&head, 0.8), 15);
}

/* The head predicted 2, 4 and 6. Returns what it says in place of 4 and a half. */
static double followed(enum loss loss, const char *table)
{
    struct head head = fitted(loss, "linear", "x y\n1 3\n2 15");
    double output = regression_output(&head, 4.5);
    loading.task = TASK_REGRESS;
    regression_follow(&head, table_of(table), (double[]){2, 4, 6});
    return regression_value(&head, output);
}

static void check_following(void)
{
    EXPECT_EQUAL(followed(LOSS_SQUARED, "x y\n1 106\n2 112\n3 118"), 113.5);
    EXPECT_EQUAL(followed(LOSS_SQUARED, "x y\n1 118\n2 112\n3 106"), 112.5); /* it never falls */
    EXPECT_EQUAL(followed(LOSS_POISSON, "x y\n1 10\n2 12\n3 14"), 13.5);
}

static size_t least_distance(size_t classes, size_t bits)
{
    const bool *words = codebook_new(classes, bits);
    size_t least = bits, first_bits = codebook_min_bits(classes);
    for (size_t a = 0; a < classes; a++) {
        for (size_t bit = 0; bit < first_bits; bit++)
            EXPECT(words[a * bits + bit] == (a >> (first_bits - 1 - bit) & 1));
        for (size_t b = 0; b < a; b++) {
            size_t distance = 0;
            for (size_t bit = 0; bit < bits; bit++)
                distance += words[a * bits + bit] != words[b * bits + bit];
            least = MIN(least, distance);
        }
    }
    return least;
}

/* No linear code is better than these: a parity bit, and the codes of Hamming, Hadamard, and Reed
 * and Muller. */
static void check_codes(void)
{
    EXPECT(least_distance(16, 5) == 2 && least_distance(16, 7) == 3 && least_distance(16, 8) == 4);
    EXPECT(least_distance(16, 15) == 8 && least_distance(32, 16) == 8);
    EXPECT(least_distance(1024, 15) >= 3);
}

static double loss_of(const struct scoring *scoring, double prediction, double truth)
{
    return scoring->loss(&(struct output){.spread = 2}, &prediction, truth);
}

static void check_scorings(void)
{
    EXPECT_EQUAL(loss_of(&scorings[LOSS_HUBER], 1, 2.5), 1.125);
    EXPECT_EQUAL(loss_of(&scorings[LOSS_HUBER], 1, 6), 8);
    EXPECT_EQUAL(loss_of(&scorings[LOSS_POISSON], 4, 9), 2 * (9 * log(2.25) - 5));
    EXPECT_EQUAL(loss_of(&scorings[LOSS_POISSON], 4, 0), 8);
    EXPECT_EQUAL(loss_of(&scorings[LOSS_SQUARED_LOG], 3, 7), M_LN2 * M_LN2);
    EXPECT_EQUAL(loss_of(&tweedie_deviance, 4, 9), 4 * (9 / 2.0 - 2 * 3 + 2));
}

/* The first row has the first two of very many tags. */
static void check_tags(void)
{
    enum { TAGS = 600 };
    FILE *file = start_table("x y");
    for (int i = 0; i < TAGS; i += 2)
        fprintf(file, "%d t%03d|t%03d\n", i % 7, i, i + 1);
    loading.tag_separator = "|";
    struct plan plan = folded_plan(new_request(), end_table(file), 0);
    add_lines(&plan);
    double result[1 + TAGS] = {0};
    for (size_t i = 1; i <= TAGS; i++)
        result[i] = 0.9;
    double truth = subset_target(plan.holdout.rows, 0, 0);
    EXPECT_EQUAL(scorings[LOSS_CROSS_ENTROPY].loss(plan.model.outputs, result, truth),
                 -2 * log(0.9) - (TAGS - 2) * log(0.1));

    kind_add(&plan, &(struct kind){0}, 1);
    float absent = plan.model.committees[1].heads->smoothing;
    EXPECT(absent > 0 && absent < 2.0 / TAGS); /* less than if one row had it */

    struct architecture line = {0};
    struct network fresh = architecture_build(line, plan.model.committees, 1);
    EXPECT_NEAR(*bias_of(&fresh, TAGS - 1), -log(TAGS), M_LN2);
}

int main(int argc, char **argv)
{
    seed_dice(argc, argv);
    check_links();
    check_following();
    check_codes();
    check_scorings();
    check_tags();
}
