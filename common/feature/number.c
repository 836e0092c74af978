/* A number: its scaled value, and knots at its quantiles. The number may also be the gap between
 * two dates, the difference or the ratio of two numbers, or the value of one LIBSVM index. */
#include "feature/feature.h"

#include "base/memory.h"
#include "store/emit.h"

static void count_inputs(struct feature *feature)
{
    size_t bins = feature->scaler.ramps.count;
    feature->width = bins + (bins && feature->place == LOOKUPS);
}

/* Under a rule, no input may ever fall as the number rises, not even by a rounding error. A squash
 * and the shares of two knots can; a plain scale and dense ramps cannot. */
static void number_fit(struct feature *feature, const struct feature_source *source)
{
    enum { MAX_RAMPS = 24 };
    const struct encoder_config *config = source->config;
    bool robust = config->method == SCALE_ROBUST;
    if (feature->rule && robust)
        feature->scaler = scaler_fit_unsquashed(source->stats, MIN(config->bins, MAX_RAMPS));
    else
        feature->scaler = scaler_fit(source->stats, config->method, config->bins,
                                     config->tight && !feature->rule);
    for (size_t i = 0; i < config->jump_count && !feature->ops->derive; i++)
        if (config->jumps[i].column == feature->column)
            scaler_add_jump(&feature->scaler, config->jumps[i]);
    feature->flagged &= robust;
    feature->place = feature->scaler.ramps.count && !feature->rule ? LOOKUPS : DENSE;
    count_inputs(feature);
}

/* The encoder itself finds knots. A number with a rule, and any in formats 1 and 2, has a dense
 * ramp for each bin instead. */
static void number_encode(const struct feature *feature, struct encoding *encoding)
{
    if (feature->place == LOOKUPS)
        return;
    encoding->kernels->ramps(&feature->scaler.ramps, encoding->scaled, encoding->dense);
    encoding->dense += feature->width;
}

static void number_read(struct feature *feature, struct column *column, struct lexer *lexer)
{
    (void)column;
    feature->scaler = scaler_read(lexer, true);
    if (feature->place == LOOKUPS && !feature->scaler.ramps.count)
        lexer_die(lexer, "a number above this line has lookups, but no bins");
    count_inputs(feature);
}

static void number_write(const struct feature *feature, struct buffer *out)
{
    scaler_write(&feature->scaler, true, out);
}

const struct feature_ops number_feature = {
    .keyword = "number",
    .type = TYPE_NUMBER,
    .scaled = true,
    .places = 1 << DENSE | 1 << LOOKUPS,
    .fit = number_fit,
    .encode = number_encode,
    .read = number_read,
    .write = number_write,
};

static double instant_of(const struct column *column, struct grid_row row)
{
    double value = grid_value(row, column->slot);
    return column->spelling.zones == ZONES_LOCAL ? date_instant(value) : value;
}

static void derive_gaps(const struct feature *feature, const struct column *columns,
                        const struct grid_row *rows, size_t count, double *values)
{
    for (size_t i = 0; i < count; i++)
        values[i] = instant_of(&columns[feature->column], rows[i]) -
                    instant_of(&columns[feature->partner], rows[i]);
}

const struct feature_ops gap_feature = {
    .keyword = "gap",
    .type = TYPE_DATE,
    .scaled = true,
    .places = 1 << DENSE | 1 << LOOKUPS,
    .has_partner = true,
    .derive = derive_gaps,
    .fit = number_fit,
    .encode = number_encode,
    .read = number_read,
    .write = number_write,
};

static void derive_differences(const struct feature *feature, const struct column *columns,
                               const struct grid_row *rows, size_t count, double *values)
{
    size_t slot = feature->slot, partner = columns[feature->partner].slot;
    for (size_t i = 0; i < count; i++)
        values[i] = feature_difference(grid_value(rows[i], slot), grid_value(rows[i], partner));
}

const struct feature_ops difference_feature = {
    .keyword = "difference",
    .type = TYPE_NUMBER,
    .scaled = true,
    .places = 1 << DENSE | 1 << LOOKUPS,
    .has_partner = true,
    .derive = derive_differences,
    .fit = number_fit,
    .encode = number_encode,
    .read = number_read,
    .write = number_write,
};

static void derive_ratios(const struct feature *feature, const struct column *columns,
                          const struct grid_row *rows, size_t count, double *values)
{
    size_t slot = feature->slot, partner = columns[feature->partner].slot;
    for (size_t i = 0; i < count; i++)
        values[i] = feature_ratio(grid_value(rows[i], slot), grid_value(rows[i], partner));
}

const struct feature_ops ratio_feature = {
    .keyword = "ratio",
    .type = TYPE_NUMBER,
    .scaled = true,
    .places = 1 << DENSE | 1 << LOOKUPS,
    .has_partner = true,
    .derive = derive_ratios,
    .fit = number_fit,
    .encode = number_encode,
    .read = number_read,
    .write = number_write,
};

static double index_value(const struct feature *feature, const struct column *columns,
                          struct grid_row row)
{
    double number = grid_value(row, feature->slot);
    if (isnan(number))
        return NAN;
    struct bag bag = bags_get(columns[feature->column].bags, number);
    for (ptrdiff_t span = bag.end - bag.at; span > 1; span -= span / 2)
        bag.at += bag.at[span / 2].id <= feature->index ? span / 2 : 0;
    return bag.at < bag.end && bag.at->id == feature->index ? bag.at->value : 0;
}

static void derive_indices(const struct feature *feature, const struct column *columns,
                           const struct grid_row *rows, size_t count, double *values)
{
    for (size_t i = 0; i < count; i++)
        values[i] = index_value(feature, columns, rows[i]);
}

static void index_read(struct feature *feature, struct column *column, struct lexer *lexer)
{
    feature->index = (uint32_t)lexer_count(lexer, LIBSVM_MAX_INDEX);
    number_read(feature, column, lexer);
}

static void index_write(const struct feature *feature, struct buffer *out)
{
    emit_count(out, feature->index);
    number_write(feature, out);
}

const struct feature_ops index_feature = {
    .keyword = "index",
    .type = TYPE_PAIRS,
    .scaled = true,
    .places = 1 << DENSE | 1 << LOOKUPS,
    .derive = derive_indices,
    .fit = number_fit,
    .encode = number_encode,
    .read = index_read,
    .write = index_write,
};
