#include "base/memory.h"
#include "base/pool.h"
#include "net/checksum.h"
#include "net/model.h"
#include "text/writer.h"

#include <stdlib.h>
#include <string.h>

static void write_setting(struct writer *out, const char *name, double value)
{
    writer_word(out, name);
    writer_exact(out, value);
}

static void write_float(struct writer *out, float value)
{
    format_float(&out->text, value);
    buffer_add_byte(&out->text, '\t');
}

static void write_members(struct writer *out, const char *keyword, const struct column *column,
                          size_t first, size_t count)
{
    writer_word(out, keyword);
    for (size_t i = first; i < first + count; i++)
        writer_label(out, column_member(column, i));
}

static void write_quantity(struct writer *out, const struct column *column)
{
    writer_word(out, "number");
    write_setting(out, "centre", column->centre);
    write_setting(out, "scale", column->scale);
    if (column->role == ROLE_INPUT)
        write_setting(out, "fill", column->fill);
    if (column->squash > 0)
        write_setting(out, "squash", column->squash);
    if (column->bins)
        writer_word(out, "bins");
    for (size_t i = 0; i <= column->bins && column->bins; i++)
        write_float(out, column->edges[i]);
}

static void write_column(struct writer *out, const struct column *column)
{
    writer_word(out, (const char *[]){"unused", "input", "target"}[column->role]);
    if (column->name)
        writer_label(out, column->name);
    else
        writer_word(out, "?");
    if (column->flagged)
        writer_word(out, "flagged");
    if (column->role != ROLE_UNUSED && !column->labels)
        write_quantity(out, column);
    else if (column->role != ROLE_UNUSED)
        write_members(out, column->role == ROLE_TARGET ? "classes" : "categories", column, 0,
                      column->places);
    writer_end_row(out);
    if (column->labels && column->rare) {
        write_members(out, "rare", column, column->places, column->rare);
        writer_end_row(out);
    }
}

static void write_code(struct writer *out, const struct model *model)
{
    size_t bits = network_output(&model->network)->width;
    writer_word(out, "code");
    for (size_t i = 0; i < model_classes(model) * bits; i++) {
        buffer_add_byte(&out->text, model->words[i] ? '1' : '0');
        if ((i + 1) % bits == 0)
            buffer_add_byte(&out->text, '\t');
    }
    writer_end_row(out);
}

struct job {
    const struct layer *layer;
    struct buffer *parts;
};

static void write_neurons(void *context, size_t part)
{
    const struct job *job = context;
    const struct layer *layer = job->layer;
    struct buffer out = {0};
    for (size_t n = part * MATRIX_PAD; n < MIN((part + 1) * MATRIX_PAD, layer->width); n++) {
        for (size_t i = 0; i <= layer->inputs; i++) {
            float weight = *packed_at(&layer->weights, i, n);
            format_float(&out, i < layer->inputs ? weight + 0.0f : 0 - weight);
            buffer_add_byte(&out, i < layer->inputs ? ' ' : '\n');
        }
    }
    job->parts[part] = out;
}

static void write_layer(struct writer *out, const struct layer *layer)
{
    size_t parts = divide_up(layer->width, MATRIX_PAD);
    struct job job = {layer, allocate(parts, sizeof *job.parts)};
    write_setting(out, "layer", (double)layer->width);
    writer_word(out, layer->activation->name);
    if (layer->steepness != 1) {
        writer_word(out, "steepness");
        write_float(out, layer->steepness);
    }
    writer_end_row(out);
    pool_run(write_neurons, &job, parts);
    for (size_t i = 0; i < parts; i++) {
        buffer_add(&out->text, job.parts[i].data, job.parts[i].length);
        buffer_free(&job.parts[i]);
    }
    free(job.parts);
}

void model_write(const struct model *model, struct buffer *text)
{
    struct writer writer = {.config = &(struct writer_config){0}}, *out = &writer;
    write_setting(out, "nn-model", MODEL_FORMAT);
    writer_end_row(out);
    if (model->missing) {
        writer_word(out, "missing");
        writer_label(out, model->missing);
        writer_end_row(out);
    }
    for (size_t i = 0; i < model->width; i++)
        write_column(out, &model->columns[i]);
    if (model->words)
        write_code(out, model);
    if (model->logistic)
        buffer_add_text(&out->text, "logistic\n");
    for (size_t i = 0; i < model->network.depth; i++)
        write_layer(out, &model->network.layers[i]);
    write_setting(out, "checksum",
                  checksum_add(CHECKSUM_START, out->text.data, out->text.data + out->text.length));
    writer_end_row(out);
    buffer_add_text(&out->text, "end\n");

    /* The writer parts fields with tabs, and leaves none in a label. */
    for (char *tab = buffer_text(&out->text); (tab = strchr(tab, '\t'));)
        *tab = ' ';
    *text = out->text;
}
