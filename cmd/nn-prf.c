/* nn-prf: precision, recall, F and accuracy. */
#include "base/memory.h"
#include "eval/counts.h"
#include "eval/settings.h"
#include "eval/side.h"
#include "text/writer.h"

#include <stdlib.h>

enum { POSITIVE = 1 };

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
    const struct command command = {
        .name = "nn-prf",
        .operands = "[FILE]...",
        .purpose = "Print precision, recall, F and accuracy, from truth and prediction or a "
                   "confusion matrix.",
        .example = "nn-train --cv 5 data.csv | nn-prf --ci -g accuracy",
        .groups = {{"Options", options},
                   eval_summary_options(&eval_settings),
                   eval_interval_options(&eval_settings),
                   eval_count_options(&eval_settings),
                   eval_score_options(&eval_settings),
                   eval_row_options(&eval_settings),
                   table_options(&eval_settings.input),
                   writer_options(&eval_settings.output)},
    };
    return options_parse(&command, argc, argv);
}

/* Not constant: --beta renames every "f1". */
static struct measure measures[] = {
    {"n", {tally_n}, COUNT},
    {"classes", {tally_classes}, COUNT},
    {"accuracy", {tally_accuracy}, PROPORTION, 0, {tally_n}},
    {"baseline", {tally_baseline}, PROPORTION, 0, {tally_n}},
    {"balanced_accuracy", {tally_balanced_accuracy}},
    {"kappa", {tally_kappa}},
    {"mcc", {tally_mcc}},
    {"macro_precision", {tally_macro_precision}},
    {"macro_recall", {tally_macro_recall}},
    {"macro_f1", {tally_macro_f}},
    {"weighted_precision", {tally_weighted_precision}},
    {"weighted_recall", {tally_weighted_recall}, PROPORTION, 0, {tally_n}},
    {"weighted_f1", {tally_weighted_f}},
    {"positive", {NULL}, POSITIVE_CLASS, POSITIVE},
    {"tp", {tally_tp}, COUNT, POSITIVE},
    {"fp", {tally_fp}, COUNT, POSITIVE},
    {"fn", {tally_fn}, COUNT, POSITIVE},
    {"tn", {tally_tn}, COUNT, POSITIVE},
    {"precision", {tally_precision}, PROPORTION, POSITIVE, {tally_called_positive}},
    {"recall", {tally_recall}, PROPORTION, POSITIVE, {tally_positives}},
    {"specificity", {tally_specificity}, PROPORTION, POSITIVE, {tally_negatives}},
    {"npv", {tally_npv}, PROPORTION, POSITIVE, {tally_called_negative}},
    {"fpr", {tally_fpr}, PROPORTION, POSITIVE, {tally_negatives}},
    {"f1", {tally_f}, FIGURE, POSITIVE},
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

static unsigned settle(struct side *side)
{
    counts_settle(side, COUNTS_JUDGED);
    if (side->wanted & POSITIVE)
        side_demand_positive(side, "a measure in --get");
    return side->positive == NOT_FOUND ? 0 : POSITIVE;
}

static void *analyse(const struct side *side, const void *state, const double *weights)
{
    struct tally *tally = counts_analyse(side, state, weights);
    tally->rules.beta = beta;
    if (zero_division != UNSET)
        tally->rules.zero_division = (double[]){0, 1, NAN}[zero_division];
    return tally;
}

static void advise(const struct subject *subject)
{
    struct tally *tally = subject->analysis;
    if (tally->divided_by_zero && zero_division == UNSET)
        subject_warn(subject, "a class is never predicted or never true, so a figure is 0/0, "
                              "taken as 0; --zero-division chooses");
    if (tally_accuracy(tally) <= tally_baseline(tally) && tally_accuracy(tally) < 1)
        subject_warn(subject,
                     "the accuracy, %g, is no better than always naming the commonest "
                     "class, %g",
                     tally_accuracy(tally), tally_baseline(tally));
}

/* McNemar's test. The two sides' cells are paired. */
static bool infer(const struct measure *measure, const struct subject *subject,
                  const struct subject *other, struct interval *interval)
{
    if (!other || (measure->formula.tally != tally_accuracy &&
                   measure->formula.tally != tally_weighted_recall))
        return false;
    const struct cells *ours = subject->state, *theirs = other->state;
    double right[2][2] = {{0}};
    for (size_t i = 0; i < ours->count; i++)
        right[ours->at[i].truth == ours->at[i].prediction]
             [theirs->at[i].truth == theirs->at[i].prediction] += ours->weights[i];
    interval->p = interval_mcnemar(right[1][0], right[0][1]);
    return false;
}

static void write_names(const struct side *side, struct writer *out)
{
    (void)side;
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

static void write_rows(const struct subject *subject, struct writer *out)
{
    static const struct {
        const char *name;
        double (*precision)(struct tally *), (*recall)(struct tally *), (*f)(struct tally *);
    } means[] = {
        {"[macro]", tally_macro_precision, tally_macro_recall, tally_macro_f},
        {"[weighted]", tally_weighted_precision, tally_weighted_recall, tally_weighted_f},
        {"[accuracy]", tally_accuracy, tally_accuracy, tally_accuracy},
    };
    struct tally *tally = subject->analysis;
    for (size_t i = 0; i < subject->side->class_count; i++) {
        subject_start_row(subject, out);
        writer_label(out, side_class(subject->side, i));
        write_figures(out, tally_class_precision(tally, i), tally_class_recall(tally, i),
                      tally_class_f(tally, i), tally->classes[i].actual);
    }
    for (size_t i = 0; i < COUNT(means); i++) {
        subject_start_row(subject, out);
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
    .settle = settle,
    .analyse = analyse,
    .discard = free,
    .apply = counts_apply,
    .advise = advise,
    .units = counts_units,
    .infer = infer,
};

int main(int argc, char **argv)
{
    struct operands files = parse_options(argc, argv);
    for (struct measure *measure = measures; measure->name; measure++)
        if (strstr(measure->name, "f1"))
            measure->name = with_beta(measure->name);
    if (!summary && !eval_wants_summary()) {
        evaluator.write_names = write_names;
        evaluator.write_rows = write_rows;
    }
    evaluate(&evaluator, files);
}
