/* nn-roc: AUC and its relatives, or the curve. */
#include "eval/evaluate.h"
#include "eval/ranks.h"
#include "eval/scores.h"

enum {
    POSITIVE = 1,
    EVERY_CLASS = 2,
    PROBABILITIES = 4,
    GOAL = 8,
    CURVE = 16,
    PRECISIONS = 32,
    TOP = 64,
    COSTS = 128,
    PAIRS = 256
};
enum { BEST_F1, BEST_ACCURACY };

static struct eval_config config = {EVAL_DEFAULTS, .labels_are_columns = true};
static bool lower, per_class, curve, calibration;
static long thin = UNSET, top = UNSET;
static double min_recall = NAN, min_precision = NAN, max_fpr = NAN;
static int best = UNSET;
static const char *costs;
static struct goal goal;

static const struct option report_options[] = {
    {"per-class", 0, NULL, "print the AUC and average precision of each class", .flag = &per_class},
    {"curve", 0, NULL, "print the ROC and precision-recall curves", .flag = &curve},
    {"thin", 0, "N", "keep at most N points of each curve", .integer = &thin, .min = 2,
     .max = INFINITY},
    {"calibration", 0, NULL, "print predicted and observed rates in 10 bins", .flag = &calibration},
    {"top", 0, "K", "add how often the truth is among the K top scores", .integer = &top, .min = 1,
     .max = INFINITY},
    {0},
};

static const struct option score_options[] = {
    {"lower", 0, NULL, "a lower score means positive", .flag = &lower},
    {"labels", 0, "A,B,...", "the class of each column of --score", .text = &config.labels,
     .list = true},
    {0},
};

static const struct option threshold_options[] = {
    {"best", 0, "f1|accuracy", "find the threshold with the highest F1 or accuracy",
     .choice = &best},
    {"cost", 0, "FP,FN", "find the cheapest threshold for these error costs", .text = &costs,
     .list = true},
    {"min-recall", 0, "R", "find a threshold with at least this recall", .real = &min_recall,
     .max = 1},
    {"min-precision", 0, "P", "find a threshold with at least this precision",
     .real = &min_precision, .max = 1},
    {"max-fpr", 0, "F", "find a threshold with at most this false-positive rate", .real = &max_fpr,
     .max = 1},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    const struct command command = {
        .name = "nn-roc",
        .operands = "[FILE]...",
        .purpose = "Print the AUC, the log loss or the ROC curve of class scores.",
        .example = "nn-roc --positive malignant -g auc cancer.pred",
        .main_options = {"get", "positive", "score", "curve", "best", "cost", "ci", "versus", "by",
                         "mean", "truth-file"},
        .groups = {eval_score_options(&config),
                   {"Scores", score_options},
                   eval_summary_options(&config),
                   {"Report", report_options},
                   {"Thresholds", threshold_options},
                   eval_interval_options(&config),
                   eval_row_options(&config),
                   table_options(&config.input),
                   writer_options(&config.output)},
    };
    return options_parse(&command, argc, argv);
}

#define FIELD(name) offsetof(struct roc, name)

static const struct measure measures[] = {
    {"n", FIELD(n), COUNT},
    {"classes", FIELD(classes), .type = COUNT, .needs = EVERY_CLASS},
    {"positive", .type = POSITIVE_CLASS, .needs = POSITIVE},
    {"positives", FIELD(positives), .type = COUNT, .needs = POSITIVE},
    {"auc", FIELD(auc), .needs = CURVE},
    {"weighted_auc", FIELD(weighted_auc), .needs = CURVE | EVERY_CLASS},
    {"ovo_auc", FIELD(ovo_auc), .needs = CURVE | EVERY_CLASS | PAIRS},
    {"average_precision", FIELD(average_precision), .needs = CURVE | PRECISIONS},
    {"ks", FIELD(ks), .needs = CURVE | POSITIVE},
    {"ks_threshold", FIELD(ks_threshold), .type = THRESHOLD, .needs = CURVE | POSITIVE},
    {"log_loss", FIELD(log_loss), .needs = PROBABILITIES},
    {"brier", FIELD(brier), .needs = PROBABILITIES},
    {"ece", FIELD(ece), .needs = PROBABILITIES},
    {"top_accuracy", FIELD(top_accuracy), .needs = TOP, .trials = FIELD(n)},
    {"threshold", FIELD(threshold), .type = THRESHOLD, .needs = GOAL},
    {"precision", FIELD(precision), .needs = GOAL, .trials = FIELD(called_positive)},
    {"recall", FIELD(recall), .needs = GOAL, .trials = FIELD(positives)},
    {"fpr", FIELD(fpr), .needs = GOAL, .trials = FIELD(negatives)},
    {"cost", FIELD(cost), .needs = GOAL | COSTS},
    {0},
};

static struct goal cost_goal(void)
{
    struct list list = options_list(costs);
    if (list.count != 2)
        die_usage("--cost takes two numbers: the costs of a false positive and a false negative");
    double fp = options_number("cost", list.at[0]), fn = options_number("cost", list.at[1]),
           larger = fmax(fp, fn);
    options_free_list(&list);
    if (fp < 0 || fn < 0 || larger == 0)
        die_usage("--cost: no cost may be below 0, and one must be above it");
    return (struct goal){
        .aim = GOAL_MIN_COST, .fp_cost = fp / larger, .fn_cost = fn / larger, .cost_unit = larger};
}

static struct goal choose_goal(void)
{
    if (!isnan(min_recall) + !isnan(min_precision) + !isnan(max_fpr) + (best != UNSET) + !!costs >
        1)
        die_usage("give only one of --best, --cost, --min-recall, --min-precision and --max-fpr");
    if (costs)
        return cost_goal();
    if (best != UNSET)
        return (struct goal){
            .aim = best == BEST_F1 ? GOAL_BEST_F1 : GOAL_MIN_COST, .fp_cost = 1, .fn_cost = 1};
    if (!isnan(min_recall))
        return (struct goal){GOAL_MIN_RECALL, min_recall};
    if (!isnan(min_precision))
        return (struct goal){GOAL_MIN_PRECISION, min_precision};
    return (struct goal){isnan(max_fpr) ? GOAL_NONE : GOAL_MAX_FPR, max_fpr};
}

/* `doubt` is why the scores are no probabilities, or NULL. */
static void check_needs(const struct evaluation *evaluation, unsigned wanted, const char *doubt)
{
    if (wanted & EVERY_CLASS && evaluation->classes.positive != NOT_FOUND)
        die_usage("classes, weighted_auc and ovo_auc need a column of scores for each class, and "
                  "no --positive");
    options_require(wanted & COSTS, "the measure cost", costs, "--cost");
    if (wanted & GOAL && !goal.aim)
        die_usage("a threshold needs --best, --cost, --min-recall, --min-precision or --max-fpr");
    options_require(wanted & TOP, "top_accuracy", top != UNSET, "--top");
    options_require(top != UNSET, "--top", evaluation->scores->series > 1,
                    "a column of scores for each class");
    if (wanted & POSITIVE || goal.aim)
        classes_demand_positive(&evaluation->classes,
                                goal.aim ? "a threshold" : "a measure that was asked for");
    if (wanted & PROBABILITIES && doubt)
        die("log_loss, brier, ece and --calibration need probabilities, but %s", doubt);
}

static unsigned finish(struct evaluation *evaluation)
{
    unsigned wanted = evaluation->wanted | (calibration ? PROBABILITIES : 0);
    bool in_summary = !config.get && !per_class && !curve && !calibration;
    bool needs_two = !config.get || wanted & (CURVE | GOAL) || !(wanted & (PROBABILITIES | TOP));
    bool wants_calibration = in_summary || wanted & PROBABILITIES;
    ranks_finish(evaluation, per_class || wanted & EVERY_CLASS, needs_two);
    const char *doubt = NULL;
    if (wants_calibration)
        doubt = lower ? "--lower reverses the scores" : ranks_doubt_probabilities(evaluation);
    check_needs(evaluation, wanted, doubt);
    if (doubt && in_summary)
        note("log_loss, brier and ece are left out, because %s", doubt);

    struct roc_rules rules = {.classes = evaluation->classes.count,
                              .positive = evaluation->classes.positive,
                              .goal = goal,
                              .top = top == UNSET ? 0 : (size_t)top,
                              .sign = lower ? -1 : 1,
                              .calibrate = wants_calibration && !doubt,
                              .pairs = wanted & PAIRS ||
                                       (in_summary && evaluation->classes.positive == NOT_FOUND),
                              .resample = evaluation->resampled};
    for (size_t group = 0; group < evaluation->group_count; group++) {
        if (evaluation->classes.positives)
            rules.positive = evaluation->classes.positives[group];
        roc_rank(&((struct ranks *)evaluation->states[group])->rows, rules);
    }
    return CURVE | PAIRS | PRECISIONS |
           (evaluation->classes.positive == NOT_FOUND ? EVERY_CLASS : POSITIVE) |
           (doubt ? 0 : PROBABILITIES) | (goal.aim ? GOAL : 0) | (top == UNSET ? 0 : TOP);
}

/* The direction of the scores is the same in all groups, so they are judged together. */
static void check_direction(const struct result *result)
{
    static double lead; /* of the groups so far over chance, weighted by their rows */
    const struct roc *roc = result->analysis;
    lead += isnan(roc->auc) ? 0 : (roc->auc - 0.5) * roc->n;
    if (!result->last)
        return;
    struct groups file = {.file = result->groups->file, .warnings = result->groups->warnings};
    if (lead < 0)
        groups_warn(&(struct result){.groups = &file},
                    "the AUC is under 0.5%s; if a %s score means positive, %s --lower",
                    config.by ? " on average" : "", lower ? "higher" : "lower",
                    lower ? "leave out" : "give");
    lead = 0;
}

static void warn(const struct result *result)
{
    const struct roc *roc = result->analysis;
    const struct evaluation *evaluation = result->evaluation;
    struct buffer undefined = {0};
    if (result->first && evaluation->wanted & PRECISIONS &&
        evaluation->classes.positive == NOT_FOUND && evaluation->classes.count == 2)
        note("average_precision is the mean of both classes; --positive chooses one class");
    for (size_t class = 0; class < evaluation->classes.count; class++)
        if (roc_evaluates(&roc->rows->rules, class) && isnan(roc->curves[class].auc))
            buffer_add_item(&undefined, classes_name(&evaluation->classes, class));
    if (undefined.length && (evaluation->wanted & (CURVE | GOAL) || per_class || curve))
        groups_warn(result,
                    "these classes have no rows or all the rows, so their figures are nan and are "
                    "left out of the means: %.800s",
                    buffer_text(&undefined));
    else if (!undefined.length && goal.aim && isnan(roc->threshold))
        groups_warn(result, "no threshold reaches a precision of %g", min_precision);
    check_direction(result);
    buffer_free(&undefined);
}

static void write_classes(const struct result *result, struct writer *out)
{
    const struct roc *roc = result->analysis;
    for (size_t class = 0; class < result->evaluation->classes.count; class++) {
        if (!roc_evaluates(&roc->rows->rules, class))
            continue;
        groups_start_row(result, out);
        writer_label(out, classes_name(&result->evaluation->classes, class));
        writer_number(out, roc->curves[class].auc);
        writer_number(out, roc->curves[class].average_precision);
        writer_count(out, roc->curves[class].positives);
        writer_end_row(out);
    }
}

static void write_point(const struct result *result, size_t class, struct point point,
                        struct writer *out)
{
    const struct roc *roc = result->analysis;
    writer_relieve(out);
    groups_start_row(result, out);
    writer_number(out, point.fp / roc->curves[class].negatives);
    writer_number(out, point.tp / roc->curves[class].positives);
    writer_exact(out, roc->rows->rules.sign * point.threshold + 0.0);
    writer_number(out, point.tp + point.fp > 0 ? point.tp / (point.tp + point.fp) : 1);
    writer_count(out, point.tp);
    writer_count(out, point.fp);
    writer_label(out, classes_name(&result->evaluation->classes, class));
    writer_end_row(out);
}

/* From 0 to 1 along the curve. */
static double progress(const struct curve *totals, struct point point)
{
    if (isnan(totals->auc))
        return (point.tp + point.fp) / (totals->positives + totals->negatives);
    return (point.tp / totals->positives + point.fp / totals->negatives) / 2;
}

static void write_curve(const struct result *result, size_t class, size_t max_points,
                        struct writer *out)
{
    const struct roc *roc = result->analysis;
    const struct ranking *ranking = &roc->rows->rankings[class];
    struct point point = ranking_start(ranking);
    size_t points = 1, stretch = 0;
    while (max_points != SIZE_MAX && ranking_next(ranking, roc->weights, &point))
        points++;

    write_point(result, class, point = ranking_start(ranking), out);
    while (ranking_next(ranking, roc->weights, &point)) {
        if (points > max_points && point.below) {
            size_t reached =
                (size_t)(progress(&roc->curves[class], point) * (double)(max_points - 1));
            if (reached == stretch || reached >= max_points - 1)
                continue;
            stretch = reached;
        }
        write_point(result, class, point, out);
    }
}

static void write_curves(const struct result *result, struct writer *out)
{
    bool any_written = !result->first;
    const struct roc *roc = result->analysis;
    for (size_t class = 0; class < result->evaluation->classes.count; class++) {
        if (!roc_evaluates(&roc->rows->rules, class))
            continue;
        if (any_written)
            writer_end_block(out);
        write_curve(result, class, thin == UNSET ? SIZE_MAX : (size_t)thin, out);
        any_written = true;
    }
}

static void write_bins(const struct result *result, struct writer *out)
{
    const struct roc *roc = result->analysis;
    for (size_t i = 0; i < CALIBRATION_BINS; i++) {
        struct bin bin = roc->calibration.bins[i];
        if (bin.n == 0)
            continue;
        groups_start_row(result, out);
        writer_number(out, bin.predicted / bin.n);
        writer_number(out, bin.observed / bin.n);
        writer_count(out, bin.n);
        writer_end_row(out);
    }
}

int main(int argc, char **argv)
{
    struct operands files = parse_options(argc, argv);
    options_require(thin != UNSET, "--thin", curve, "--curve");
    goal = choose_goal();
    if (per_class + curve + calibration +
            (eval_wants_summary(&config) || goal.aim || top != UNSET) >
        1)
        die_usage("give only one of --per-class, --curve, --calibration and the options for a "
                  "summary, such as --get or --ci");
    struct evaluator evaluator = ranks_evaluator();
    evaluator.measures = measures;
    evaluator.finish = finish;
    evaluator.warn = warn;
    if (per_class) {
        evaluator.header = "class\tauc\taverage_precision\tsupport";
        evaluator.write_rows = write_classes;
    } else if (curve) {
        evaluator.header = "fpr\ttpr\tthreshold\tprecision\ttp\tfp\tclass";
        evaluator.write_rows = write_curves;
    } else if (calibration) {
        evaluator.header = "predicted\tobserved\tcount";
        evaluator.write_rows = write_bins;
    }
    return evaluate(&evaluator, &config, files);
}
