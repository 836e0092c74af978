#include "feature/cross.h"

#include "base/memory.h"
#include "base/sort.h"
#include "store/emit.h"

#include <stdlib.h>

/* A cell of one row could only learn that row by heart, and would show its values in the model. */
enum { MIN_ROWS = 2, MAX_CELLS = 1 << 16, CUT_ROWS = 4096 };

void cross_add_part(struct feature *feature, const struct column *columns, size_t column)
{
    feature->parts[feature->part_count++] =
        (struct part){.column = column, .labels = columns[column].labels};
}

void cross_cut(struct part *part, struct subset rows, size_t bins)
{
    struct subset sample = stats_draw_rows(rows, CUT_ROWS);
    double *values = allocate(sample.count, sizeof *values);
    size_t count = 0;
    for (size_t i = 0; i < sample.count; i++) {
        values[count] = dataset_value(rows.dataset, sample.rows[i],
                                      &rows.dataset->schema.columns[part->column]);
        count += !isnan(values[count]);
    }
    sort_doubles(values, count);
    part->cuts = allocate(bins, sizeof *part->cuts);
    for (size_t bin = 1; bin < bins && count; bin++) {
        double cut = values[bin * count / bins];
        if (!part->cut_count || cut > part->cuts[part->cut_count - 1])
            part->cuts[part->cut_count++] = cut;
    }
    free(values);
    free(sample.rows);
}

/* False if a value is missing. */
static bool find_key(const struct feature *feature, const struct column *columns,
                     struct grid_row row, double *key)
{
    bool known = true;
    for (size_t i = 0; i < feature->part_count; i++) {
        const struct part *part = &feature->parts[i];
        key[i] = cross_value(part, grid_value(row, columns[part->column].slot));
        known &= !isnan(key[i]);
    }
    return known;
}

/* The fewest rows that a cell must have, so that the cells stay in bounds. */
static double min_rows(const struct dict *counts)
{
    for (size_t min = MIN_ROWS;; min += min / 4 + 1) {
        size_t kept = 0;
        for (size_t id = 0; id < counts->count; id++)
            kept += counts->entries[id].value >= (double)min;
        if (kept <= MAX_CELLS)
            return (double)min;
    }
}

static void cross_fit(struct feature *feature, const struct feature_source *source)
{
    const struct dataset *dataset = source->rows.dataset;
    size_t size = feature->part_count * sizeof(double);
    struct dict counts = {0};
    for (size_t i = 0; i < source->rows.count; i++) {
        double key[MAX_PARTS];
        if (!find_key(feature, dataset->schema.columns,
                      grid_row(&dataset->inputs, source->rows.rows[i]), key))
            continue;
        size_t id = dict_intern(&counts, (const char *)key, size, 0);
        counts.entries[id].value++;
    }
    double min = min_rows(&counts);
    for (size_t id = 0; id < counts.count; id++)
        if (counts.entries[id].value >= min)
            dict_add(&feature->cells, counts.entries[id].text, size, source->config->label_scale);
    feature->place = SPARSE;
    feature->width = feature->cells.count;
    dict_free(&counts);
}

/* The number of each row's cell, or NaN. Finding a key is a long chain of steps. In a loop of its
 * own, the processor can work on several rows at once. */
static void derive_cells(const struct feature *feature, const struct column *columns,
                         const struct grid_row *rows, size_t count, double *values)
{
    double keys[ENCODED_ROWS][MAX_PARTS];
    for (size_t i = 0; i < count; i++)
        find_key(feature, columns, rows[i], keys[i]);
    for (size_t i = 0; i < count; i++) {
        size_t cell =
            dict_find(&feature->cells, (const char *)keys[i], feature->part_count * sizeof **keys);
        values[i] = cell == NOT_FOUND ? NAN : (double)cell;
    }
}

static void cross_encode(const struct feature *feature, struct encoding *encoding)
{
    if (isnan(encoding->value))
        return;
    uint32_t cell = (uint32_t)encoding->value;
    *sparse_row_room(encoding->sparse, 1) = (struct sparse_entry){
        (uint32_t)feature->first + cell, (float)feature->cells.entries[cell].value};
    encoding->sparse->count++;
}

static void read_cuts(struct part *part, struct lexer *lexer)
{
    if (!lexer_take(lexer, "cuts"))
        lexer_die(lexer, "each number of a cross needs a line \"cuts\"");
    for (; lexer_has_word(lexer); part->cut_count++) {
        part->cuts = grow(part->cuts, part->cut_count, sizeof *part->cuts);
        part->cuts[part->cut_count] = lexer_number(lexer);
        if (part->cut_count && part->cuts[part->cut_count] <= part->cuts[part->cut_count - 1])
            lexer_die(lexer, "the cuts do not rise");
    }
    lexer_next_line(lexer);
}

static void cross_read(struct feature *feature, struct column *column, struct lexer *lexer)
{
    size_t count = lexer_count(lexer, INT32_MAX), size = feature->part_count * sizeof(double);
    (void)column;
    lexer_next_line(lexer);
    for (size_t i = 0; i < feature->part_count; i++)
        if (!feature->parts[i].labels)
            read_cuts(&feature->parts[i], lexer);
    for (; feature->width < count; feature->width++, lexer_next_line(lexer)) {
        double key[MAX_PARTS], scale = lexer_float(lexer);
        for (size_t i = 0; i < feature->part_count; i++) {
            struct labels *labels = feature->parts[i].labels;
            key[i] = labels ? (double)labels_add(labels, lexer_text(lexer), false)
                            : lexer_number(lexer) + 0.0;
        }
        if (dict_intern(&feature->cells, (const char *)key, size, scale) != feature->width)
            lexer_die(lexer, "a cell of a cross is listed twice");
    }
}

static void cross_write(const struct feature *feature, struct buffer *out)
{
    const struct part *parts = feature->parts, *end = parts + feature->part_count;
    emit_count(out, feature->cells.count);
    emit_end_line(out);
    for (const struct part *part = parts; part < end; part++) {
        if (part->labels)
            continue;
        emit_word(out, "cuts");
        for (size_t i = 0; i < part->cut_count; i++)
            emit_exact(out, part->cuts[i]);
        emit_end_line(out);
    }
    for (size_t cell = 0; cell < feature->cells.count; cell++) {
        double key[MAX_PARTS];
        memcpy(key, feature->cells.entries[cell].text, feature->part_count * sizeof *key);
        emit_float(out, (float)feature->cells.entries[cell].value);
        for (const struct part *part = parts; part < end; part++) {
            if (part->labels)
                emit_label(out, labels_text(part->labels, (size_t)key[part - parts]));
            else
                emit_exact(out, key[part - parts]);
        }
        emit_end_line(out);
    }
}

const struct feature_ops cross_feature = {
    .keyword = "cross",
    .type = TYPE_NUMBER,
    .places = 1 << SPARSE,
    .derive = derive_cells,
    .fit = cross_fit,
    .encode = cross_encode,
    .read = cross_read,
    .write = cross_write,
};
