/* What each planner makes of a table, before any network has learned. */
#include "made.h"
#include "plan/budget.h"
#include "plan/kind_plan.h"
#include "train/plan_default.h"
#include "train/plan_described.h"
#include "train/plan_further.h"

enum target { LINE, TAIL, TAIL_WITH_ZEROS, CAPPED_TAIL, SHORT_TAIL, CLASSES };

static struct subset made(int count, enum target target)
{
    FILE *file = start_table("x z shop y");
    for (int i = 0; i < count; i++) {
        double x = uniform(), tail = exp(5 * x + normal() / 4);
        const double values[] = {x - 0.5,         tail,         i % 9 ? tail / 1000 : 0,
                                 fmin(tail, 140), 1000 * x * x, roll(3)};
        fprintf(file, "%.9g %.9g s%d ", x, -log(1 - uniform()), i % 150);
        fprintf(file, target == CLASSES ? "c%g\n" : "%g\n", values[target]);
    }
    return end_table(file);
}

static struct plan planned(const struct planner *planner, struct plan plan)
{
    plan_hold_out(&plan, planner->prepare(&plan));
    planner->add_committees(&plan);
    model_complete(&plan.model);
    return plan;
}

static struct plan by_default(const struct train_request *request, struct subset rows)
{
    struct plan plan = planned(&default_planner, plan_start(request, rows));
    if (plan.add_other_committees)
        plan.add_other_committees(&plan);
    return plan;
}

static size_t count_heads(const struct plan *plan, enum loss loss)
{
    size_t count = 0;
    for (size_t c = 0; c < plan->model.committee_count; c++)
        count += plan->model.committees[c].heads->loss == loss;
    return count;
}

/* Some kinds learn a long tail on a log scale, and the line trusts its small rows most. */
static void check_tails(void)
{
    struct plan plan = by_default(new_request(), made(900, LINE));
    EXPECT(count_heads(&plan, LOSS_SQUARED) == DEFAULT_KINDS && !plan.findings.precisions);
    EXPECT(!plan.model.committees->heads->floored && plan.networks_of_a_kind == DEFAULT_FOLDS);
    EXPECT(!*by_default(new_request(), made(900, CAPPED_TAIL)).long_tails);
    EXPECT(!*by_default(new_request(), made(900, SHORT_TAIL)).long_tails);
    plan = by_default(new_request(), made(900, TAIL_WITH_ZEROS));
    EXPECT(count_heads(&plan, LOSS_POISSON) > 0 && count_heads(&plan, LOSS_GAMMA) == 0);

    plan = by_default(new_request(), made(900, TAIL));
    EXPECT(count_heads(&plan, LOSS_GAMMA) > 0 && count_heads(&plan, LOSS_SQUARED) > 0);
    EXPECT(plan.model.committees->heads->floored);
    for (size_t c = 0; c < DEFAULT_KINDS; c++) {
        const struct feature *features = plan.model.committees[c].encoder.features;
        bool robust = plan.kinds[c].scale == SCALE_ROBUST, tight = plan.kinds[c].tail == TIGHT;
        EXPECT(!plan.configs[c].precisions == (c != LINEAR_KIND));
        EXPECT(features[0].scaler.squash == (!robust ? 0 : tight ? 1.5 : 3));
        EXPECT(features[1].scaler.squash == (tight ? 1.5 : robust ? 3 : 0)); /* z has a long tail */
    }

    /* A network without weights predicts the mean. */
    plan = planned(&default_planner, plan_start(new_request(), made(900, TAIL)));
    const struct network *first = model_first_network(&plan.model);
    memset(first->parameters, 0, first->size * sizeof(float));
    plan.add_other_committees(&plan);
    EXPECT_EQUAL(plan.findings.precisions[17], pow(1.2, -1.5));

    struct train_request *request = new_request();
    request->loss = LOSS_SQUARED;
    EXPECT(!*by_default(request, made(900, TAIL)).long_tails);
}

static size_t sparse_inputs(const struct plan *plan, size_t committee)
{
    return plan->model.committees[committee].encoder.inputs.embeddings[SPARSE].inputs;
}

static void check_kinds(void)
{
    struct train_request *request = new_request();
    struct plan numbers = by_default(request, made(900, LINE));
    request->balance = true;
    struct plan classes = by_default(request, made(900, CLASSES));
    EXPECT(classes.blend == BLEND_BEST && classes.linear_votes == 0 && classes.backtests == 0);
    EXPECT(classes.model.networks == DEFAULT_KINDS * DEFAULT_FOLDS);
    EXPECT(classes.trial_folds == DEFAULT_FOLDS && classes.holdout.count == DEFAULT_FOLDS);
    EXPECT(sparse_inputs(&classes, 0) == 0 && sparse_inputs(&classes, LINEAR_KIND) == 150);
    for (size_t c = 0; c < DEFAULT_KINDS; c++) {
        const struct train_config *of_classes = &classes.configs[c], *own = &numbers.configs[c];
        bool is_deep = kind_depth(&classes.kinds[c]);
        EXPECT(of_classes->balance && of_classes->calibrated && !own->calibrated);
        EXPECT(of_classes->judged_calibrated == is_deep && !own->judged_calibrated);
        EXPECT((classes.model.committees[c].heads->smoothing > 0) == is_deep);
        EXPECT((own->solver == SOLVER_DESCENT) == is_deep && own->rounded == is_deep);
        EXPECT((own->tolerance > 0) == is_deep && own->dropout == 0);
        EXPECT_EQUAL(own->lasso, of_classes->lasso / 10);
    }
    request->effort = 3;
    struct plan more = by_default(request, made(900, CLASSES));
    EXPECT(more.kind_count > DEFAULT_KINDS && more.holdout.count > DEFAULT_FOLDS);
    EXPECT(more.configs[DEFAULT_KINDS].tolerance > more.configs->tolerance);
    EXPECT(by_default(new_request(), made(30, LINE)).linear_votes == 4);
    EXPECT(by_default(new_request(), made(6000, LINE)).trial_folds == 2);
}

/* A kind takes about its number of steps, in batches that suit the rows. More rows need
 * less lasso. */
static void check_schedules(void)
{
    const struct kind kind = {.lasso = 1, .batch = 128, .steps = 4000};
    struct train_config small = kind_descent(&kind, 1200), large = kind_descent(&kind, 4800);
    EXPECT(small.batch == 50 && large.batch == 128);
    EXPECT(small.epochs == 4000 / (960 / 50 + 1) && large.epochs == 4000 / (4320 / 128 + 1) + 1);
    EXPECT_EQUAL(large.lasso, small.lasso / 2);
}

static size_t sparse_width_for(size_t inputs)
{
    const struct kind kind = {.sparse_width = 16, .sparse_room = 1};
    struct encoder encoder = {.inputs.embeddings[SPARSE].inputs = inputs};
    return kind_architecture(&kind, &encoder).sparse_width;
}

/* Adds a kind, and returns whether just the named columns have a feature of this sort in it. */
static bool takes(struct plan *plan, struct kind kind, const struct feature_ops *ops,
                  const char *names)
{
    bool taken[5] = {0}, same = true;
    kind_add(plan, &kind, 1);
    const struct committee *added = &plan->model.committees[plan->model.committee_count - 1];
    for (size_t f = 0; f < added->encoder.count; f++)
        taken[added->encoder.features[f].column] |= added->encoder.features[f].ops == ops;
    for (size_t i = 0; i < COUNT(taken); i++)
        same &= taken[i] == (strstr(names, plan->model.schema.columns[i].name) != NULL);
    return same;
}

/* Each kind takes the proven ratio of a, and some take a share of the three guesses. */
static void check_findings(void)
{
    struct combination ratios[4];
    for (size_t i = 0; i < COUNT(ratios); i++)
        ratios[i] = (struct combination){&ratio_feature, 2, {i, 4}};
    struct train_request *request = new_request();
    struct plan plan =
        folded_plan(request, table_of("a b c d e y\n1 2 3 4 5 0.5\n2 1 5 3 9 1.5"), 0);
    plan.findings = (struct findings){.combinations = ratios, .combination_count = 4, .proven = 1};
    EXPECT(takes(&plan, (struct kind){0}, &ratio_feature, "a"));
    EXPECT(takes(&plan, (struct kind){.guesses = 9}, &ratio_feature, "a b c d"));
    EXPECT(takes(&plan, (struct kind){.guesses = 2, .first_guess = 2}, &ratio_feature, "a d b"));

    const struct kind choosy = {.is_choosy = true};
    plan.findings = (struct findings){.needless = (bool[6]){true, true, false, true}};
    EXPECT(takes(&plan, (struct kind){0}, &number_feature, "a b c d e"));
    EXPECT(takes(&plan, choosy, &number_feature, "c e"));
    request->rules = (signed char[6]){[3] = 1};
    EXPECT(takes(&plan, kind_with_rules(choosy), &number_feature, "c d e"));
}

/* A number that never varied gets the scale at which its new values reach 2, and no effect yet. */
static void check_waking(void)
{
    struct plan plan =
        planned(&described_planner,
                plan_start(new_request(), table_of("k x y\n5 1 0.5\n5 2 1.5\n5 3 2.5")));
    struct train_request *request = new_request();
    struct model model = plan.model;
    plan = plan_start(request, table_of("k x y\n4 1 0.5\n5 2 1.5\n13 3 2.5"));
    plan.model = model;
    const struct committee *committee = planned(&further_planner, plan).model.committees;
    EXPECT(committee->encoder.features->scaler.scale == 4);
    EXPECT(*committee->encoder.scaling.factor == 0.25);
    EXPECT(*weight_of(&committee->members->network, 0, 0) == 0);
}

static void check_ensembles(void)
{
    struct train_request *request = new_request();
    request->ensemble = 17;
    struct plan plan = by_default(request, made(900, LINE));
    EXPECT(plan.blend == BLEND_ALL && plan.model.committee_count == 3 && plan.holdout.count == 5);
    EXPECT(plan.model.committees[1].count == 6 && plan.model.committees[2].count == 5);
    request->ensemble = 3;
    plan = by_default(request, made(900, LINE));
    EXPECT(plan.blend == BLEND_NONE && plan.model.networks == 3 && sparse_inputs(&plan, 0) == 150);

    request = new_request();
    request->ordered = true;
    plan = by_default(request, made(900, LINE));
    EXPECT(plan.backtests == 3 && plan.backtests_decide);
    EXPECT(by_default(request, made(50, LINE)).backtests == 0);
}

static struct plan described(struct train_request request, int rows, enum target target)
{
    request.one_network = "hidden";
    struct train_request *kept = duplicate(&request, 1, sizeof request);
    return planned(&described_planner, plan_start(kept, made(rows, target)));
}

/* The share of a weight that decay alone would leave at the highest rate is e to minus this. */
static double total_decay(const struct plan *plan)
{
    const struct train_config *config = plan->configs;
    return config->rate * config->decay * (double)config->epochs *
           (double)divide_up(plan->holdout.rows.count, config->batch);
}

/* The defaults in nn-train(1). */
static void check_described(void)
{
    struct train_request request = request_empty();
    struct plan plan = described(request, 4800, LINE);
    struct train_config config = *plan.configs;
    EXPECT(config.batch == 200 && config.epochs == 3000 / 24 && config.rate == 0.008);
    EXPECT(config.dropout == 0.05 && !config.calibrated && plan.settings_are_asked);
    EXPECT_EQUAL(total_decay(&plan), 5);
    EXPECT(holdout_rows(&plan.holdout).count == 480);
    plan = described(request, 30000, CLASSES);
    EXPECT(plan.configs->batch == 256 && plan.configs->epochs == 60 && plan.configs->calibrated);
    EXPECT_EQUAL(total_decay(&plan), 8);
    EXPECT(!described(request, 900, TAIL).model.committees->heads->floored);
    EXPECT(!described(request, 199, LINE).holdout.folds);
    EXPECT(!described(request, 999, CLASSES).holdout.folds);
    EXPECT(described(request, 64, LINE).configs->epochs == 300 / 2);

    request.hidden = (size_t[]){64, 512};
    request.depth = 2;
    EXPECT_EQUAL(described(request, 4800, LINE).configs->rate, 0.002);
    request.hidden = (size_t[]){1024, 512};
    EXPECT(described(request, 100000, LINE).configs->epochs == 10);
    request.hidden = (size_t[]){8, 31};
    EXPECT(described(request, 64, LINE).configs->epochs == 3000 / 2);

    request.optimizer = OPTIMIZER_SGD;
    const char *const names[] = {"relu", "tanh", "sigmoid"};
    for (size_t i = 0; i < COUNT(names); i++) {
        request.act = activation_find(names[i]);
        EXPECT_EQUAL(described(request, 64, LINE).configs->rate, i == 2 ? 0.2 : 0.02);
    }
    request.optimizer = UNSET;
    EXPECT_EQUAL(described(request, 64, LINE).configs->rate, 0.02);

    request = request_empty();
    request.output = activation_find("step");
    EXPECT(described(request, 64, CLASSES).configs->epochs == 10000);
    EXPECT(described(request, 30000, CLASSES).configs->epochs < 100);
}

static struct plan further(struct train_request request, struct plan earlier)
{
    request.continues = true;
    struct plan plan = plan_start(duplicate(&request, 1, sizeof request), earlier.holdout.rows);
    plan.model = earlier.model;
    return planned(&further_planner, plan);
}

/* Without options it is gentle, and must show a gain. With options, it does as it is told. */
static void check_further(void)
{
    struct train_request request = request_empty();
    request.balance = true;
    struct plan plan = further(request, described(request, 3000, CLASSES));
    EXPECT(plan.must_gain && plan.may_know_rows && !plan.settings_are_asked && !plan.adapt_heads);
    EXPECT(plan.configs->averaged && plan.configs->rate < 0.003 && plan.configs->balance);
    EXPECT(plan.model.committees->heads->smoothing == 0 && plan.observations.rows.count == 3000);
    EXPECT_NEAR((double)holdout_rows(&plan.holdout).count, 300, 3);

    request.one_network = "epochs";
    plan = further(request, described(request, 900, CLASSES));
    EXPECT(!plan.must_gain && plan.settings_are_asked && !plan.configs->averaged);
    EXPECT(plan.model.committees->heads->smoothing > 0 && !plan.holdout.folds);
    EXPECT(plan.observations.rows.count == 0);

    request = request_empty();
    request.validated = true;
    plan = further(request, by_default(new_request(), made(900, TAIL)));
    EXPECT(!plan.must_gain && !plan.may_know_rows && !plan.holdout.folds);
    EXPECT(count_heads(&plan, LOSS_GAMMA) > 0);
}

/* The model predicts x, and the new targets are slope * x + shift + noise. Returns the centre and
 * the scale that its head gets. */
static struct scaler adapted(int count, double slope, double shift, double noise)
{
    FILE *file = start_table("x y");
    for (int i = 0; i < count; i++) {
        double x = 10 + normal();
        fprintf(file, "%g %g\n", x, slope * x + shift + noise * normal());
    }
    struct plan earlier = folded_plan(new_request(), end_table(file), 0);
    set_lines(add_lines(&earlier), 0, 1, 0);
    struct plan plan = further(request_empty(), earlier);
    plan.adapt_heads(&plan);
    return plan.model.committees->heads->scaler;
}

/* The head follows if a line explains over a quarter of the squared errors, on enough rows. */
static void check_adapting(void)
{
    EXPECT(adapted(3000, 1, 0.45, 1).centre == 0 && adapted(3000, 1.45, -4.5, 1).scale == 1);
    EXPECT(adapted(9, 1, 50, 0.1).centre == 0 && adapted(12, 1, 50, 0.1).centre > 40);
    struct scaler moved = adapted(3000, 1, 0.75, 1);
    EXPECT_NEAR(moved.centre + 10 * moved.scale, 10.75, 0.1);
    EXPECT_NEAR(adapted(3000, 1.75, -7.5, 1).scale, 1.75, 0.1);
}

/* How many rows are left out, if the first few have this value among others from 0 to 1. */
static size_t count_wild(int count, int wild, double value, const char *their_class)
{
    FILE *file = start_table("z x y");
    for (int i = 0; i < count; i++)
        fprintf(file, "%d %g %s\n", i, i < wild ? value : i % 3 / 2.0,
                i < wild ? their_class
                : i % 2  ? "a"
                         : "b");
    struct subset rows = end_table(file);
    struct outlier outlier = outliers_leave_out(&rows);
    EXPECT(rows.count + outlier.rows == (size_t)count && *rows.rows == outlier.rows);
    EXPECT(!outlier.rows || (outlier.value == value && outlier.column->position == 1));
    return outlier.rows;
}

static void check_outliers(void)
{
    EXPECT(count_wild(400, 3, 9.5, "a") == 3 && count_wild(400, 1, -8.5, "a") == 1);
    EXPECT(count_wild(400, 1, 8.5, "a") == 0 && count_wild(400, 1, -7.5, "a") == 0);
    EXPECT(count_wild(400, 4, 99, "a") == 0 && count_wild(400, 2, 99, "rare") == 0);
    EXPECT(count_wild(50, 1, 99, "a") == 1 && count_wild(50, 2, 99, "a") == 0);
    EXPECT(count_wild(20, 1, 99, "a") == 0);
}

int main(int argc, char **argv)
{
    seed_dice(argc, argv);
    check_tails();
    check_kinds();
    check_schedules();
    EXPECT(sparse_width_for(8000) == 16 && sparse_width_for(9000) == 8);
    EXPECT(sparse_width_for(1000000) == 4);
    check_findings();
    check_waking();
    check_ensembles();
    check_described();
    check_further();
    check_adapting();
    check_outliers();
}
