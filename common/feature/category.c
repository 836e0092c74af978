/* A category: an indicator for each label. Many of them are sparse inputs. */
#include "base/memory.h"
#include "feature/feature.h"

#include <stdlib.h>

enum { MIN_LOOKUPS = 4 }; /* labels */

static void category_fit(struct feature *feature, const struct feature_source *source)
{
    struct labels *labels = source->column->labels;
    struct vocabulary *vocabulary = &feature->vocabulary;
    uint32_t *counts = subset_count_labels(source->rows, source->column);
    *vocabulary = vocabulary_of(labels, counts, labels_count(labels), 1);
    feature->width = vocabulary->count;
    feature->place = source->config->lookups && feature->width >= MIN_LOOKUPS ? LOOKUPS : DENSE;
    if (feature->width >= MIN_SPARSE_LABELS) {
        feature->place = SPARSE;
        vocabulary->scales = allocate(vocabulary->count, sizeof(float));
        for (size_t i = 0; i < vocabulary->count; i++)
            vocabulary->scales[i] =
                source->config->label_scale > 0 ? source->config->label_scale : 1;
    }
    free(counts);
}

/* An unseen label counts as a rare one where a model has those, and else as none. */
static void category_encode(const struct feature *feature, struct encoding *encoding)
{
    const struct vocabulary *vocabulary = &feature->vocabulary;
    size_t label = MIN(vocabulary_place(vocabulary, encoding->value), vocabulary->count);
    bool known = !isnan(encoding->value) && label < feature->width;
    uint32_t input = (uint32_t)(feature->first + label);
    if (feature->place == DENSE) {
        for (size_t i = 0; i < feature->width; i++)
            *encoding->dense++ = known && i == label ? 1 : 0;
    } else if (known) {
        float value = feature->place == LOOKUPS ? 1 : vocabulary->scales[label];
        *sparse_row_room(encoding->sparse, 1) = (struct sparse_entry){input, value};
        encoding->sparse->count++;
    }
}

static void category_read(struct feature *feature, struct column *column, struct lexer *lexer)
{
    struct vocabulary *vocabulary = &feature->vocabulary;
    (feature->place == SPARSE ? vocabulary_read_sparse : vocabulary_read)(vocabulary, column,
                                                                          lexer);
    feature->width = vocabulary->count + (vocabulary->rare > 0);
}

static void category_write(const struct feature *feature, struct buffer *out)
{
    (feature->place == SPARSE ? vocabulary_write_sparse : vocabulary_write)(&feature->vocabulary,
                                                                            out);
}

const struct feature_ops category_feature = {
    .keyword = "categories",
    .type = TYPE_CATEGORY,
    .places = 1 << DENSE | 1 << LOOKUPS | 1 << SPARSE,
    .fit = category_fit,
    .encode = category_encode,
    .read = category_read,
    .write = category_write,
};
