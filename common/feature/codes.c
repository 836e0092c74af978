/* Whole numbers that repeat may be codes, such as postal codes. Each code gets a sparse input. */
#include "feature/feature.h"

#include "base/memory.h"
#include "base/sort.h"
#include "store/emit.h"

#include <stdlib.h>

/* The knots of a number tell fewer values apart just as well. */
enum { MIN_CODES = 12 };

/* A number that stands in only one row gets no input. A column that is no code gets none at all. */
static void codes_fit(struct feature *feature, const struct feature_source *source)
{
    feature->flagged = false;
    feature->place = SPARSE;
    for (size_t i = 0; i < source->stats->sampled; i++)
        if (source->stats->sample[i] != floor(source->stats->sample[i]))
            return;
    double *values = allocate(source->rows.count, sizeof *values);
    size_t count = 0, kept = 0;
    for (size_t i = 0; i < source->rows.count; i++) {
        values[count] = dataset_value(source->rows.dataset, source->rows.rows[i], source->column);
        count += !isnan(values[count]);
    }
    sort_doubles(values, count);
    for (size_t i = 1; i < count; i++)
        if (values[i] == values[i - 1] && (!kept || values[i] != values[kept - 1]))
            values[kept++] = values[i];
    feature->width = kept >= MIN_CODES ? kept : 0;
    feature->codes = duplicate(values, feature->width, sizeof *values);
    free(values);
}

static void codes_encode(const struct feature *feature, struct encoding *encoding)
{
    size_t at = 0;
    for (size_t span = feature->width; span > 1; span -= span / 2)
        at += feature->codes[at + span / 2] <= encoding->value ? span / 2 : 0;
    *sparse_row_room(encoding->sparse, 1) =
        (struct sparse_entry){(uint32_t)(feature->first + at), 1};
    encoding->sparse->count += feature->codes[at] == encoding->value;
}

static void codes_read(struct feature *feature, struct column *column, struct lexer *lexer)
{
    (void)column;
    for (size_t i = 0; i == 0 || lexer_has_word(lexer); i = ++feature->width) {
        feature->codes = grow(feature->codes, i, sizeof *feature->codes);
        feature->codes[i] = lexer_number(lexer);
        if (i > 0 && feature->codes[i] <= feature->codes[i - 1])
            lexer_die(lexer, "the codes do not rise");
    }
    lexer_next_line(lexer);
}

static void codes_write(const struct feature *feature, struct buffer *out)
{
    for (size_t i = 0; i < feature->width; i++)
        emit_exact(out, feature->codes[i]);
    emit_end_line(out);
}

const struct feature_ops codes_feature = {
    .keyword = "codes",
    .type = TYPE_NUMBER,
    .places = 1 << SPARSE,
    .fit = codes_fit,
    .encode = codes_encode,
    .read = codes_read,
    .write = codes_write,
};
