/* A number: its scaled value, and ramps between its quantiles. */
#include "model/emit.h"
#include "model/feature.h"

static void number_fit(struct feature *feature, const struct feature_source *source)
{
    const struct scaler_config *config = source->config;
    feature->scaler = scaler_fit(source->stats, config);
    feature->flagged &= config->method == SCALE_ROBUST;
    feature->width = feature->scaler.ramps.count;
}

static void number_encode(const struct feature *feature, const struct encoding *encoding)
{
    encoding->kernels->ramps(&feature->scaler.ramps, encoding->scaled, encoding->dense);
}

static void number_read(struct feature *feature, struct column *column, struct lexer *lexer)
{
    (void)column;
    feature->scaler = scaler_read(lexer, true);
    feature->width = feature->scaler.ramps.count;
}

static void number_write(const struct feature *feature, struct buffer *out)
{
    scaler_write(&feature->scaler, true, out);
}

const struct feature_kind number_feature = {
    .keyword = "number",
    .scaled = true,
    .fit = number_fit,
    .encode = number_encode,
    .read = number_read,
    .write = number_write,
};
