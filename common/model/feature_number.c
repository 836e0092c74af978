/* A number: its scaled value, and ramps between its quantiles. */
#include "model/feature.h"

static bool number_fit(struct feature *feature, const struct feature_source *source)
{
    const struct feature_config *config = source->config;
    feature->scaler = scaler_fit(source->stats, config->scale, config->bins);
    feature->flagged &= config->scale == SCALE_ROBUST;
    feature->width = feature->scaler.bins;
    return true;
}

static void number_encode(const struct feature *feature, const struct encoding *encoding)
{
    const struct scaler *scaler = &feature->scaler;
    encoding->kernels->ramps(encoding->scaled, scaler->edges, scaler->slopes, scaler->bins,
                             encoding->dense);
}

static void number_read(struct feature *feature, struct column *column, struct lexer *lexer)
{
    (void)column;
    feature->scaler = scaler_read(lexer, true);
    feature->width = feature->scaler.bins;
}

static void number_write(const struct feature *feature, struct buffer *out)
{
    scaler_write(&feature->scaler, true, out);
}

const struct feature_kind number_feature = {
    .keyword = "number",
    .scaled = true,
    .reads = VALUE_NUMBER,
    .fit = number_fit,
    .encode = number_encode,
    .read = number_read,
    .write = number_write,
};
