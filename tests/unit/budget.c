/* The budget of the default model, from the shape of a table alone. */
#include "plan/budget.h"
#include "made.h"

static struct kind kinds[MAX_KINDS];
static struct dataset dataset;
static struct encoder encoder;

/* Of a table of numbers. It lasts until the next call. */
static struct workload workload(size_t rows, size_t columns, size_t outputs)
{
    dataset = (struct dataset){.inputs.width = columns};
    encoder = (struct encoder){.scaled_count = columns, .inputs.fan_in = columns};
    return (struct workload){{&dataset, NULL, rows}, &encoder, outputs};
}

static struct budget budget_of(size_t rows, size_t columns, double effort)
{
    struct workload load = workload(rows, columns, 10);
    for (size_t i = 0; i < MAX_KINDS; i++)
        kinds[i] = kind_at(i, rows, 10, 0, effort);
    return budget_spend(&load, kinds, effort);
}

static void check_growth(void)
{
    struct kind usual = kind_at(0, 1000, 2, 0, 1), longer = kind_at(DEFAULT_KINDS, 1000, 2, 0, 10);
    struct kind large = kind_at(0, 48000, 2, 0, 1), huge = kind_at(0, 1000000, 2, 0, 1);
    EXPECT(longer.steps > 5 * usual.steps && longer.decay < usual.decay && longer.keeps_late);
    EXPECT(kind_at(0, 1000, 2, 0, 16).steps == usual.steps && !usual.keeps_late);
    EXPECT(kind_at(0, 1000, 2, 0, 1 / 16.0).steps == usual.steps / 2);
    EXPECT(kind_at(DEFAULT_KINDS, 1000, 2, 0, 1000).steps <= 6 * usual.steps);
    struct kind second = kind_at(DEFAULT_KINDS + 1, 1000, 2, 0, 16);
    struct kind fourth = kind_at(DEFAULT_KINDS + 3, 1000, 2, 0, 16);
    EXPECT(!longer.guesses && second.guesses && fourth.first_guess == second.guesses / 3);
    EXPECT(*large.hidden == 2 * *usual.hidden && large.batch == 2 * usual.batch);
    EXPECT(large.steps == usual.steps / 2 && *huge.hidden == 4 * *usual.hidden);
    EXPECT(large.rate < usual.rate && large.lasso < usual.lasso && huge.lasso == 0);
    EXPECT(large.dropout > usual.dropout && large.decay > usual.decay);
    EXPECT(*kind_at(0, 4800, 20, 0, 1).hidden == *large.hidden);

    /* Many classes need more neurons for the sparse inputs, and a line may get too many weights. */
    struct kind many = kind_at(0, 100, 48, 0, 1);
    EXPECT(many.sparse_width == 48 && many.sparse_room == 3 && usual.sparse_room == 1);
    struct kind line = kind_at(LINEAR_KIND, 1000, 10, 100000, 1);
    struct kind narrowed = kind_at(LINEAR_KIND, 1000, 1000, 100000, 1);
    EXPECT(kind_depth(&line) == 0 && kind_depth(&narrowed) == 1);

    EXPECT(kind_at(DEFAULT_KINDS + LINEAR_KIND, 1000, 1000, 100000, 10).steps > narrowed.steps);

    size_t choosy = 0, guessing = 0;
    for (size_t i = 0; i < DEFAULT_KINDS; i++) {
        choosy += kind_at(i, 1000, 2, 0, 1).is_choosy;
        guessing += kind_at(i, 1000, 2, 0, 1).guesses > 0;
    }
    EXPECT(choosy == 3 && guessing == 1);

    /* Only descent can keep to rules. */
    struct kind ruled = kind_with_rules(line);
    EXPECT(ruled.steps > 0 && ruled.batch > 0 && ruled.rate > 0 && ruled.decay > 0);
}

/* The passes over 128,000 rows are the fewest that a kind makes. */
static void check_costs(void)
{
    enum { ROWS = 128000 };
    struct kind kind = {.hidden = {64}, .sparse_width = 16, .sparse_room = 1, .batch = 128};
    struct workload load = workload(ROWS, 100, 10);
    double usual = budget_cost(&kind, &load);
    load.rows.count *= 2;
    EXPECT_EQUAL(budget_cost(&kind, &load) / usual, 2);

    /* A row meets each weight going forward and for its gradient, and a later one going back too.
     * The limit is 1.25e12 multiply-adds. */
    struct kind wide = {.hidden = {512, 512}, .batch = 256};
    load = workload(ROWS, 512, 16);
    double products = 8.0 * ROWS * (2 * 512 * 512 + 3 * 512 * (512 + 16));
    EXPECT_NEAR(budget_cost(&wide, &load) * 1.25e12 / products, 1.02, 0.02);

    struct kind binned = kind, small_steps = kind;
    binned.bins = 32;
    small_steps.batch = 32;
    load = workload(ROWS, 100, 10);
    EXPECT(budget_cost(&binned, &load) > 2 * usual && budget_cost(&small_steps, &load) > usual);
    size_t *counts[] = {&load.outputs, &encoder.inputs.embeddings[LOOKUPS].per_row,
                        &encoder.inputs.embeddings[LOOKUPS].inputs,
                        &encoder.inputs.embeddings[SPARSE].per_row};
    for (size_t i = 0; i < COUNT(counts); i++) {
        load = workload(ROWS, 100, 10);
        *counts[i] += 10;
        double ratio = budget_cost(&kind, &load) / usual;
        EXPECT(ratio > 1 && ratio < 1.5);
    }

    /* The limit is 8 million weights. */
    load = workload(100, 0, 16);
    encoder.inputs.embeddings[SPARSE].inputs = 400000;
    encoder.inputs.embeddings[LOOKUPS].inputs = 12500;
    EXPECT_NEAR(budget_cost(&kind, &load), 0.3, 0.001);
}

/* What the first kinds cost on the trial folds, if half of them go on to the other folds. */
static double planned_cost(struct budget budget, size_t count, size_t rows)
{
    struct workload load = workload(rows, 40, 10);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += budget_cost(&kinds[i], &load) * (double)(budget.trial_folds + budget.folds) / 2;
    return sum;
}

/* A table that cannot afford everything gets about the work that it can. */
static void check_spending(double effort)
{
    for (size_t rows = 20000; rows < 120000; rows += rows / 8) {
        struct budget budget = budget_of(rows, 40, effort);
        double share = planned_cost(budget, budget.kinds, rows) / effort;
        double before_last = planned_cost(budget, budget.kinds - 1, rows) / effort;
        EXPECT(share > 0.5 && share <= 1.5 && budget.trial_folds <= budget.folds);
        EXPECT(before_last * (1 + 0.5 / (double)(budget.kinds - 1)) <= 1);
    }
}

int main(void)
{
    enum { FINEST = 2 }; /* the kind with the most bins */
    check_growth();
    check_costs();
    check_spending(1);
    check_spending(10);

    struct budget small = budget_of(500, 40, 1), more = budget_of(500, 40, 10);
    EXPECT(small.kinds == DEFAULT_KINDS && small.folds == DEFAULT_FOLDS && kinds[FINEST].bins);
    EXPECT(more.kinds > small.kinds && more.folds > small.folds);
    EXPECT(budget_of(500, 40, 2).folds < more.folds);
    struct budget wide = budget_of(12000, 784, 1);
    EXPECT(wide.kinds > FINEST && !kinds[FINEST].bins);
    struct budget huge = budget_of(60000, 784, 1);
    EXPECT(huge.kinds == 1 && huge.folds == 1);
    EXPECT(budget_of(1000000, 100, 1).kinds == 1 && budget_of(1000000, 100, 3).kinds > 1);
}
