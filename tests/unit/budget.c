/* The budget of the default model for tables of numbers with ten classes, from their shape alone.
 */
#include "plan/budget.h"
#include "check.h"

static struct kind kinds[MAX_KINDS];

static struct budget budget_of(size_t rows, size_t columns)
{
    struct dataset dataset = {.inputs.width = columns};
    struct encoder encoder = {.scaled_count = columns, .inputs.fan_in = columns};
    for (size_t i = 0; i < MAX_KINDS; i++)
        kinds[i] = kind_at(i, rows, 10, 0, 1);
    return budget_spend(&(struct workload){{&dataset, NULL, rows}, &encoder, 10}, kinds, 1);
}

static void check_growth(void)
{
    struct kind usual = kind_at(0, 1000, 2, 0, 1), longer = kind_at(0, 1000, 2, 0, 16);
    struct kind large = kind_at(0, 200000, 2, 0, 1);
    CHECK(longer.steps > usual.steps, "more effort did not make training longer");
    CHECK(*large.hidden > *usual.hidden && large.batch > usual.batch && large.rate < usual.rate,
          "a large table did not get wider layers, larger batches and a lower rate");
}

int main(void)
{
    check_growth();
    enum { FINEST = 2 }; /* the kind with the most bins */
    struct budget small = budget_of(500, 40);
    CHECK(small.kinds == DEFAULT_KINDS && small.folds == DEFAULT_FOLDS && kinds[FINEST].bins,
          "a small table did not get the whole default model");
    struct budget wide = budget_of(12000, 784);
    CHECK(wide.kinds > FINEST && !kinds[FINEST].bins,
          "a wide table kept knots that it cannot afford");
    struct budget huge = budget_of(60000, 784);
    CHECK(huge.kinds == 1 && huge.folds == 1, "a huge table got %zu kinds", huge.kinds);
}
