/* A category: an indicator for each label. Many of them are sparse inputs. */
#include "base/memory.h"
#include "model/feature.h"

#include <stdlib.h>

static void category_fit(struct feature *feature, const struct feature_source *source)
{
    struct labels *labels = source->column->labels;
    struct vocabulary *vocabulary = &feature->vocabulary;
    uint32_t *counts = subset_count_labels(source->rows, source->column);
    *vocabulary = vocabulary_of(labels, counts, labels_count(labels), 1);
    feature->sparse = vocabulary->count > MAX_DENSE_LABELS;
    feature->width = feature->sparse ? 0 : vocabulary->count;
    vocabulary->scales = feature->sparse ? allocate(vocabulary->count, sizeof(float)) : NULL;
    for (size_t i = 0; i < vocabulary->count && feature->sparse; i++)
        vocabulary->scales[i] = 1;
    free(counts);
}

/* An unseen label counts as a rare one where a model has those, and else as none. */
static void category_encode(const struct feature *feature, const struct encoding *encoding)
{
    const struct vocabulary *vocabulary = &feature->vocabulary;
    size_t place = MIN(vocabulary_place(vocabulary, encoding->value), vocabulary->count);
    memset(encoding->dense, 0, feature->width * sizeof *encoding->dense);
    if (!isnan(encoding->value) && place < feature->width)
        encoding->dense[place] = 1;
    if (feature->sparse && place < vocabulary->count) {
        *sparse_row_room(encoding->sparse, 1) = (struct sparse_entry){
            (uint32_t)(feature->first_sparse + place), vocabulary->scales[place]};
        encoding->sparse->count++;
    }
}

static void category_read(struct feature *feature, struct column *column, struct lexer *lexer)
{
    struct vocabulary *vocabulary = &feature->vocabulary;
    (feature->sparse ? vocabulary_read_sparse : vocabulary_read)(vocabulary, column, lexer);
    feature->width = feature->sparse ? 0 : vocabulary->count + (vocabulary->rare > 0);
}

static void category_write(const struct feature *feature, struct buffer *out)
{
    (feature->sparse ? vocabulary_write_sparse : vocabulary_write)(&feature->vocabulary, out);
}

const struct feature_kind category_feature = {
    .keyword = "categories",
    .fit = category_fit,
    .encode = category_encode,
    .read = category_read,
    .write = category_write,
};
