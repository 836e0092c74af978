/* The pairs of a LIBSVM row: a sparse input for each index that most rows lack. */
#include "base/memory.h"
#include "feature/feature.h"

#include <stdlib.h>

/* Centring would fill the zeros in, so an index is only divided by the root mean square of its
 * other values. */
static void fit_scales(struct vocabulary *vocabulary, const struct feature_source *source,
                       const uint32_t *counts)
{
    double *squares = allocate(vocabulary->count, sizeof *squares);
    for (size_t i = 0; i < source->rows.count; i++) {
        double value = dataset_value(source->rows.dataset, source->rows.rows[i], source->column);
        for (struct bag bag = bags_get(source->column->bags, value); bag.at < bag.end; bag.at++)
            if (counts[bag.at->id])
                squares[vocabulary->places[bag.at->id] - 1] +=
                    (double)bag.at->value * bag.at->value;
    }
    vocabulary->scales = allocate(vocabulary->count, sizeof(float));
    for (size_t i = 0; i < vocabulary->count; i++) {
        double scale = sqrt(counts[vocabulary->ids[i]] / squares[i]);
        vocabulary->scales[i] = source->config->method == SCALE_NONE ? 1 : (float)MIN(scale, 1e30);
    }
    free(squares);
}

static void pairs_fit(struct feature *feature, const struct feature_source *source)
{
    uint32_t *counts = feature_count_bags(source);
    for (size_t id = 0; id < source->column->bags->ids; id++)
        counts[id] = feature_index_is_common(counts[id], source) ? 0 : counts[id];
    feature->vocabulary = vocabulary_of(NULL, counts, source->column->bags->ids, 1);
    feature->place = SPARSE;
    feature->width = feature->vocabulary.count;
    fit_scales(&feature->vocabulary, source, counts);
    free(counts);
}

static void pairs_encode(const struct feature *feature, struct encoding *encoding)
{
    feature_encode_bag(feature, encoding);
}

const struct feature_ops pairs_feature = {
    .keyword = "pairs",
    .type = TYPE_PAIRS,
    .places = 1 << SPARSE,
    .fit = pairs_fit,
    .encode = pairs_encode,
    .read = feature_read_sparse,
    .write = feature_write_sparse,
};
