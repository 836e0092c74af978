/* nn-regress: the errors of predicted numbers. */
#include "base/memory.h"
#include "eval/evaluate.h"
#include "eval/roles.h"
#include "metrics/regression.h"
#include "table/columns.h"
#include "text/nines.h"

enum { RANKS = 1, RATIOS = 2, RMSLE = 4, DEVIANCE = 8, BOUNDS = 16, SQUARES = 32, MEDIAN = 64 };
enum { WAPE = 128, QUANTILES = 256 };

static struct eval_config config = {EVAL_DEFAULTS};
static bool all;

static const struct option options[] = {
    {"all", 0, NULL, "add median_ae and spearman, which need more memory", .flag = &all},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    const struct command command = {
        .name = "nn-regress",
        .operands = "[FILE]...",
        .purpose = "Print the errors of predicted numbers, such as RMSE, MAE and R2.",
        .example = "nn-regress -g rmse,r2 diabetes.pred",
        .main_options = {"get", "all", "ci", "versus", "by", "mean", "truth", "prediction",
                         "truth-file", "weight"},
        .groups = {{"Report", options},
                   eval_summary_options(&config),
                   eval_interval_options(&config),
                   eval_row_options(&config),
                   table_options(&config.input),
                   writer_options(&config.output)},
    };
    return options_parse(&command, argc, argv);
}

#define FIELD(name) offsetof(struct regression, name)

static const struct measure measures[] = {
    {"n", FIELD(n), COUNT},
    {"mse", FIELD(mse), .needs = SQUARES},
    {"rmse", FIELD(rmse), .needs = SQUARES},
    {"mae", FIELD(mae)},
    {"r2", FIELD(r2), .needs = SQUARES},
    {"explained_variance", FIELD(explained_variance)},
    {"bias", FIELD(bias)},
    {"max_error", FIELD(max_error), EXTREME},
    {"mape", FIELD(mape), .needs = RATIOS},
    {"pearson", FIELD(pearson)},
    {"baseline_rmse", FIELD(baseline_rmse)},
    {"median_ae", FIELD(median_ae), .needs = MEDIAN},
    {"spearman", FIELD(spearman), .needs = RANKS},
    {"rmsle", FIELD(rmsle), .needs = RMSLE},
    {"poisson_deviance", FIELD(poisson_deviance), .needs = DEVIANCE},
    {"wape", FIELD(wape), .needs = WAPE},
    {"pinball", FIELD(pinball), .needs = QUANTILES},
    {"coverage", FIELD(coverage), .needs = BOUNDS, .trials = FIELD(intervals)},
    {"width", FIELD(width), .needs = BOUNDS},
    {0},
};

static void bind_quantiles(struct evaluation *evaluation)
{
    struct table *table = &evaluation->table;
    evaluation->levels = resize(evaluation->levels, table_width(table), sizeof(double));
    evaluation->level_count = 0;
    for (size_t i = 0; i < table_layout(table)->names.count; i++) {
        double *level = &evaluation->levels[evaluation->level_count];
        if (strncmp(table_name(table, i), "q:", 2) != 0)
            continue;
        if (!field_number(field_of(table_name(table, i) + 2), true, level) ||
            !(*level >= 0 && *level <= 1))
            table_die(table, i, "a quantile's level must be from 0 to 1");
        table_use(table, i, VALUE_NUMBER, NULL);
        evaluation->level_count++;
    }
    if (!evaluation->level_count)
        table_die(table, NOT_FOUND,
                  "pinball needs columns such as q:0.9, as from nn-predict --quantile");
}

static void bind_bounds(struct evaluation *evaluation)
{
    struct table *table = &evaluation->table;
    size_t low = columns_named(table, "low"), high = columns_named(table, "high");
    bool found = low != NOT_FOUND && high != NOT_FOUND;
    if (evaluation->wanted & BOUNDS) {
        if (!found)
            table_die(table, NOT_FOUND,
                      "coverage and width need columns named low and high, as from nn-predict "
                      "--interval");
        table_use(table, low, VALUE_EXTENDED, NULL);
        table_use(table, high, VALUE_EXTENDED, NULL);
        evaluation->optional = config.skip_missing ? 0 : 2;
    } else if (found && !config.get && table_layout_number(table) == 1) {
        note("the columns low and high hold intervals; --get coverage,width evaluates them");
    }
}

static void bind(struct evaluation *evaluation)
{
    struct table *table = &evaluation->table;
    for (size_t i = 0; i < table_layout(table)->names.count && table_layout_number(table) == 1;
         i++) {
        if (!strncmp(table_name(table, i), "p:", 2)) {
            warning("%s: the p: columns show that these are a classifier's predictions; use "
                    "nn-prf, or train with --task regress",
                    table_file_name(table));
            break;
        }
    }
    table_use(table, roles_prediction(evaluation), VALUE_NUMBER, NULL);
    if (evaluation->wanted & QUANTILES)
        bind_quantiles(evaluation);
    bind_bounds(evaluation);
}

/* The mean loss of one row's quantiles. */
static double pinball(const struct evaluation *evaluation, double truth, const double *quantiles)
{
    double sum = 0;
    for (size_t i = 0; i < evaluation->level_count; i++)
        sum += (truth - quantiles[i]) * (evaluation->levels[i] - (truth < quantiles[i]));
    return sum / (double)evaluation->level_count;
}

static void add(struct evaluation *evaluation, void *state, const struct block *block)
{
    struct residuals *residuals = state;
    residuals->logs = evaluation->wanted & (RMSLE | DEVIANCE);
    residuals->extras = residuals->logs || evaluation->wanted & (BOUNDS | WAPE | QUANTILES);
    const double *columns[ROW_VALUES] = {block->truth, block->prediction, block->weight};
    for (size_t end = 0; end < 2 && evaluation->wanted & BOUNDS; end++)
        columns[ROW_LOW + end] = block->prediction + 1 + evaluation->level_count + end;
    for (size_t row = 0; row < block->rows && block->items; row++)
        block->items[row] = (uint32_t)(residuals->count + row);
    residuals_add(residuals, columns, block->rows, block->stride);
    for (size_t row = 0, at = 0; row < block->rows && evaluation->level_count;
         row++, at += block->stride)
        residuals->values[ROW_PINBALL][residuals->count - block->rows + row] =
            pinball(evaluation, block->truth[at], block->prediction + at + 1);
    if (!all && !(evaluation->wanted & (RANKS | MEDIAN)) && !evaluation->resampled)
        residuals_drop_rows(residuals);
}

static unsigned finish(struct evaluation *evaluation)
{
    unsigned offered = SQUARES | RATIOS | (all ? RANKS | MEDIAN : 0);
    for (size_t group = 0; group < evaluation->group_count; group++)
        for (int series = 0; series < SERIES; series++)
            if ((offered | evaluation->wanted) & (series == RESIDUAL ? MEDIAN : RANKS))
                residuals_rank(evaluation->states[group], series);
    return offered;
}

static void *analyse(const struct evaluation *evaluation, const void *state, const double *weights)
{
    const struct residuals *residuals = state;
    (void)evaluation;
    return regression_from(residuals, weights ? weights : residuals->values[ROW_WEIGHT]);
}

static void warn(const struct result *result)
{
    const struct regression *regression = result->analysis;
    unsigned wanted = result->evaluation->wanted;
    if (wanted & RATIOS && isnan(regression->mape))
        groups_warn(result, "mape is nan, because it divides by the truth, and a truth is 0");
    if (wanted & WAPE && isnan(regression->wape))
        groups_warn(result, "wape is nan, because every truth is 0");
    if (wanted & RMSLE && isnan(regression->rmsle))
        groups_warn(result, "rmsle is nan, because a truth or a prediction is -1 or less");
    if (wanted & DEVIANCE && isnan(regression->poisson_deviance))
        groups_warn(result,
                    "poisson_deviance is nan, because a truth is below 0 or a prediction is "
                    "not above 0");
    const double *low = regression->moments.low;
    if (low[TRUTH] <= -99 && low[PREDICTION] > low[TRUTH] / 2 && nines_is_run(low[TRUTH]) &&
        !config.input.missing)
        groups_warn(result,
                    "a truth is %.15g, far below all predictions; if that stands for no value, "
                    "give --missing NA,%.15g",
                    low[TRUTH], low[TRUTH]);
    double unbounded = regression->n - regression->intervals;
    if (wanted & BOUNDS && unbounded > 1e-9 * regression->n)
        groups_warn(result, "coverage and width leave out %g row%s without an interval", unbounded,
                    plural(unbounded));
    if (regression->moments.reversed > 0)
        groups_warn(result, "low is above high in %g row%s, so those cover nothing",
                    regression->moments.reversed, plural(regression->moments.reversed));
    if (!isfinite(regression->mse + regression->baseline_rmse))
        groups_warn(result, "the values are too large to square, so some figures overflow");
    else if (isnan(regression->r2))
        groups_warn(result, "the truth is constant, so r2 and the correlations are undefined");
    else if (regression->r2 <= 0 && wanted & SQUARES)
        groups_warn(
            result,
            "r2 is %g: the squared error is no smaller than that of always predicting the mean",
            regression->r2);
}

static struct population population(const void *state)
{
    const struct residuals *residuals = state;
    return (struct population){residuals->count, residuals->values[ROW_WEIGHT]};
}

static const struct evaluator evaluator = {
    .measures = measures,
    .truth = TRUTH_NUMBER,
    .state_size = sizeof(struct residuals),
    .bind = bind,
    .add = add,
    .finish = finish,
    .analyse = analyse,
    .warn = warn,
    .population = population,
};

int main(int argc, char **argv)
{
    return evaluate(&evaluator, &config, parse_options(argc, argv));
}
