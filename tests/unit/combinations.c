/* The search finds the combination of columns that was put into the errors, and no other. */
#include "made.h"
#include "search/combine.h"
#include "search/needless.h"
#include "search/sources.h"
#include "search/usage.h"

enum { A, B, C, SHOP, U, V, W, FEW, COLUMNS, ROWS = 3200 };

static struct subset rows;
static const double uses[COLUMNS + 1] = {[U] = 9, [V] = 8, [W] = 7, [A] = 6, [B] = 5, [C] = 4};

static void make_rows(void)
{
    FILE *file = start_table("a b c shop u v w few y");
    for (int i = 0; i < ROWS; i++) {
        double size = exp(3 * normal()), level = 100 * uniform();
        fprintf(file, "a%d b%d c%d s%d ", roll(2), roll(2), roll(2), roll(120));
        fprintf(file, "%g %g ", size * (1 + uniform()), size);
        fprintf(file, i % 8 ? "%g " : "NA ", level);
        fprintf(file, "%d 0.5\n", roll(3));
    }
    rows = end_table(file);
}

static struct plan new_plan(void)
{
    struct plan plan = folded_plan(new_request(), rows, 0);
    plan.findings.useful = allocate(COLUMNS + 1, sizeof(bool));
    plan.findings.needless = memset(allocate(COLUMNS + 1, sizeof(bool)), true, COLUMNS + 1);
    return plan;
}

/* -1 or 1, for the two halves of a column's labels. */
static double side(size_t i, size_t column)
{
    return fmod(input_of(rows, i, column), 2) ? 1 : -1;
}

static double single(size_t i)
{
    return side(i, A) + side(i, B) + side(i, FEW);
}

static double pair(size_t i)
{
    return side(i, A) * side(i, C) / 2;
}

static double triple(size_t i)
{
    return side(i, A) * side(i, B) * (1 + side(i, C)) / 2;
}

static double ratio(size_t i)
{
    return input_of(rows, i, U) / input_of(rows, i, V) > 1.75 ? 0.75 : -0.25;
}

/* Only cuts at the right quantiles can show it. */
static double middle_of_ratio(size_t i)
{
    return fabs(input_of(rows, i, U) / input_of(rows, i, V) - 1.5) < 0.125;
}

static double difference(size_t i)
{
    return input_of(rows, i, U) - input_of(rows, i, W) > -10 && input_of(rows, i, U) < 100;
}

static double corner(size_t i)
{
    return input_of(rows, i, W) > 50 ? side(i, A) : input_of(rows, i, W) > 0 ? -side(i, A) : 0;
}

static double shop_and_number(size_t i)
{
    double w = input_of(rows, i, W);
    return isnan(w) ? 0 : side(i, SHOP) * (w > 50 ? 0.2 : -0.2);
}

static struct findings search(double (*pattern)(size_t))
{
    struct plan plan = new_plan();
    struct errors errors = {rows, 1, allocate(ROWS, sizeof(float)), allocate(ROWS, sizeof(float))};
    double mean = 0, squares = 0;
    for (size_t i = 0; i < ROWS; i++)
        mean += pattern(i) / ROWS;
    for (size_t i = 0; i < ROWS; i++) {
        errors.values[i] = (float)(pattern(i) - mean + normal() / 2);
        squares += errors.values[i] * errors.values[i] / ROWS;
    }
    for (size_t i = 0; i < ROWS; i++)
        errors.variances[i] = (float)squares;
    combine_columns(&plan, &errors, uses);
    return plan.findings;
}

/* A bit for each of its columns. */
static unsigned columns_of(const struct combination *combination)
{
    unsigned bits = 0;
    for (size_t part = 0; part < combination->count; part++)
        bits |= 1u << combination->columns[part];
    return bits;
}

static bool is(const struct combination *found, const struct feature_ops *ops, unsigned columns)
{
    return found->ops == ops && columns_of(found) == columns;
}

static void check_search(void)
{
    struct findings found = search(single);
    EXPECT(found.proven == 0 && found.combination_count == 3); /* the guesses */
    EXPECT(is(&found.combinations[0], &ratio_feature, 1 << U | 1 << V));
    EXPECT(is(&found.combinations[1], &ratio_feature, 1 << U | 1 << W));
    EXPECT(is(&found.combinations[2], &ratio_feature, 1 << V | 1 << W));

    found = search(pair);
    EXPECT(found.proven == 1 && is(found.combinations, &cross_feature, 1 << A | 1 << C));
    EXPECT(!found.needless[A] && found.needless[B] && !found.needless[C] && !found.useful[A]);

    found = search(triple);
    EXPECT(found.proven == 2 && is(found.combinations, &cross_feature, 1 << A | 1 << B));
    EXPECT(is(&found.combinations[1], &cross_feature, 1 << A | 1 << B | 1 << C));

    found = search(ratio);
    EXPECT(found.proven == 1 && is(found.combinations, &ratio_feature, 1 << U | 1 << V));

    found = search(middle_of_ratio);
    EXPECT(found.proven == 1 && is(found.combinations, &ratio_feature, 1 << U | 1 << V));

    found = search(difference);
    EXPECT(columns_of(found.combinations) == (1 << U | 1 << W));

    found = search(corner);
    EXPECT(is(found.combinations, &cross_feature, 1 << A | 1 << W));
    EXPECT(found.combinations->bins[0] > 4 && found.combinations->bins[1] == 0);

    found = search(shop_and_number); /* it is too weak for a cross with each range of w */
    EXPECT(found.proven == 0 && found.useful[SHOP] && !found.needless[W] && found.needless[U]);
}

static size_t count_codes(const uint32_t *codes)
{
    struct dict seen = {0};
    for (size_t i = 0; i < ROWS; i++)
        dict_intern(&seen, (const char *)&codes[i], sizeof *codes, 0);
    return seen.count;
}

/* A cross of two numbers should have about 8 rows in each cell. A blank shares no cell. */
static void check_sources(void)
{
    enum { BINS = 22, BLANKS = ROWS / 8 };
    struct plan plan = new_plan();
    size_t count;
    const struct source *sources = sources_choose(&plan, rows, uses, 20, &count);
    const size_t order[] = {SHOP, U, V, W, A, B, C, FEW};
    const size_t fine[] = {120, BINS, BINS, BINS + BLANKS, 2, 2, 2, 3};
    EXPECT(count == COLUMNS);
    for (size_t i = 0; i < count; i++) {
        bool is_number = order[i] >= U && order[i] <= W;
        EXPECT(sources[i].column == order[i] && sources[i].is_sparse == (i == 0));
        EXPECT(count_codes(sources[i].codes[FINE]) == fine[i]);
        EXPECT(!sources[i].values == !is_number && !sources[i].codes[COARSE] == !is_number);
        EXPECT(sources[i].bins[FINE] == (is_number ? BINS : 0));
    }
    EXPECT(count_codes(sources[1].codes[COARSE]) == 4 && sources[1].bins[COARSE] == 4);

    struct train_request *ruled = new_request();
    ruled->rules = (signed char[COLUMNS + 1]){[U] = 1};
    plan.request = ruled;
    plan.findings.useful[V] = true; /* as a code */
    sources = sources_choose(&plan, rows, uses, 2, &count);
    EXPECT(count == 2 && sources[1].column == V && sources[1].bins[FINE] == 0);
}

/* How many of so many columns are kept, if the middle few have 100 times the use of the others.
 * The network gives each column the weight 0.1, and the target gives each this one. */
static size_t count_kept(size_t columns, size_t outstanding, double true_weight)
{
    FILE *file = start_table("");
    for (int i = 0; i < 200; i++) {
        double sum = 0;
        for (size_t column = 0; column < columns; column++) {
            double x = normal();
            sum += true_weight * x;
            fprintf(file, "%g ", x);
        }
        fprintf(file, "%g\n", sum + normal() / 10);
    }
    struct plan plan = folded_plan(new_request(), end_table(file), 2);
    const struct member *members = add_lines(&plan)->members;
    double *own_uses = allocate(columns + 1, sizeof *own_uses);
    for (size_t i = 0; i < columns; i++) {
        bool stands_out = i >= columns / 2 && i < columns / 2 + outstanding;
        own_uses[i] = (double)(1000 + i) * (stands_out ? 100 : 1);
        *weight_of(&members[0].network, i, 0) = *weight_of(&members[1].network, i, 0) = 0.1f;
    }
    const bool *needless = needless_find(&plan, own_uses);
    size_t kept = 0;
    for (size_t i = 0; i < columns; i++)
        kept += !needless || !needless[i];
    EXPECT(!needless || (!needless[columns] && !needless[columns / 2]));
    EXPECT(*weight_of(&members[1].network, 0, 0) == 0.1f);
    return kept;
}

static void check_needless(void)
{
    EXPECT(count_kept(48, 2, 0) == 8 && count_kept(48, 6, 0) == 12);
    EXPECT(count_kept(48, 7, 0) == 48 && count_kept(48, 0, 0) == 48 && count_kept(20, 1, 0) == 20);
    EXPECT(count_kept(48, 2, 0.1) == 48); /* each of the others says a little */
}

/* A number, its knots and a category each count alike, however many inputs they have. */
static void check_usage(void)
{
    enum { NEURONS = 16, NETWORKS = 2 };
    struct plan plan = new_plan();
    struct encoder_config config = {.method = SCALE_ROBUST, .bins = 8, .lookups = true};
    struct committee lines = {.encoder = encoder_fit(rows, &config)};
    committee_add_head(&lines, plan_head(&plan, LOSS_SQUARED));
    plan_add(&plan, lines, (struct architecture){(size_t[]){NEURONS}, 1, activations, 1}, NETWORKS);
    struct committee *committee = plan.model.committees;
    for (size_t m = 0; m < NETWORKS; m++)
        for (size_t i = 0; i < committee->members[m].network.size; i++)
            committee->members[m].network.parameters[i] = 3;
    const double *found = usage_of_columns(committee, COLUMNS + 1), unit = 9 * NEURONS * NETWORKS;
    EXPECT_EQUAL(found[A], unit);
    EXPECT_EQUAL(found[SHOP], unit);
    EXPECT_EQUAL(found[U], 2 * unit);
    EXPECT_EQUAL(found[W], 2 * unit);

    size_t features = committee->encoder.count;
    const struct network *network = &committee->members->network;
    struct layer before = *network->layers;
    for (size_t f = 0; f < features; f++)
        if (committee->encoder.features[f].column == V ||
            committee->encoder.features[f].column == A)
            usage_clear(committee, &committee->encoder.features[f]);
    usage_prune(committee);
    found = usage_of_columns(committee, COLUMNS + 1);
    EXPECT(committee->encoder.count == features - 2 && found[A] == 0 && found[V] == 0);
    EXPECT_EQUAL(found[B] + found[SHOP] + found[U] + found[W], 6 * unit);
    EXPECT(*bias_of(network, NEURONS - 1) == 3 && network->layers->fan_in < before.fan_in);
    EXPECT(network->layers->embeddings[LOOKUPS].inputs < before.embeddings[LOOKUPS].inputs);
    EXPECT(network->layers->run_count == before.run_count - 1);
    EXPECT(network->layers->runs == committee->encoder.inputs.runs);
    float *weights = allocate(layer_weights(network->layers), sizeof *weights);
    layer_write(network->layers, network->parameters, weights);
    for (size_t i = 0; i < layer_weights(network->layers); i++)
        EXPECT(weights[i] == 3);
}

int main(int argc, char **argv)
{
    seed_dice(argc, argv);
    make_rows();
    check_search();
    check_sources();
    check_usage();
    check_needless();
}
