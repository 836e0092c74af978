#include "plan/budget.h"

#include "base/memory.h"
#include "plan/kind_plan.h"

/* Work is counted in multiply-adds. At an effort of 1, a table gets the first DEFAULT_KINDS on
 * DEFAULT_FOLDS folds, or as much of that as these limits allow. */
#define MAX_WORK 1.25e12
#define PASSING_SHARE 0.5 /* of the kinds, that earn a weight in their trial */
#define MAX_WEIGHTS_IN_ALL 8e6
#define MAX_OVERRUN 1.5 /* times the budget, that a costly last kind may lead to */
#define LONE_SHARE 0.4  /* of the limit, from which the first kind stays alone */

enum {
    MAX_OF_A_KIND = 10, /* networks */
    TRIAL_ROWS = 1000,  /* that are enough to tell which kinds help */
};

double budget_cost(const struct kind *kind, const struct workload *load)
{
    enum {
        LOOKUP_COST = 3,
        ROW_COST = 2000,
        UPDATE_ROWS = 12,
        RIDGE_PASSES = 60,
        USUAL_EPOCHS = 100
    };
    const struct layer *inputs = &load->encoder->inputs;
    const struct embedding *lookups = &inputs->embeddings[LOOKUPS],
                           *sparse = &inputs->embeddings[SPARSE];
    size_t depth = kind_depth(kind), outputs = round_up(load->outputs, GEMM_PAD), later = 0;
    size_t width = depth ? *kind->hidden : outputs;
    size_t sparse_width =
        depth ? kind_architecture(kind, load->encoder).sparse_width : load->outputs;
    for (size_t i = 0; i < depth; i++)
        later += kind->hidden[i] * (i + 1 < depth ? kind->hidden[i + 1] : outputs);
    double updated = (double)(inputs->fan_in * width + later);
    size_t numbers = load->encoder->scaled_count;
    size_t bins = plan_bins(load->rows.count, load->rows.dataset->inputs.width, kind->bins);
    double knots = (double)((lookups->inputs + numbers * bins) * width);

    /* In a wide table, only the kinds with the most bins have knots at all. */
    size_t per_row = lookups->per_row + (bins > 2 && !inputs->run_count ? 2 * numbers : 0);
    double row =
        2 * updated + (double)(later + ROW_COST +
                               LOOKUP_COST * (2 * per_row * width +
                                              4 * sparse->per_row * MAX(sparse_width, GEMM_PAD)));
    struct train_config config = kind_descent(kind, load->rows.count);
    double passes = depth ? (double)MIN(config.epochs, USUAL_EPOCHS) : RIDGE_PASSES;
    double work = passes * (double)load->rows.count *
                  (row + UPDATE_ROWS * (updated + knots) / (double)config.batch);
    return MAX(work / MAX_WORK,
               (updated + knots + (double)(sparse->inputs * sparse_width)) / MAX_WEIGHTS_IN_ALL);
}

/* Another kind is added while the rest of the budget would pay for half an average one. A very
 * costly first kind stays alone, because a second would bring the search for inputs too. */
static bool has_room(double budget, double effort, double spent, size_t taken, double next)
{
    return (taken > 1 || spent <= LONE_SHARE * effort) &&
           spent + spent / (double)taken / 2 <= budget && spent + next <= MAX_OVERRUN * budget;
}

/* All kinds are tried on the first folds, and about half of them go on to the others. A smaller
 * budget first means fewer folds, and only then fewer kinds. */
struct budget budget_spend(const struct workload *load, struct kind *kinds, double effort)
{
    size_t rows = load->rows.count, sparse_inputs = load->encoder->inputs.embeddings[SPARSE].inputs;
    double usual = 0, spent = 0;
    for (size_t i = 0; i < DEFAULT_KINDS; i++) {
        struct kind kind = kind_at(i, rows, load->outputs, sparse_inputs, 1);
        usual += budget_cost(&kind, load);
    }
    if (effort > 1) /* a huge table passes the limits with its first network alone */
        effort *= MAX(budget_cost(kinds, load), 1);
    double budget = effort * MIN(DEFAULT_FOLDS * usual, 1), afforded = budget / usual;
    double folds =
        afforded > DEFAULT_FOLDS ? DEFAULT_FOLDS * sqrt(sqrt(afforded / DEFAULT_FOLDS)) : afforded;
    size_t trial_folds =
        divide_up(TRIAL_ROWS, rows / MAX((size_t)folds, holdout_min_folds(rows)) + 1);
    if (folds > (double)trial_folds && folds < DEFAULT_FOLDS)
        folds =
            MIN((double)trial_folds + (folds - (double)trial_folds) / PASSING_SHARE, DEFAULT_FOLDS);
    size_t count = (size_t)MAX(MIN(folds + 0.25, MAX_OF_A_KIND), 1);
    trial_folds = MIN(trial_folds, count);

    double paid = (double)trial_folds + PASSING_SHARE * (double)(count - trial_folds);
    size_t least = sparse_inputs ? 2 : 1, most = effort > 1 ? MAX_KINDS : DEFAULT_KINDS, taken = 0;
    for (; taken < most; taken++) {
        if (taken &&
            spent + paid * budget_cost(&kinds[taken], load) > MAX_OVERRUN * MAX(effort, budget))
            kinds[taken].bins = 0; /* knots for hundreds of numbers are most of its cost */
        double next = paid * budget_cost(&kinds[taken], load);
        if (taken >= least && !has_room(budget, effort, spent, taken, next))
            break;
        spent += next;
    }
    return (struct budget){taken, count, trial_folds};
}
