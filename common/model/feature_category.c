/* A category: an indicator for each common label, and one for all the rare ones. */
#include "base/memory.h"
#include "data/column_counts.h"
#include "model/feature.h"

#include <stdlib.h>

/* Labels are rare if they are under one row in RARE_SHARE, or beyond the commonest few. */
enum { RARE_SHARE = 2000, MAX_INDICATORS = 256, FEW_ROWS = 100 };

static size_t count_common(const struct vocabulary *vocabulary, const size_t *counts, size_t min)
{
    size_t common = 0;
    for (size_t i = 0; i < vocabulary->count; i++)
        common += counts[vocabulary->ids[i]] >= min;
    return common;
}

static void set_rare_apart(struct vocabulary *vocabulary, const size_t *counts, size_t rows)
{
    size_t min = rows < FEW_ROWS ? 1 : MAX(rows / RARE_SHARE, 2);
    while (count_common(vocabulary, counts, min) > MAX_INDICATORS &&
           2 * count_common(vocabulary, counts, min + min / 8 + 1) > MAX_INDICATORS)
        min += min / 8 + 1;
    size_t *all = vocabulary->ids, distinct = vocabulary->count;
    vocabulary->count = count_common(vocabulary, counts, min);
    vocabulary->ids = allocate(distinct, sizeof *all);
    for (size_t i = 0, common = 0; i < distinct; i++)
        vocabulary->ids[counts[all[i]] >= min ? common++ : vocabulary->count + vocabulary->rare++] =
            all[i];
    free(all);
}

static bool category_fit(struct feature *feature, const struct feature_source *source)
{
    struct vocabulary *vocabulary = &feature->vocabulary;
    size_t *counts = vocabulary_count(vocabulary, source->rows, source->column);
    size_t rows = (size_t)source->stats->count;
    bool useful = source->column->declared || !counts_hardly_repeat(vocabulary->count, rows);
    set_rare_apart(vocabulary, counts, rows);
    vocabulary_index(vocabulary);
    feature->width = vocabulary->count + (vocabulary->rare > 0);
    free(counts);
    return useful;
}

/* An unseen label counts as a rare one. */
static void category_encode(const struct feature *feature, const struct encoding *encoding)
{
    const struct vocabulary *vocabulary = &feature->vocabulary;
    size_t place = MIN(vocabulary_place(vocabulary, encoding->value), vocabulary->count);
    memset(encoding->dense, 0, feature->width * sizeof *encoding->dense);
    if (!isnan(encoding->value) && place < feature->width)
        encoding->dense[place] = 1;
}

static void category_read(struct feature *feature, struct column *column, struct lexer *lexer)
{
    struct vocabulary *vocabulary = &feature->vocabulary;
    vocabulary->labels = column->labels = allocate(1, sizeof *column->labels);
    vocabulary_read(vocabulary, lexer, true);
    feature->width = vocabulary->count + (vocabulary->rare > 0);
}

static void category_write(const struct feature *feature, struct buffer *out)
{
    vocabulary_write(&feature->vocabulary, out);
}

const struct feature_kind category_feature = {
    .keyword = "categories",
    .reads = VALUE_KNOWN,
    .fit = category_fit,
    .encode = category_encode,
    .read = category_read,
    .write = category_write,
};
