#include "model/model_write.h"

#include "base/memory.h"
#include "model/model_reader.h"
#include "model/network_file.h"
#include "model/spelling.h"
#include "model/summary_file.h"
#include "store/emit.h"

#include <stdlib.h>

static void write_missing(const char *list, struct buffer *out)
{
    if (!strcmp(list, DEFAULT_MISSING))
        return;
    char *line = duplicate_text(list, strlen(list));
    for (char *end = line; (end = strchr(end, '\n'));)
        *end = ',';
    emit_word(out, "missing");
    emit_label(out, line);
    emit_end_line(out);
    free(line);
}

static void write_setting(const char *keyword, const char *text, struct buffer *out)
{
    if (!text)
        return;
    emit_word(out, keyword);
    emit_label(out, text);
}

static void write_origin(const struct origin *origin, struct buffer *out)
{
    if (!origin->loss && !origin->weight && !origin->group && !origin->time && !origin->ordered &&
        !origin->balance)
        return;
    emit_word(out, "training");
    write_setting("loss", origin->loss, out);
    write_setting("weight", origin->weight, out);
    write_setting("group", origin->group, out);
    write_setting("time", origin->time, out);
    if (origin->ordered)
        emit_word(out, "ordered");
    if (origin->balance)
        emit_word(out, "balance");
    emit_end_line(out);
}

static void write_column(const struct model *model, const struct column *column, struct buffer *out)
{
    bool used = column->role == ROLE_INPUT || column->role == ROLE_TARGET;
    emit_word(out, !used ? "unused" : column->role == ROLE_INPUT ? "input" : "target");
    if (column->name)
        emit_label(out, column->name);
    else
        emit_word(out, "?");
    if (used) {
        emit_word(out, type_keywords[column->type]);
        if (column->decimal_mark && column->type == TYPE_NUMBER)
            emit_word(out, column->decimal_mark == '.' ? "decimal-point" : "decimal-comma");
        if (column->date_order && column->type == TYPE_DATE)
            emit_word(out, order_keywords[column->date_order]);
        spelling_write(column, out);
        summary_write(&model->summary, column, out);
    }
    emit_end_line(out);
}

/* A column that only some of the joined models use is written as they have it. */
static void write_columns(const struct model *model, struct buffer *out)
{
    const struct schema *schema = &model->schema;
    const struct column **placed = allocate(schema->width, sizeof *placed);
    for (const struct column *column = schema->columns; column < schema->columns + schema->count;
         column++)
        if (!placed[column->position] || column->role != ROLE_UNUSED)
            placed[column->position] = column;
    for (size_t position = 0; position < schema->width; position++)
        write_column(model, placed[position], out);
    free(placed);
}

static void write_head(const struct head *head, struct buffer *out)
{
    emit_word(out, "outputs");
    if (head->link)
        emit_setting(out, head->link == LINK_LOG ? "log" : "log1p", head->knee);
    if (head->floored)
        emit_setting(out, "floor", head->floor);
    if (head->classes.count)
        vocabulary_write(&head->classes, out);
    else
        scaler_write(&head->scaler, false, out);
}

static void write_committee(const struct schema *schema, const struct committee *committee,
                            struct buffer *out)
{
    const struct encoder *encoder = &committee->encoder;
    for (const struct feature *feature = encoder->features;
         feature < encoder->features + encoder->count; feature++) {
        emit_setting(out, "feature", (double)schema->columns[feature->column].position + 1);
        if (feature->rule)
            emit_word(out, feature->rule > 0 ? "increasing" : "decreasing");
        if (feature->flagged)
            emit_word(out, "flagged");
        if (feature->place != DENSE)
            emit_word(out, feature->place == LOOKUPS ? "lookups" : "sparse");
        emit_word(out, feature->ops->keyword);
        if (feature->ops->has_partner)
            emit_count(out, schema->columns[feature->partner].position + 1);
        for (size_t i = 1; i < feature->part_count; i++)
            emit_setting(out, "and",
                         (double)schema->columns[feature->parts[i].column].position + 1);
        feature->ops->write(feature, out);
    }
    for (size_t t = 0; t < committee->head_count; t++)
        write_head(&committee->heads[t], out);
    for (size_t i = 0; i < committee->count; i++) {
        emit_word(out, "network");
        emit_setting(out, "weight", committee->members[i].weight);
        emit_end_line(out);
        network_file_write(&committee->members[i].network, committee->heads, out);
    }
}

static void write_doubt(const struct schema *schema, const struct doubt *doubt, struct buffer *out)
{
    emit_word(out, "wider");
    emit_float(out, (float)doubt->deviation);
    emit_word(out, doubt_keywords[doubt->cause]);
    if (doubt->cause != DOUBT_ALWAYS)
        emit_count(out, schema->columns[doubt->column].position + 1);
    if (doubt->cause == DOUBT_AFTER)
        emit_exact(out, doubt->end);
    emit_end_line(out);
}

static void write_intervals(const struct schema *schema, const struct intervals *intervals,
                            struct buffer *out)
{
    emit_word(out, "intervals");
    if (schema->target_count > 1)
        emit_setting(out, "target", (double)intervals->target + 1);
    if (intervals->power > 0) {
        emit_setting(out, "power", intervals->power);
        emit_exact(out, intervals->offset);
    }
    conformal_write(&intervals->conformal, out);
    for (size_t i = 0; i < intervals->doubt_count; i++)
        write_doubt(schema, &intervals->doubts[i], out);
    for (size_t i = 0; i < intervals->zero_step_count; i++) {
        emit_word(out, "zeros");
        emit_float(out, (float)intervals->zero_steps[i].share);
        emit_float(out, (float)intervals->zero_steps[i].prediction);
        emit_end_line(out);
    }
    if (intervals->noise.count)
        write_committee(schema, &intervals->noise, out);
}

void model_write(const struct model *model, struct buffer *out)
{
    emit_setting(out, "nn-model", MODEL_FORMAT);
    emit_end_line(out);
    uint32_t sum = checksum_add(CHECKSUM_START, out->data, out->data + out->length);
    if (model->origin.comments.length)
        buffer_add(out, model->origin.comments.data, model->origin.comments.length);
    size_t counted = out->length;
    write_missing(model->schema.missing ? model->schema.missing : DEFAULT_MISSING, out);
    write_origin(&model->origin, out);
    write_columns(model, out);
    for (size_t g = 0; g < model->committee_count; g++)
        write_committee(&model->schema, &model->committees[g], out);
    for (size_t i = 0; i < model->interval_count; i++)
        write_intervals(&model->schema, &model->intervals[i], out);
    emit_setting(out, "checksum", checksum_add(sum, out->data + counted, out->data + out->length));
    emit_end_line(out);
    buffer_add_text(out, "end\n");
}
