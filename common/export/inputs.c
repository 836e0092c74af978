#include "export/inputs.h"

#include "export/runtime_inputs.h"

#include <stdlib.h>

static void add_key(struct source *source, double key, size_t place, double scale)
{
    if (!isnan(key) && place != NOT_FOUND)
        ADD_SETTINGS(source, key, (double)place, scale);
}

static int compare_keys(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Adds a step whose vocabulary is the keys so far. A key that fits two labels is an unseen one. */
static void add_keyed_step(struct source *source, const char *function, struct source_step step)
{
    double (*rows)[3] = (double (*)[3])buffer_text(&source->settings);
    step.count = source->settings.length / sizeof *rows;
    qsort(rows, step.count, sizeof *rows, compare_keys);
    for (size_t i = 1; i < step.count && !strcmp(function, "read_label"); i++)
        rows[i][1] = rows[i][0] == rows[i - 1][0] && rows[i][1] != rows[i - 1][1] ? -1 : rows[i][1];
    source_step(source, function, step);
}

/* Adds each spelling that nn-predict takes for a label. Zeros in front of a number stand for all
 * its other spellings. */
static void add_labels(struct source *source, const struct labels *labels, bool any_case)
{
    const char *const truths[] = {"0", "1", "false", "true", "False", "True", "FALSE", "TRUE"};
    for (size_t id = 0, count = labels_count(labels); id < count + COUNT(truths); id++) {
        const char *text = id < count ? labels_text(labels, id) : truths[id - count];
        struct buffer other = {0};
        source_code(&other, "%s0000000000%.400s", *text == '-' ? "-" : "",
                    text + strspn(text, "+-"));
        add_key(source, rt_key(text, strlen(text), false), labels_find(labels, text, false), 0);
        add_key(source, rt_number_key(text), labels_find(labels, other.data, false), 0);
        add_key(source, any_case && id < count ? rt_key(text, strlen(text), true) : NAN, id, 0);
        buffer_free(&other);
    }
}

void inputs_add_column(struct source *source, const struct column *column)
{
    struct missing missing = missing_from(source->model->schema.missing);
    struct source_step step = {column->slot, .reads = true};
    for (size_t i = 0; i < column->spelling.filler_count && !column->labels; i++)
        add_key(source, column->spelling.fillers[i], 0, 0);
    for (size_t i = 0; i < missing.number_count && column->type == TYPE_NUMBER; i++)
        add_key(source, missing.numbers[i], 0, 0);
    for (size_t i = 0; i < missing.words.count && column->labels; i++) {
        add_key(source, rt_key(missing.words.at[i], strlen(missing.words.at[i]), true), 0, 0);
        add_key(source, rt_number_key(missing.words.at[i]), 0, 0);
    }
    missing_free(&missing);
    add_keyed_step(source, column->labels ? "read_text" : "read_number", step);
    if (column->labels && column->type == TYPE_CATEGORY) {
        column->labels->synonyms = column->spelling.format >= 4;
        add_labels(source, column->labels, column->spelling.format >= 3);
        add_keyed_step(source, "read_label", step);
    }
}

/* For a cross: the steps that put a row's key into the spare value, and the keys of the cells. */
static void add_cross(struct source *source, const struct feature *f)
{
    for (size_t i = 0; i < f->part_count; i++) {
        size_t slot = source->model->schema.columns[f->parts[i].column].slot;
        for (size_t cut = 0; cut < f->parts[i].cut_count; cut++)
            ADD_SETTINGS(source, f->parts[i].cuts[cut]);
        ADD_STEP(source, "cross", slot, i, source->spare, f->parts[i].cut_count);
    }
    for (size_t cell = 0; cell < f->cells.count; cell++) {
        double key = 0;
        for (size_t i = 0; i < f->part_count; i++)
            key = rt_mix(key, ((const double *)f->cells.entries[cell].text)[i]);
        add_key(source, key, cell, f->cells.entries[cell].value);
    }
}

/* The key of one input of a feature that is no category. */
static double key_of(const struct feature *f, size_t place)
{
    const struct vocabulary *known = &f->vocabulary;
    if (f->ops == &text_feature) {
        const struct dict_entry *token = &known->labels->dict.entries[known->ids[place]];
        return known->hashed ? token->value : rt_key(token->text, token->length, false);
    }
    return f->ops == &codes_feature ? f->codes[place] : (double)known->ids[place];
}

/* Where a model has rare labels, an unseen one counts as those. */
void inputs_add_lookup(struct source *source, const struct feature *f, size_t first, size_t width)
{
    const struct vocabulary *known = &f->vocabulary;
    struct source_step step = {f->part_count ? source->spare : f->slot, 0, first, .width = width};
    step.reads = f->ops == &text_feature;
    bool labelled = f->ops == &category_feature;
    size_t keys = f->part_count ? 0 : labelled ? labels_count(known->labels) + 1 : f->width;
    add_cross(source, f);
    for (size_t i = 0; i < keys; i++) {
        double key = labelled ? (double)i - 1 : key_of(f, i);
        size_t place = labelled ? MIN(vocabulary_place(known, key), known->count) : i;
        if (place < f->width)
            add_key(source, key, place, known->scales ? known->scales[place] : 1);
    }
    source->tokens = MAX(source->tokens, step.reads ? f->width : 0);
    add_keyed_step(source, f->ops->type > TYPE_DATE ? f->ops->keyword : "indicate", step);
}

/* The number is values[slot]. Its bins are the inputs from `first` on. */
static void add_number(struct source *source, const struct feature *feature, size_t slot,
                       size_t input, size_t first)
{
    const struct scaler *scaler = &feature->scaler;
    double softness = scaler->squash > 0 ? 1 / (scaler->squash * scaler->squash) : 0;
    ADD_SETTINGS(source, scaler->centre, 1 / scaler->scale, scaler->fill, softness);
    ADD_STEP(source, "scale", slot, source->spare + 1, input);
    if (!scaler->ramps.count)
        return;
    ADD_SETTINGS(source, scaler->ramps.height, scaler->ramps.pivot);
    for (size_t i = 0; i <= scaler->ramps.count; i++)
        ADD_SETTINGS(source, scaler->ramps.edges[i]);
    ADD_STEP(source, feature->place == LOOKUPS ? "knots" : "ramps", source->spare + 1, 0, first,
             scaler->ramps.count);
}

void inputs_add_features(struct source *source, const struct encoder *encoder)
{
    static const size_t knots[] = {24, 7, 12}; /* of the cycles */
    size_t scaled = 0, dense = encoder->scaled_count, bias = encoder->inputs.fan_in;
    ADD_STEP(source, "begin", .first = bias);
    for (const struct feature *f = encoder->features; f < encoder->features + encoder->count; f++) {
        size_t slot = f->ops->derive ? source->spare : f->slot;
        if (f->ops == &index_feature)
            ADD_STEP(source, "index", 0, f->index, slot);
        if (f->ops == &gap_feature || f->ops == &difference_feature || f->ops == &ratio_feature) {
            ADD_SETTINGS(source, f->ops == &gap_feature ? 2 : 1, f->ops == &ratio_feature);
            ADD_STEP(source, "compare", f->slot, source->model->schema.columns[f->partner].slot,
                     slot);
        }
        if (f->flagged)
            ADD_STEP(source, "flag", slot, .first = dense++);
        size_t first = f->place == DENSE ? dense : bias + 1 + f->first;
        dense += f->place == DENSE ? f->width : 0;
        if (f->ops->scaled)
            add_number(source, f, slot, scaled++, first);
        else if (f->place != SPARSE)
            inputs_add_lookup(source, f, first, 0);
        for (size_t i = 0; i < COUNT(knots); i++) {
            if (f->cycles >> i & 1) {
                ADD_SETTINGS(source, i == 0 ? 1 : i == 1 ? 7 : 365.2425, f->zone);
                ADD_STEP(source, "cycle", slot, 0, dense, knots[i]);
                dense += knots[i];
            }
        }
    }
    source->entries = MAX(source->entries, bias + 1 + encoder->inputs.embeddings[LOOKUPS].per_row);
}
