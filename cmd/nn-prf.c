/* nn-prf: precision, recall, F and accuracy. */
#include "base/memory.h"
#include "eval/counts.h"
#include "eval/evaluate.h"
#include "eval/predictions.h"
#include "eval/result.h"

#include <stdlib.h>

enum { POSITIVE = 1 };

static struct eval_config config;
static bool summary;
static double beta = 1;
static int zero_division = UNSET;

static const struct option options[] = {
    {"summary", 0, NULL, "print the measures of the whole, not the classes", .flag = &summary},
    {"beta", 0, "B", "F weighs recall B times as much as precision", .real = &beta, .max = 1e6},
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
        .purpose = "Print precision, recall, F and accuracy, from truth and prediction or a "
                   "confusion matrix.",
        .example = "nn-train --cv 5 data.csv | nn-prf --ci -g accuracy",
        .groups = {{"Options", options},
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
    {"accuracy", {tally_accuracy}, .kind = PROPORTION, .trials = {tally_n}},
    {"baseline", {tally_baseline}, .kind = PROPORTION, .trials = {tally_n}},
    {"balanced_accuracy", {tally_balanced_accuracy}},
    {"kappa", {tally_kappa}},
    {"mcc", {tally_mcc}},
    {"macro_precision", {tally_macro_precision}},
    {"macro_recall", {tally_macro_recall}},
    {"macro_f1", {tally_macro_f}},
    {"weighted_precision", {tally_weighted_precision}},
    {"weighted_recall", {tally_weighted_recall}, .kind = PROPORTION, .trials = {tally_n}},
    {"weighted_f1", {tally_weighted_f}},
    {"positive", {NULL}, .kind = POSITIVE_CLASS, .needs = POSITIVE},
    {"tp", {tally_tp}, .kind = COUNT, .needs = POSITIVE},
    {"fp", {tally_fp}, .kind = COUNT, .needs = POSITIVE},
    {"fn", {tally_fn}, .kind = COUNT, .needs = POSITIVE},
    {"tn", {tally_tn}, .kind = COUNT, .needs = POSITIVE},
    {"precision",
     {tally_precision},
     .kind = PROPORTION,
     .needs = POSITIVE,
     .trials = {tally_called_positive}},
    {"recall", {tally_recall}, .kind = PROPORTION, .needs = POSITIVE, .trials = {tally_positives}},
    {"specificity",
     {tally_specificity},
     .kind = PROPORTION,
     .needs = POSITIVE,
     .trials = {tally_negatives}},
    {"npv", {tally_npv}, .kind = PROPORTION, .needs = POSITIVE, .trials = {tally_called_negative}},
    {"fpr", {tally_fpr}, .kind = PROPORTION, .needs = POSITIVE, .trials = {tally_negatives}},
    {"f1", {tally_f}, .needs = POSITIVE},
    {0},
};

/* A new string: the name with beta in place of its final 1. */
static char *with_beta(const char *name)
{
    struct buffer renamed = {0};
    buffer_add(&renamed, name, strlen(name) - 1);
    format_exact(&renamed, beta);
    return buffer_text(&renamed);
}

static unsigned finish(struct predictions *predictions)
{
    counts_finish(predictions, COUNTS_SCORED);
    if (predictions->wanted & POSITIVE)
        predictions_demand_positive(predictions, "a measure in --get");
    return predictions->positive == NOT_FOUND ? 0 : POSITIVE;
}

static void *analyse(const struct predictions *predictions, const void *state,
                     const double *weights)
{
    struct tally *tally = counts_analyse(predictions, state, weights);
    tally->rules.beta = beta;
    if (zero_division != UNSET)
        tally->rules.zero_division = (double[]){0, 1, NAN}[zero_division];
    return tally;
}

static void warn(const struct result *result)
{
    struct tally *tally = result->analysis;
    if (tally->divided_by_zero && zero_division == UNSET)
        result_warn(result, "a class is never predicted or never true, so a figure is 0/0, "
                            "taken as 0; --zero-division chooses");
    if (tally_accuracy(tally) <= tally_baseline(tally) && tally_accuracy(tally) < 1)
        result_warn(result,
                    "the accuracy, %g, is no better than always naming the commonest "
                    "class, %g",
                    tally_accuracy(tally), tally_baseline(tally));
}

/* McNemar's test. The two models' cells are paired. */
static bool infer(const struct measure *measure, const struct result *result,
                  const struct result *other, struct interval *interval)
{
    if (!other || (measure->formula.tally != tally_accuracy &&
                   measure->formula.tally != tally_weighted_recall))
        return false;
    const struct cells *ours = result->state, *theirs = other->state;
    double right[2][2] = {{0}};
    for (size_t i = 0; i < ours->count; i++)
        right[ours->at[i].truth == ours->at[i].prediction]
             [theirs->at[i].truth == theirs->at[i].prediction] += ours->weights[i];
    interval->p = interval_mcnemar(right[1][0], right[0][1]);
    return false;
}

static void write_names(const struct predictions *predictions, struct writer *out)
{
    (void)predictions;
    writer_word(out, "class\tprecision\trecall");
    writer_word(out, with_beta("f1"));
    writer_word(out, "support");
}

static void write_figures(struct writer *out, double precision, double recall, double f,
                          double support)
{
    writer_number(out, precision);
    writer_number(out, recall);
    writer_number(out, f);
    writer_count(out, support);
    writer_end_row(out);
}

static void write_rows(const struct result *result, struct writer *out)
{
    static const struct {
        const char *name;
        double (*precision)(struct tally *), (*recall)(struct tally *), (*f)(struct tally *);
    } means[] = {
        {"[macro]", tally_macro_precision, tally_macro_recall, tally_macro_f},
        {"[weighted]", tally_weighted_precision, tally_weighted_recall, tally_weighted_f},
        {"[accuracy]", tally_accuracy, tally_accuracy, tally_accuracy},
    };
    struct tally *tally = result->analysis;
    for (size_t i = 0; i < result->predictions->class_count; i++) {
        result_start_row(result, out);
        writer_label(out, predictions_class(result->predictions, i));
        write_figures(out, tally_class_precision(tally, i), tally_class_recall(tally, i),
                      tally_class_f(tally, i), tally->classes[i].actual);
    }
    for (size_t i = 0; i < COUNT(means); i++) {
        result_start_row(result, out);
        writer_word(out, means[i].name);
        write_figures(out, means[i].precision(tally), means[i].recall(tally), means[i].f(tally),
                      tally->n);
    }
}

static struct evaluator evaluator = {
    .measures = measures,
    .takes_matrix = true,
    .state_size = sizeof(struct cells),
    .bind = counts_bind,
    .add = counts_add,
    .merge = counts_merge,
    .trim = counts_trim,
    .finish = finish,
    .analyse = analyse,
    .discard = free,
    .apply = counts_apply,
    .warn = warn,
    .population = counts_population,
    .infer = infer,
};

int main(int argc, char **argv)
{
    struct operands files = parse_options(argc, argv);
    for (struct measure *measure = measures; measure->name; measure++)
        if (strstr(measure->name, "f1"))
            measure->name = with_beta(measure->name);
    if (!summary && !eval_wants_summary(&config)) {
        evaluator.write_names = write_names;
        evaluator.write_rows = write_rows;
    }
    evaluate(&evaluator, &config, files);
}
