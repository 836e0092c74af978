/* nn-regress: the errors of predicted quantities. */
#include "eval/settings.h"
#include "eval/side.h"
#include "metrics/residuals.h"
#include "text/writer.h"

#include <stdlib.h>

enum { RANKS = 1 };

static bool all;

static const struct option options[] = {
    {"all", 0, NULL, "add median_ae and spearman, which hold the rows in memory", .flag = &all},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    const struct command command = {
        .name = "nn-regress",
        .operands = "[FILE]...",
        .purpose = "Print MSE, RMSE, MAE, R2 and their relatives, from truth and prediction.",
        .example = "nn-train --cv 5 -t price houses.csv | nn-regress -g rmse,r2",
        .groups = {{"Options", options},
                   eval_summary_options(&eval_settings),
                   eval_interval_options(&eval_settings),
                   eval_row_options(&eval_settings),
                   table_options(&eval_settings.input),
                   writer_options(&eval_settings.output)},
    };
    return options_parse(&command, argc, argv);
}

static const struct measure measures[] = {
    {"n", {.fit = fit_n}, COUNT},
    {"mse", {.fit = fit_mse}},
    {"rmse", {.fit = fit_rmse}},
    {"mae", {.fit = fit_mae}},
    {"r2", {.fit = fit_r2}},
    {"explained_variance", {.fit = fit_explained_variance}},
    {"bias", {.fit = fit_bias}},
    {"max_error", {.fit = fit_max_error}, EXTREME},
    {"mape", {.fit = fit_mape}},
    {"pearson", {.fit = fit_pearson}},
    {"baseline_rmse", {.fit = fit_baseline_rmse}},
    {"median_ae", {.fit = fit_median_ae}, FIGURE, RANKS},
    {"spearman", {.fit = fit_spearman}, FIGURE, RANKS},
    {0},
};

static void bind(struct side *side)
{
    struct table *table = &side->table;
    for (size_t i = 0; i < table->plan.layout.names.count && table->layouts == 1; i++) {
        if (!strncmp(table_name(table, i), "p:", 2)) {
            warning("%s: the p: columns show that these are a classifier's predictions; use "
                    "nn-prf, or train with --task regress",
                    table->input.name);
            break;
        }
    }
    table_use(table, side_prediction_column(side), VALUE_NUMBER, NULL);
}

static void add(struct side *side, void *state, const struct outcome *outcome)
{
    residuals_add(state, outcome->truth, *outcome->prediction, outcome->weight,
                  all || side->wanted || side->resampled);
}

static unsigned settle(struct side *side)
{
    if (!all && !side->wanted)
        return 0;
    for (size_t group = 0; group < side->groups; group++)
        if (side->states[group])
            residuals_rank(side->states[group]);
    return RANKS;
}

static void *analyse(const struct side *side, const void *state, const double *weights)
{
    const struct residuals *residuals = state;
    (void)side;
    return fit_from(residuals, weights ? weights : residuals->weights);
}

static double apply(union formula formula, void *analysis)
{
    return formula.fit(analysis);
}

static void advise(const struct subject *subject)
{
    const struct fit *fit = subject->analysis;
    if (!isfinite(fit_mse(fit) + fit_baseline_rmse(fit)))
        subject_warn(subject, "the values are too large to square, so some figures overflow");
    else if (isnan(fit_r2(fit)))
        subject_warn(subject, "the truth is constant, so r2 and the correlations are undefined");
    else if (fit_r2(fit) <= 0)
        subject_warn(subject, "r2 is %g: no better than always predicting the mean", fit_r2(fit));
}

static struct units units(const void *state)
{
    const struct residuals *residuals = state;
    return (struct units){residuals->count, residuals->weights};
}

static const struct evaluator evaluator = {
    .measures = measures,
    .truth = TRUTH_NUMBER,
    .state_size = sizeof(struct residuals),
    .bind = bind,
    .add = add,
    .settle = settle,
    .analyse = analyse,
    .discard = free,
    .apply = apply,
    .advise = advise,
    .units = units,
};

int main(int argc, char **argv)
{
    evaluate(&evaluator, parse_options(argc, argv));
}
