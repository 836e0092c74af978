/* nn-prf: precision, recall, F and accuracy. */
#include "base/memory.h"
#include "eval/counts.h"

#include <ctype.h>

enum { POSITIVE = 1, ORDER = 2 };

static struct eval_config config;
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
    config = eval_default_config();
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

/* Not constant: --beta renames every "f1". */
static struct measure measures[] = {
    {"n", {tally_n}, COUNT},
    {"classes", {tally_classes}, COUNT},
    {"accuracy", {tally_accuracy}, .trials = {tally_n}},
    {"baseline", {tally_baseline}, .trials = {tally_n}},
    {"balanced_accuracy", {tally_balanced_accuracy}},
    {"kappa", {agreement_kappa}},
    {"mcc", {agreement_mcc}},
    {"macro_precision", {tally_macro_precision}},
    {"macro_recall", {tally_macro_recall}},
    {"macro_f1", {tally_macro_f}},
    {"weighted_precision", {tally_weighted_precision}},
    {"weighted_recall", {tally_weighted_recall}, .trials = {tally_support}},
    {"weighted_f1", {tally_weighted_f}},
    {"positive", {NULL}, .kind = POSITIVE_CLASS, .needs = POSITIVE},
    {"tp", {binary_tp}, .kind = COUNT, .needs = POSITIVE},
    {"fp", {binary_fp}, .kind = COUNT, .needs = POSITIVE},
    {"fn", {binary_fn}, .kind = COUNT, .needs = POSITIVE},
    {"tn", {binary_tn}, .kind = COUNT, .needs = POSITIVE},
    {"precision", {binary_precision}, .needs = POSITIVE, .trials = {binary_called_positive}},
    {"recall", {binary_recall}, .needs = POSITIVE, .trials = {binary_positives}},
    {"specificity", {binary_specificity}, .needs = POSITIVE, .trials = {binary_negatives}},
    {"npv", {binary_npv}, .needs = POSITIVE, .trials = {binary_called_negative}},
    {"fpr", {binary_fpr}, .needs = POSITIVE, .trials = {binary_negatives}},
    {"f1", {binary_f}, .needs = POSITIVE},
    {"sensitivity", {binary_recall}, .needs = POSITIVE | ON_REQUEST, .trials = {binary_positives}},
    {"tpr", {binary_recall}, .needs = POSITIVE | ON_REQUEST, .trials = {binary_positives}},
    {"fnr", {binary_fnr}, .needs = POSITIVE | ON_REQUEST, .trials = {binary_positives}},
    {"linear_kappa", {agreement_linear_kappa}, .needs = ORDER},
    {"quadratic_kappa", {agreement_quadratic_kappa}, .needs = ORDER},
    {0},
};

static struct measure set_measures[] = {
    {"n", {tally_n}, COUNT},
    {"classes", {tally_classes}, COUNT},
    {"subset_accuracy", {tally_accuracy}, .trials = {tally_n}},
    {"hamming_loss", {tally_hamming_loss}},
    {"micro_precision", {tally_micro_precision}},
    {"micro_recall", {tally_micro_recall}},
    {"micro_f1", {tally_micro_f}},
    {"macro_precision", {tally_macro_precision}},
    {"macro_recall", {tally_macro_recall}},
    {"macro_f1", {tally_macro_f}},
    {"samples_f1", {tally_samples_f}},
    {"weighted_precision", {tally_weighted_precision}, .needs = ON_REQUEST},
    {"weighted_f1", {tally_weighted_f}, .needs = ON_REQUEST},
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
        classes_demand_positive(&evaluation->classes, "a measure that was asked for");
    if (evaluation->wanted & ORDER)
        check_order(evaluation);
    return evaluation->classes.positive == NOT_FOUND ? 0 : POSITIVE;
}

/* A model that finds a rare class may give up accuracy on purpose. Its balanced accuracy shows
 * that: it has gone at least MIN_SKILL of the way from chance to 1. */
#define MIN_SKILL 0.1

static bool is_useless(struct tally *tally)
{
    double chance = 1 / partition_classes(tally);
    return tally_accuracy(tally) <= tally_baseline(tally) && tally_accuracy(tally) < 1 &&
           tally_balanced_accuracy(tally) < chance + MIN_SKILL * (1 - chance);
}

static void warn(const struct result *result)
{
    struct tally *tally = result->analysis;
    if (tally->divided_by_zero && zero_division == UNSET)
        result_warn(
            result,
            "a class is never predicted or never true%s, so a figure is 0/0; it counts as 0, "
            "unless --zero-division gives another value",
            multi_label ? ", or a row has no labels" : "");
    if (!multi_label && is_useless(tally))
        result_warn(result,
                    "the accuracy, %g, is no better than always predicting the commonest "
                    "class, which gives %g",
                    tally_accuracy(tally), tally_baseline(tally));
}

/* McNemar's test. The two models' cells are paired. */
static bool infer(const struct measure *measure, const struct result *result,
                  const struct result *other, struct interval *interval)
{
    bool of_reported = measure->formula.tally == tally_weighted_recall;
    if (!other || (measure->formula.tally != tally_accuracy && !of_reported))
        return false;
    const struct tally *ours = result->analysis, *theirs = other->analysis;
    double right[2][2] = {{0}};
    for (size_t i = 0; i < ours->cells->count; i++) {
        struct cell a = ours->cells->at[i], b = theirs->cells->at[i];
        if (!of_reported || a.truth < ours->rules.reported)
            right[a.truth == a.prediction][b.truth == b.prediction] += ours->weights[i];
    }
    interval->p = interval_mcnemar(right[1][0], right[0][1]);
    return false;
}

/* If the table would have more rows than this, each group lists only the classes that it has. */
#define MAX_ROWS 1e7

struct mean {
    const char *name;
    double (*figures[3])(struct tally *), (*support)(struct tally *);
};

static const struct mean macro = {
    "[macro]", {tally_macro_precision, tally_macro_recall, tally_macro_f}, tally_support};
static const struct mean weighted = {
    "[weighted]",
    {tally_weighted_precision, tally_weighted_recall, tally_weighted_f},
    tally_support};
static const struct mean micro = {
    "[micro]", {tally_micro_precision, tally_micro_recall, tally_micro_f}, tally_support};
static const struct mean accuracy = {
    "[accuracy]", {tally_accuracy, tally_accuracy, tally_accuracy}, tally_n};

static void write_class(const struct result *result, size_t class, struct writer *out)
{
    struct tally *tally = result->analysis;
    size_t own = counts_own(result->state, class);
    result_start_row(result, out);
    writer_label(out, classes_name(&result->evaluation->classes, class));
    writer_number(out, tally_class_precision(tally, own));
    writer_number(out, tally_class_recall(tally, own));
    writer_number(out, tally_class_f(tally, own));
    writer_count(out, tally->classes[own].actual);
    writer_end_row(out);
}

static void write_mean(const struct result *result, const struct mean *mean, struct writer *out)
{
    result_start_row(result, out);
    writer_word(out, mean->name);
    for (size_t i = 0; i < COUNT(mean->figures); i++)
        writer_number(out, mean->figures[i](result->analysis));
    writer_count(out, mean->support(result->analysis));
    writer_end_row(out);
}

static void write_classes(const struct result *result, struct writer *out)
{
    const struct evaluation *evaluation = result->evaluation;
    const struct tally_rules *rules = &((const struct tally *)result->analysis)->rules;
    bool brief = evaluation->groups > 1 &&
                 (double)evaluation->groups * (double)evaluation->classes.reported > MAX_ROWS;
    if (brief && result->first)
        note("there are so many groups and classes that each group lists only those that it has");
    for (size_t i = 0; i < (brief ? rules->reported : evaluation->classes.reported); i++)
        write_class(result, brief ? rules->places[i] : i, out);
    write_mean(result, &macro, out);
    write_mean(result, &weighted, out);
    write_mean(result, evaluation->config->set_separator ? &micro : &accuracy, out);
}

static void take_sets(struct evaluator *evaluator)
{
    if (strlen(multi_label) != 1 || isalnum((unsigned char)*multi_label) ||
        strchr(".\"\t\r\n", *multi_label))
        die_usage(
            "--multi-label takes one byte, such as | or ;, but not a letter, a digit, a period, "
            "a quote, a tab or a line end");
    options_exclude(true, "--multi-label",
                    config.matrix || config.score || config.positive || !isnan(config.threshold),
                    "--matrix, --score, --positive or --threshold");
    config.set_separator = *multi_label;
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
    if (!summary && !eval_wants_summary(&config)) {
        struct buffer header = {0};
        buffer_add_text(&header, with_beta("class\tprecision\trecall\tf1"));
        buffer_add_text(&header, "\tsupport");
        evaluator.header = buffer_text(&header);
        evaluator.write_rows = write_classes;
    }
    return evaluate(&evaluator, &config, files);
}
