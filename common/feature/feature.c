#include "feature/feature.h"

#include "base/memory.h"

#include <stdlib.h>

const struct feature_ops *const feature_table[] = {
    [TYPE_NUMBER] = &number_feature,
    [TYPE_CATEGORY] = &category_feature,
    [TYPE_DATE] = &date_feature,
    [TYPE_TEXT] = &text_feature,
    [TYPE_PAIRS] = &pairs_feature,
    &codes_feature,
    &gap_feature,
    &index_feature,
    &difference_feature,
    &ratio_feature,
    &cross_feature,
    NULL,
};

void feature_free(struct feature *feature)
{
    for (size_t i = 0; i < feature->part_count; i++)
        free(feature->parts[i].cuts);
    dict_free(&feature->cells);
    free(feature->codes);
    scaler_free(&feature->scaler);
    vocabulary_free(&feature->vocabulary);
}

uint32_t *feature_count_bags(const struct feature_source *source)
{
    const struct bags *bags = source->column->bags;
    uint32_t *counts = allocate(bags->ids, sizeof *counts);
    for (size_t i = 0; i < source->rows.count; i++) {
        double value = dataset_value(source->rows.dataset, source->rows.rows[i], source->column);
        if (!isnan(value))
            for (struct bag bag = bags_get(bags, value); bag.at < bag.end; bag.at++)
                counts[bag.at->id]++;
    }
    return counts;
}

struct sparse_entry *feature_encode_bag(const struct feature *feature,
                                        const struct encoding *encoding)
{
    const struct vocabulary known = feature->vocabulary;
    if (isnan(encoding->value) || !known.count)
        return NULL;
    struct bag bag = bags_get(encoding->bags, encoding->value);
    struct sparse_entry *first = sparse_row_room(encoding->sparse, (size_t)(bag.end - bag.at)),
                        *entry = first;
    for (; bag.at < bag.end && bag.at->id < known.indexed; bag.at++) {
        uint32_t place = known.places[bag.at->id];
        if (place--)
            *entry++ = (struct sparse_entry){(uint32_t)feature->first + place,
                                             bag.at->value * known.scales[place]};
    }
    encoding->sparse->count += (size_t)(entry - first);
    return first;
}

void feature_read_sparse(struct feature *feature, struct column *column, struct lexer *lexer)
{
    vocabulary_read_sparse(&feature->vocabulary, column, lexer);
    feature->width = feature->vocabulary.count;
}

void feature_write_sparse(const struct feature *feature, struct buffer *out)
{
    vocabulary_write_sparse(&feature->vocabulary, out);
}
