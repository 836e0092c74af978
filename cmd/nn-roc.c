/* nn-roc: AUC and its relatives, or the curve. */
#include "eval/curves.h"
#include "eval/ranks.h"
#include "eval/scores.h"
#include "eval/settings.h"
#include "eval/side.h"
#include "text/writer.h"

#include <stdlib.h>

enum { POSITIVE = 1, EVERY_CLASS = 2, PROBABILITIES = 4, GOAL = 8 };

static bool lower, per_class, curve, calibration;
static long thin = UNSET;
static struct goal goal = {NAN, NAN, NAN};

static const struct option options[] = {
    {"lower", 0, NULL, "a lower score means positive", .flag = &lower},
    {"labels", 0, "A,B,...", "the class of each column in --score", .text = &eval_settings.labels},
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
    const struct command command = {
        .name = "nn-roc",
        .operands = "[FILE]...",
        .purpose = "Print AUC and its relatives, or the ROC curve, from truth and scores.",
        .example = "nn-predict -m spam.model mail.txt | nn-roc --positive spam -g auc",
        .groups = {{"Options", options},
                   eval_score_options(&eval_settings),
                   eval_summary_options(&eval_settings),
                   eval_interval_options(&eval_settings),
                   eval_row_options(&eval_settings),
                   table_options(&eval_settings.input),
                   writer_options(&eval_settings.output)},
    };
    return options_parse(&command, argc, argv);
}

static const struct measure measures[] = {
    {"n", {.roc = roc_n}, COUNT},
    {"classes", {.roc = roc_classes}, COUNT, EVERY_CLASS},
    {"positive", {NULL}, POSITIVE_CLASS, POSITIVE},
    {"positives", {.roc = roc_positives}, COUNT, POSITIVE},
    {"auc", {.roc = roc_auc}},
    {"weighted_auc", {.roc = roc_weighted_auc}, FIGURE, EVERY_CLASS},
    {"ovo_auc", {.roc = roc_ovo_auc}, FIGURE, EVERY_CLASS},
    {"average_precision", {.roc = roc_average_precision}},
    {"ks", {.roc = roc_ks}, FIGURE, POSITIVE},
    {"ks_threshold", {.roc = roc_ks_threshold}, THRESHOLD, POSITIVE},
    {"log_loss", {.roc = roc_log_loss}, FIGURE, PROBABILITIES},
    {"brier", {.roc = roc_brier}, FIGURE, PROBABILITIES},
    {"ece", {.roc = roc_ece}, FIGURE, PROBABILITIES},
    {"threshold", {.roc = roc_threshold}, THRESHOLD, GOAL},
    {"precision", {.roc = roc_precision}, PROPORTION, GOAL, {.roc = roc_called_positive}},
    {"recall", {.roc = roc_recall}, PROPORTION, GOAL, {.roc = roc_positives}},
    {"fpr", {.roc = roc_fpr}, PROPORTION, GOAL, {.roc = roc_negatives}},
    {0},
};

static int count_goals(void)
{
    return !isnan(goal.min_recall) + !isnan(goal.min_precision) + !isnan(goal.max_fpr);
}

static unsigned settle(struct side *side)
{
    unsigned wanted = side->wanted | (calibration ? PROBABILITIES : 0);
    bool proper = ranks_settle(side, per_class || wanted & EVERY_CLASS) && !lower;
    if (wanted & EVERY_CLASS && side->positive != NOT_FOUND)
        die_usage("classes, weighted_auc and ovo_auc need a column of scores for each class, and "
                  "no --positive");
    if (wanted & GOAL && !count_goals())
        die_usage("a threshold needs --min-recall, --min-precision or --max-fpr");
    if (wanted & POSITIVE || count_goals())
        side_demand_positive(side, count_goals() ? "a threshold" : "a measure in --get");
    if (wanted & PROBABILITIES && !proper)
        die("log_loss, brier, ece and --calibration need probabilities: scores from 0 to 1 that "
            "sum to 1, not score: columns, and not --lower");

    bool in_summary = !eval_settings.get && !per_class && !curve;
    ranks_sort(side, (struct roc_rules){side->class_count, side->positive, goal, lower ? -1 : 1,
                                        proper && (in_summary || wanted & PROBABILITIES),
                                        side->resampled});
    return (side->positive == NOT_FOUND ? EVERY_CLASS : POSITIVE) | (proper ? PROBABILITIES : 0) |
           (count_goals() ? GOAL : 0);
}

static void advise(const struct subject *subject)
{
    const struct roc *roc = subject->analysis;
    struct buffer undefined = {0};
    for (size_t class = 0; class < subject->side->class_count; class++)
        if (roc_judges(&roc->rows->rules, class) && isnan(roc->curves[class].auc))
            buffer_add_item(&undefined, side_class(subject->side, class));
    if (undefined.length)
        subject_warn(subject,
                     "no row or every row is of these classes, so their figures are nan "
                     "and left out of means: %.800s",
                     buffer_text(&undefined));
    else if (count_goals() && isnan(roc_threshold(roc)))
        subject_warn(subject, "no threshold reaches a precision of %g", goal.min_precision);
    if (roc_auc(roc) < 0.5)
        subject_warn(subject, "the AUC is under 0.5; if a %s score means positive, %s --lower",
                     lower ? "higher" : "lower", lower ? "leave out" : "give");
    buffer_free(&undefined);
}

static void write_points(const struct subject *subject, struct writer *out)
{
    curves_write_points(subject, thin == UNSET ? SIZE_MAX : (size_t)thin, out);
}

static struct evaluator evaluator = {
    .measures = measures,
    .state_size = sizeof(struct ranks),
    .bind = scores_bind,
    .add = ranks_add,
    .settle = settle,
    .analyse = ranks_analyse,
    .discard = free,
    .apply = ranks_apply,
    .advise = advise,
    .units = ranks_units,
    .infer = ranks_infer,
};

int main(int argc, char **argv)
{
    struct operands files = parse_options(argc, argv);
    options_require(thin != UNSET, "--thin", curve, "--curve");
    if (count_goals() > 1)
        die_usage("give only one of --min-recall, --min-precision and --max-fpr");
    if (per_class + curve + calibration + (eval_wants_summary() || count_goals()) > 1)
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
    evaluate(&evaluator, files);
}
