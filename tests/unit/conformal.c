/* The quantiles of scores are those that the conformal method gives on paper. */
#include "model/conformal.h"
#include "check.h"

enum { MAX_ROWS = 999 };

/* The scores are 1 to `rows`, in falling order, and all have the same weight. */
static struct conformal whole_numbers(size_t rows, double weight, double choices)
{
    double scores[MAX_ROWS], weights[MAX_ROWS];
    for (size_t i = 0; i < rows; i++) {
        scores[i] = (double)(rows - i);
        weights[i] = weight;
    }
    return conformal_from(scores, weights, rows, choices);
}

static void expect(const struct conformal *conformal, double level, double score)
{
    double got = conformal_quantile(conformal, level);
    CHECK(is_close(got, score, 1e-4), "the quantile at %g is %g, not %g", level, got, score);
}

/* Of n scores, the i-th has the level i / (n + 1), whatever the common weight is. */
static void check_ranks(size_t rows, double weight)
{
    struct conformal conformal = whole_numbers(rows, weight, 0);
    for (size_t i = 1; i <= rows; i++)
        expect(&conformal, (double)i / (double)(rows + 1), (double)i);
    CHECK(conformal.count < 200, "%zu points are stored", conformal.count);
    conformal_free(&conformal);
}

/* The 5 outermost of 39 scores pass the sixth by 3 on average. An exponential tail with that mean
 * loses half of its rows in a distance of 3 log 2. */
static void check_tails(void)
{
    struct conformal conformal = whole_numbers(39, 1, 0);
    double least = conformal_min_level(&conformal);
    CHECK(is_close(least * 160, 1, 1e-6), "the least level is %g", least);
    expect(&conformal, 0, 1 - 3 * M_LN2);
    expect(&conformal, 1, 39 + 3 * M_LN2);
    conformal_free(&conformal);
}

static void check_choices(void)
{
    struct conformal conformal = whole_numbers(9, 5, 3);
    expect(&conformal, 0.6, 6 * (1 + 3.0 / 9));
    conformal_free(&conformal);
}

/* The new row weighs (1 + 9) / 4, so all rows together weigh 6.5. */
static void check_weights(void)
{
    struct conformal conformal = conformal_from((double[]){10, 20}, (double[]){1, 3}, 2, 0);
    expect(&conformal, (0.5 + 1.25) / 6.5, 10);
    expect(&conformal, (1 + 1.5 + 1.25) / 6.5, 20);
    conformal_free(&conformal);
}

int main(void)
{
    check_ranks(9, 1);
    check_ranks(9, 7);
    check_ranks(MAX_ROWS, 0.5);
    check_tails();
    check_choices();
    check_weights();
}
