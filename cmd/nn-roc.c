/* nn-roc: AUC and its relatives, or the curve. */
#include "eval/curves.h"
#include "eval/evaluate.h"
#include "eval/predictions.h"
#include "eval/ranks.h"
#include "eval/result.h"
#include "eval/scores.h"

#include <stdlib.h>

enum { POSITIVE = 1, EVERY_CLASS = 2, PROBABILITIES = 4, GOAL = 8 };

static struct eval_config config;
static bool lower, per_class, curve, calibration;
static long thin = UNSET;
static struct goal goal = {NAN, NAN, NAN};

static const struct option options[] = {
    {"lower", 0, NULL, "a lower score means positive", .flag = &lower},
    {"labels", 0, "A,B,...", "the class of each column in --score", .text = &config.labels},
    {"min-recall", 0, "R", "find the threshold for this recall", .real = &goal.min_recall,
     .max = 1},
    {"min-precision", 0, "P", "find the threshold for this precision", .real = &goal.min_precision,
     .max = 1},
    {"max-fpr", 0, "F", "find the threshold for this false-positive rate", .real = &goal.max_fpr,
     .max = 1},
    {"per-class", 0, NULL, "print each class's AUC and average precision", .flag = &per_class},
    {"curve", 0, NULL, "print the ROC and precision-recall curves", .flag = &curve},
    {"thin", 0, "N", "keep at most N points of a curve", .integer = &thin, .min = 2,
     .max = INFINITY},
    {"calibration", 0, NULL, "print predicted and observed rates in 10 bins", .flag = &calibration},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    config = eval_default_config();
    const struct command command = {
        .name = "nn-roc",
        .operands = "[FILE]...",
        .purpose = "Print AUC and its relatives, or the ROC curve, from truth and scores.",
        .example = "nn-predict -m spam.model mail.txt | nn-roc --positive spam -g auc",
        .groups = {{"Options", options},
                   eval_score_options(&config),
                   eval_summary_options(&config),
                   eval_interval_options(&config),
                   eval_row_options(&config),
                   table_options(&config.input),
                   writer_options(&config.output)},
    };
    return options_parse(&command, argc, argv);
}

static const struct measure measures[] = {
    {"n", {.roc = roc_n}, COUNT},
    {"classes", {.roc = roc_classes}, .kind = COUNT, .needs = EVERY_CLASS},
    {"positive", {NULL}, .kind = POSITIVE_CLASS, .needs = POSITIVE},
    {"positives", {.roc = roc_positives}, .kind = COUNT, .needs = POSITIVE},
    {"auc", {.roc = roc_auc}},
    {"weighted_auc", {.roc = roc_weighted_auc}, .needs = EVERY_CLASS},
    {"ovo_auc", {.roc = roc_ovo_auc}, .needs = EVERY_CLASS},
    {"average_precision", {.roc = roc_average_precision}},
    {"ks", {.roc = roc_ks}, .needs = POSITIVE},
    {"ks_threshold", {.roc = roc_ks_threshold}, .kind = THRESHOLD, .needs = POSITIVE},
    {"log_loss", {.roc = roc_log_loss}, .needs = PROBABILITIES},
    {"brier", {.roc = roc_brier}, .needs = PROBABILITIES},
    {"ece", {.roc = roc_ece}, .needs = PROBABILITIES},
    {"threshold", {.roc = roc_threshold}, .kind = THRESHOLD, .needs = GOAL},
    {"precision",
     {.roc = roc_precision},
     .kind = PROPORTION,
     .needs = GOAL,
     .trials = {.roc = roc_called_positive}},
    {"recall",
     {.roc = roc_recall},
     .kind = PROPORTION,
     .needs = GOAL,
     .trials = {.roc = roc_positives}},
    {"fpr", {.roc = roc_fpr}, .kind = PROPORTION, .needs = GOAL, .trials = {.roc = roc_negatives}},
    {0},
};

static int count_goals(void)
{
    return !isnan(goal.min_recall) + !isnan(goal.min_precision) + !isnan(goal.max_fpr);
}

static unsigned finish(struct predictions *predictions)
{
    unsigned wanted = predictions->wanted | (calibration ? PROBABILITIES : 0);
    bool proper = ranks_finish(predictions, per_class || wanted & EVERY_CLASS) && !lower;
    if (wanted & EVERY_CLASS && predictions->positive != NOT_FOUND)
        die_usage("classes, weighted_auc and ovo_auc need a column of scores for each class, and "
                  "no --positive");
    if (wanted & GOAL && !count_goals())
        die_usage("a threshold needs --min-recall, --min-precision or --max-fpr");
    if (wanted & POSITIVE || count_goals())
        predictions_demand_positive(predictions,
                                    count_goals() ? "a threshold" : "a measure in --get");
    if (wanted & PROBABILITIES && !proper)
        die("log_loss, brier, ece and --calibration need probabilities: scores from 0 to 1 that "
            "sum to 1, not score: columns, and not --lower");

    bool in_summary = !config.get && !per_class && !curve;
    ranks_sort(predictions,
               (struct roc_rules){.classes = predictions->class_count,
                                  .positive = predictions->positive,
                                  .goal = goal,
                                  .sign = lower ? -1 : 1,
                                  .calibrate = proper && (in_summary || wanted & PROBABILITIES),
                                  .resample = predictions->resampled});
    return (predictions->positive == NOT_FOUND ? EVERY_CLASS : POSITIVE) |
           (proper ? PROBABILITIES : 0) | (count_goals() ? GOAL : 0);
}

static void warn(const struct result *result)
{
    const struct roc *roc = result->analysis;
    struct buffer undefined = {0};
    for (size_t class = 0; class < result->predictions->class_count; class++)
        if (roc_evaluates(&roc->rows->rules, class) && isnan(roc->curves[class].auc))
            buffer_add_item(&undefined, predictions_class(result->predictions, class));
    if (undefined.length)
        result_warn(result,
                    "no row or every row is of these classes, so their figures are nan "
                    "and left out of means: %.800s",
                    buffer_text(&undefined));
    else if (count_goals() && isnan(roc_threshold(roc)))
        result_warn(result, "no threshold reaches a precision of %g", goal.min_precision);
    if (roc_auc(roc) < 0.5)
        result_warn(result, "the AUC is under 0.5; if a %s score means positive, %s --lower",
                    lower ? "higher" : "lower", lower ? "leave out" : "give");
    buffer_free(&undefined);
}

static void write_points(const struct result *result, struct writer *out)
{
    curves_write_points(result, thin == UNSET ? SIZE_MAX : (size_t)thin, out);
}

static struct evaluator evaluator = {
    .measures = measures,
    .state_size = sizeof(struct ranks),
    .bind = scores_bind,
    .add = ranks_add,
    .merge = ranks_merge,
    .finish = finish,
    .analyse = ranks_analyse,
    .discard = free,
    .apply = ranks_apply,
    .warn = warn,
    .population = ranks_population,
    .infer = ranks_infer,
};

int main(int argc, char **argv)
{
    struct operands files = parse_options(argc, argv);
    options_require(thin != UNSET, "--thin", curve, "--curve");
    if (count_goals() > 1)
        die_usage("give only one of --min-recall, --min-precision and --max-fpr");
    if (per_class + curve + calibration + (eval_wants_summary(&config) || count_goals()) > 1)
        die_usage("--per-class, --curve and --calibration each print a table of their own, and go "
                  "with no option for the summary");
    if (per_class) {
        evaluator.write_names = curves_write_class_names;
        evaluator.write_rows = curves_write_classes;
    } else if (curve) {
        evaluator.write_names = curves_write_point_names;
        evaluator.write_rows = write_points;
    } else if (calibration) {
        evaluator.write_names = curves_write_bin_names;
        evaluator.write_rows = curves_write_bins;
    }
    evaluate(&evaluator, &config, files);
}
