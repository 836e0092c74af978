#include "model/checksum.h"
#include "model/emit.h"
#include "model/network_file.h"

static void start_column(struct buffer *out, const char *role, const struct column *column)
{
    emit_word(out, role);
    if (column->name)
        emit_label(out, column->name);
    else
        emit_word(out, "?");
}

static void write_target(const struct head *head, struct buffer *out)
{
    emit_word(out, head->classes.count ? "classes" : "number");
    if (head->classes.count)
        vocabulary_write(&head->classes, out);
    else
        scaler_write(&head->scaler, false, out);
}

static void write_columns(const struct schema *schema, const struct member *member,
                          struct buffer *out)
{
    const struct feature *feature = member->encoder->features;
    const struct feature *end = feature + member->encoder->count;
    for (size_t i = 0; i < schema->width; i++) {
        if (i == schema->target) {
            start_column(out, "target", &schema->columns[i]);
            write_target(&member->head, out);
        } else if (feature < end && feature->column == i) {
            start_column(out, "input", &schema->columns[i]);
            if (feature->flagged)
                emit_word(out, "flagged");
            emit_word(out, feature->kind->keyword);
            feature->kind->write(feature, out);
            feature++;
        } else {
            start_column(out, "unused", &schema->columns[i]);
            emit_end_line(out);
        }
    }
}

void model_write(const struct model *model, struct buffer *out)
{
    emit_setting(out, "nn-model", MODEL_FORMAT);
    emit_end_line(out);
    if (model->schema.missing) {
        emit_word(out, "missing");
        emit_label(out, model->schema.missing);
        emit_end_line(out);
    }
    write_columns(&model->schema, &model->member, out);
    network_file_write(&model->member, out);
    emit_setting(out, "checksum", checksum_add(CHECKSUM_START, out->data, out->data + out->length));
    emit_end_line(out);
    buffer_add_text(out, "end\n");
}
