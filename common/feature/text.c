/* Free text: a sparse input for each token, weighted as TF-IDF with a term counted once. */
#include "base/memory.h"
#include "feature/feature.h"

#include <stdlib.h>

/* The length of a text's vector of inputs: it holds about as much as a few other columns. */
#define TEXT_NORM 2

enum { MAX_TOKENS = 1 << 18, FEW_ROWS = 100 };

/* The fewest rows that a token must be in: two, or more to keep the vocabulary in bounds. */
static size_t min_rows(const uint32_t *counts, size_t ids, size_t rows)
{
    for (size_t min = rows < FEW_ROWS ? 1 : 2;; min += min / 4 + 1) {
        size_t kept = 0;
        for (size_t id = 0; id < ids; id++)
            kept += counts[id] >= min;
        if (kept <= MAX_TOKENS)
            return min;
    }
}

/* idf = 1 + log((1 + texts) / (1 + texts with the token)), to a 64th, so that no libm shows. */
static void text_fit(struct feature *feature, const struct feature_source *source)
{
    struct vocabulary *vocabulary = &feature->vocabulary;
    uint32_t *counts = feature_count_bags(source);
    size_t ids = source->column->bags->ids;
    *vocabulary =
        vocabulary_of(NULL, counts, ids, min_rows(counts, ids, (size_t)source->stats->count));
    vocabulary->labels = source->column->labels;
    vocabulary->hashed = source->column->spelling.hashed;
    vocabulary->scales = allocate(vocabulary->count, sizeof(float));
    for (size_t i = 0; i < vocabulary->count; i++) {
        double idf = 1 + log((1 + source->stats->count) / (1 + counts[vocabulary->ids[i]]));
        vocabulary->scales[i] = (float)(round(64 * idf) / 64);
    }
    feature->place = SPARSE;
    feature->width = feature->vocabulary.count;
    free(counts);
}

static void text_encode(const struct feature *feature, struct encoding *encoding)
{
    struct sparse_entry *first = feature_encode_bag(feature, encoding);
    if (!first)
        return;
    struct sparse_entry *end = encoding->sparse->entries + encoding->sparse->count;
    float squares = 0;
    for (const struct sparse_entry *entry = first; entry < end; entry++)
        squares += entry->value * entry->value;
    for (float factor = TEXT_NORM / sqrtf(squares); first < end; first++)
        first->value *= factor;
}

const struct feature_ops text_feature = {
    .keyword = "text",
    .type = TYPE_TEXT,
    .places = 1 << SPARSE,
    .fit = text_fit,
    .encode = text_encode,
    .read = feature_read_sparse,
    .write = feature_write_sparse,
};
