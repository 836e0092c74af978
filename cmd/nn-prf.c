/* nn-prf: precision, recall, F and accuracy. */
#include "base/memory.h"
#include "eval/evaluate.h"
#include "eval/label_sets.h"
#include "eval/scorecard.h"
#include "text/sets.h"

#include <stdio.h>
#include <stdlib.h>

enum { ORDER = COUNTS_NEED_ORDER, POSITIVE = 2 * ORDER };

static struct eval_config config = {EVAL_DEFAULTS};
static bool summary;
static const char *multi_label;
static int zero_division = UNSET;

static const struct option options[] = {
    {"summary", 0, NULL, "print the overall measures, not a row per class", .flag = &summary},
    {"labels", 0, "A,B,...", "report only these classes, in this order", .text = &config.labels,
     .list = true},
    {"missing-as-wrong", 0, NULL, "count a row with no prediction as wrong",
     .flag = &config.missing_as_wrong},
    {"multi-label", 0, "CHAR", "each field is a set of labels, separated by CHAR",
     .text = &multi_label},
    {"beta", 0, "B", "make recall B times as important as precision in F", .real = &config.beta,
     .max = 1e6},
    {"zero-division", 0, "0|1|nan", "the value of 0/0 (default: 0, with a warning)",
     .choice = &zero_division},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    const struct command command = {
        .name = "nn-prf",
        .operands = "[FILE]...",
        .purpose = "Print precision, recall, F and accuracy for predicted classes.",
        .example = "nn-prf --ci -g accuracy wine.pred",
        .main_options = {"summary", "get", "positive", "ci", "versus", "by", "mean", "matrix",
                         "truth", "prediction", "truth-file"},
        .groups = {{"Report", options},
                   eval_summary_options(&config),
                   eval_interval_options(&config),
                   eval_count_options(&config),
                   eval_score_options(&config),
                   eval_row_options(&config),
                   table_options(&config.input),
                   writer_options(&config.output)},
    };
    return options_parse(&command, argc, argv);
}

#define FIELD(name) offsetof(struct confusion, name)

/* Not constant: --beta renames every "f1". */
static struct measure measures[] = {
    {"n", FIELD(n), COUNT},
    {"classes", FIELD(reported), COUNT},
    {"accuracy", FIELD(accuracy), .trials = FIELD(n)},
    {"baseline", FIELD(baseline), .trials = FIELD(n)},
    {"balanced_accuracy", FIELD(balanced_accuracy)},
    {"kappa", FIELD(kappa)},
    {"mcc", FIELD(mcc)},
    {"macro_precision", FIELD(macro[PRECISION])},
    {"macro_recall", FIELD(macro[RECALL])},
    {"macro_f1", FIELD(macro[F_SCORE])},
    {"weighted_precision", FIELD(weighted[PRECISION])},
    {"weighted_recall", FIELD(weighted[RECALL]), .trials = FIELD(support)},
    {"weighted_f1", FIELD(weighted[F_SCORE])},
    {"positive", .type = POSITIVE_CLASS, .needs = POSITIVE},
    {"tp", FIELD(tp), .type = COUNT, .needs = POSITIVE},
    {"fp", FIELD(fp), .type = COUNT, .needs = POSITIVE},
    {"fn", FIELD(fn), .type = COUNT, .needs = POSITIVE},
    {"tn", FIELD(tn), .type = COUNT, .needs = POSITIVE},
    {"precision", FIELD(positive[PRECISION]), .needs = POSITIVE, .trials = FIELD(called_positive)},
    {"recall", FIELD(positive[RECALL]), .needs = POSITIVE, .trials = FIELD(positives)},
    {"specificity", FIELD(specificity), .needs = POSITIVE, .trials = FIELD(negatives)},
    {"npv", FIELD(npv), .needs = POSITIVE, .trials = FIELD(called_negative)},
    {"fpr", FIELD(fpr), .needs = POSITIVE, .trials = FIELD(negatives)},
    {"f1", FIELD(positive[F_SCORE]), .needs = POSITIVE},
    {"sensitivity", FIELD(positive[RECALL]), .needs = POSITIVE | ON_REQUEST,
     .trials = FIELD(positives)},
    {"tpr", FIELD(positive[RECALL]), .needs = POSITIVE | ON_REQUEST, .trials = FIELD(positives)},
    {"fnr", FIELD(fnr), .needs = POSITIVE | ON_REQUEST, .trials = FIELD(positives)},
    {"linear_kappa", FIELD(linear_kappa), .needs = ORDER},
    {"quadratic_kappa", FIELD(quadratic_kappa), .needs = ORDER},
    {0},
};

static struct measure set_measures[] = {
    {"n", FIELD(n), COUNT},
    {"classes", FIELD(reported), COUNT},
    {"subset_accuracy", FIELD(accuracy), .trials = FIELD(n)},
    {"hamming_loss", FIELD(hamming_loss)},
    {"micro_precision", FIELD(micro[PRECISION])},
    {"micro_recall", FIELD(micro[RECALL])},
    {"micro_f1", FIELD(micro[F_SCORE])},
    {"macro_precision", FIELD(macro[PRECISION])},
    {"macro_recall", FIELD(macro[RECALL])},
    {"macro_f1", FIELD(macro[F_SCORE])},
    {"samples_f1", FIELD(samples_f)},
    {"weighted_precision", FIELD(weighted[PRECISION]), .needs = ON_REQUEST},
    {"weighted_f1", FIELD(weighted[F_SCORE]), .needs = ON_REQUEST},
    {0},
};

/* A new string: the name with beta in place of its final 1. */
static char *with_beta(const char *name)
{
    struct buffer renamed = {0};
    buffer_add(&renamed, name, strlen(name) - 1);
    format_exact(&renamed, config.beta);
    return buffer_text(&renamed);
}

/* Words such as low, medium and high do not sort in their order. */
static void check_order(const struct evaluation *evaluation)
{
    bool numbers = true;
    for (size_t i = 0; i < evaluation->classes.count; i++)
        numbers &= !isnan(labels_value(evaluation->classes.labels, evaluation->classes.ids[i]));
    if (!numbers && !config.labels && evaluation->classes.count > 2)
        warning(
            "a weighted kappa takes the classes in this order, unless --labels gives another: %s",
            labels_list(evaluation->classes.labels, evaluation->classes.ids,
                        evaluation->classes.count));
}

static unsigned finish(struct evaluation *evaluation)
{
    if (multi_label) {
        label_sets_finish(evaluation);
        return 0;
    }
    counts_finish(evaluation, COUNTS_SCORED);
    if (evaluation->wanted & POSITIVE)
        classes_demand_positive(&evaluation->classes,
                                "a measure such as precision (but not macro_precision)");
    if (evaluation->wanted & ORDER)
        check_order(evaluation);
    return evaluation->classes.positive == NOT_FOUND ? 0 : POSITIVE;
}

/* A model that finds a rare class may give up accuracy on purpose. Its balanced accuracy shows
 * that: it has gone at least MIN_SKILL of the way from chance to 1. */
#define MIN_SKILL 0.1

static bool is_useless(const struct confusion *confusion)
{
    double chance = 1 / confusion->true_classes;
    return confusion->accuracy <= confusion->baseline && confusion->accuracy < 1 &&
           confusion->balanced_accuracy < chance + MIN_SKILL * (1 - chance);
}

/* If the table would have more rows than this, each group lists only the classes that it has. */
#define MAX_ROWS 1e7

static bool is_brief(const struct evaluation *evaluation)
{
    return evaluation->group_count > 1 &&
           (double)evaluation->group_count * (double)evaluation->classes.reported > MAX_ROWS;
}

/* Whether a figure in the report would change with the value of 0/0. */
static bool divides_by_zero(const struct result *result)
{
    const struct confusion *confusion = result->analysis;
    struct confusion_rules rules = confusion->rules;
    rules.zero_division = 1;
    struct confusion *other = confusion_from(confusion->cells, confusion->weights, rules);
    bool divides = scorecard_differs(result->card, other);
    free(other);
    if (summary)
        return divides;
    for (size_t i = 0; i < rules.reported; i++)
        divides |= confusion->margins[i].actual == 0 || confusion->margins[i].predicted == 0;
    return divides || (rules.reported < rules.all_reported && !is_brief(result->evaluation));
}

static void warn_of_zero_division(const struct result *result)
{
    const struct confusion *confusion = result->analysis;
    const struct margin *margin = confusion->margins, *end = margin + confusion->rules.reported;
    char cause[MESSAGE_SIZE / 2];
    while (margin < end && margin->actual > 0 && margin->predicted > 0)
        margin++;
    if (margin < end)
        snprintf(cause, sizeof cause, "\"%.80s\" is never %s",
                 classes_name(&result->evaluation->classes,
                              confusion->rules.places[margin - confusion->margins]),
                 margin->predicted > 0 ? "true" : "predicted");
    else
        snprintf(cause, sizeof cause, "a class is never predicted or never true%s",
                 multi_label ? ", or a row has no labels" : "");
    groups_warn(
        result,
        "%s, so a figure is 0/0; it counts as 0, unless --zero-division gives another value",
        cause);
}

static void warn(const struct result *result)
{
    if (!multi_label && result->first)
        sets_warn_of_example(result->evaluation->classes.labels, "give --multi-label");
    const struct confusion *confusion = result->analysis;
    if (zero_division == UNSET && divides_by_zero(result))
        warn_of_zero_division(result);
    if (!multi_label && is_useless(confusion))
        groups_warn(result,
                    "the accuracy, %g, is no better than always predicting the commonest "
                    "class, which gives %g",
                    confusion->accuracy, confusion->baseline);
}

/* McNemar's test. The two models' cells are paired. */
static bool infer(const struct measure *measure, const struct result *result,
                  const struct result *other, struct interval *interval)
{
    bool of_reported = measure->field == FIELD(weighted[RECALL]);
    if (!other || (measure->field != FIELD(accuracy) && !of_reported))
        return false;
    const struct confusion *ours = result->analysis, *theirs = other->analysis;
    double right[2][2] = {{0}};
    for (size_t i = 0; i < ours->cells->count; i++) {
        struct cell a = ours->cells->at[i], b = theirs->cells->at[i];
        if (!of_reported || a.truth < ours->rules.reported)
            right[a.truth == a.prediction][b.truth == b.prediction] += ours->weights[i];
    }
    interval->p = interval_mcnemar(right[1][0], right[0][1]);
    return false;
}

static void write_figures(const double figures[PRF], double support, struct writer *out)
{
    for (size_t i = 0; i < PRF; i++)
        writer_number(out, figures[i]);
    writer_count(out, support);
    writer_end_row(out);
}

static void write_classes(const struct result *result, struct writer *out)
{
    const struct confusion *confusion = result->analysis;
    bool brief = is_brief(result->evaluation);
    if (brief && result->first)
        note("there are so many groups and classes that each group lists only those that it has");
    for (size_t i = 0; i < (brief ? confusion->rules.reported : confusion->rules.all_reported);
         i++) {
        size_t class = brief ? confusion->rules.places[i] : i;
        struct margin margin = confusion->margins[counts_own(result->state, class)];
        double figures[PRF];
        for (enum prf which = PRECISION; which < PRF; which++)
            figures[which] = confusion_figure(confusion, margin, which);
        groups_start_row(result, out);
        writer_label(out, classes_name(&result->evaluation->classes, class));
        write_figures(figures, margin.actual, out);
    }
    const double accuracy[PRF] = {confusion->accuracy, confusion->accuracy, confusion->accuracy};
    const double *means[] = {confusion->macro, confusion->weighted,
                             multi_label ? confusion->micro : accuracy};
    const char *names[] = {"[macro]", "[weighted]", multi_label ? "[micro]" : "[accuracy]"};
    for (size_t i = 0; i < COUNT(means); i++) {
        groups_start_row(result, out);
        writer_word(out, names[i]);
        write_figures(means[i], means[i] == accuracy ? confusion->n : confusion->support, out);
    }
}

static void take_sets(struct evaluator *evaluator)
{
    config.set_separator = sets_separator(multi_label);
    options_exclude(true, "--multi-label",
                    config.matrix || config.score || config.positive || !isnan(config.threshold),
                    "--matrix, --score, --positive or --threshold");
    evaluator->measures = set_measures;
    evaluator->takes_matrix = false;
    evaluator->bind = counts_bind_labels;
}

int main(int argc, char **argv)
{
    struct operands files = parse_options(argc, argv);
    options_exclude(config.missing_as_wrong, "--missing-as-wrong", config.skip_missing,
                    "--skip-missing");
    struct evaluator evaluator = counts_evaluator();
    evaluator.measures = measures;
    evaluator.finish = finish;
    evaluator.warn = warn;
    evaluator.infer = infer;
    if (zero_division != UNSET)
        config.zero_division = (double[]){0, 1, NAN}[zero_division];
    if (multi_label)
        take_sets(&evaluator);
    for (struct measure *measure = multi_label ? set_measures : measures; measure->name; measure++)
        if (strstr(measure->name, "f1"))
            measure->name = with_beta(measure->name);
    summary |= eval_wants_summary(&config);
    if (!summary) {
        struct buffer header = {0};
        buffer_add_text(&header, with_beta("class\tprecision\trecall\tf1"));
        buffer_add_text(&header, "\tsupport");
        evaluator.header = buffer_text(&header);
        evaluator.write_rows = write_classes;
    }
    return evaluate(&evaluator, &config, files);
}
