#include "model/model.h"

#include "base/memory.h"
#include "model/emit.h"

#include <stdlib.h>

static void start_column(struct buffer *out, const char *role, const struct column *column)
{
    emit_word(out, role);
    if (column->name)
        emit_label(out, column->name);
    else
        emit_word(out, "?");
}

static void write_input(const struct feature *feature, const struct column *column, int format,
                        struct buffer *out)
{
    start_column(out, "input", column);
    if (column->optional)
        emit_word(out, "optional");
    if (feature->flagged)
        emit_word(out, "flagged");
    if (format > 1)
        profile_write(&feature->profile, out);
    if (feature->sparse)
        emit_word(out, "sparse");
    emit_word(out, feature->kind->keyword);
    feature->kind->write(feature, column, out);
}

static void write_other(const struct column *column, const struct head *head, struct buffer *out)
{
    start_column(out, column->role == ROLE_TARGET ? "target" : "unused", column);
    if (column->role != ROLE_TARGET) {
        emit_end_line(out);
    } else if (head->classes.count) {
        emit_word(out, "classes");
        vocabulary_write(&head->classes, out);
    } else {
        emit_word(out, "number");
        scaler_write(&head->scaler, false, out);
    }
}

/* The features keep their order, which is that of the network's inputs. The table's other columns
 * go between them, by position. */
static void write_columns(const struct schema *schema, const struct group *group, int format,
                          struct buffer *out)
{
    const struct encoder *encoder = &group->encoder;
    const struct column **others = allocate(schema->width, sizeof *others);
    for (size_t i = 0; i < schema->count; i++)
        others[schema->columns[i].position] = &schema->columns[i];
    others[schema_target(schema)->position] = schema_target(schema);
    for (size_t i = 0; i < encoder->count; i++)
        others[schema->columns[encoder->features[i].column].position] = NULL;
    for (size_t i = 0, position = 0; i <= encoder->count; i++) {
        const struct column *input =
            i < encoder->count ? &schema->columns[encoder->features[i].column] : NULL;
        for (; position < (input ? input->position : schema->width); position++)
            if (others[position])
                write_other(others[position], &group->head, out);
        if (input)
            write_input(&encoder->features[i], input, format, out);
    }
    free(others);
}

static void write_group(const struct model *model, size_t index, int format, struct buffer *out)
{
    const struct group *group = &model->groups[index];
    write_columns(&model->schema, group, format, out);
    for (size_t i = 0; i < group->count; i++) {
        if (format > 1) {
            emit_word(out, "network");
            emit_setting(out, "weight", group->members[i].weight);
            emit_end_line(out);
        }
        network_file_write(&group->members[i].network, &group->head, out);
    }
    for (size_t i = 0; i < model->interval_count; i++) {
        if (model->intervals[i].group == index) {
            emit_word(out, "intervals");
            conformal_write(&model->intervals[i].conformal, out);
            network_file_write(&model->intervals[i].noise, &(struct head){0}, out);
        }
    }
}

/* The first that can hold the model, so that older releases read what they can. */
static int oldest_format(const struct model *model)
{
    bool plain = model->networks == 1 && !model->profiled && !model->interval_count &&
                 !model->groups->encoder.sparse_width;
    for (size_t i = 0; i < model->schema.count; i++) {
        const struct column *column = &model->schema.columns[i];
        plain &=
            column->role != ROLE_INPUT || (column->type <= TYPE_CATEGORY && !column->decimal_mark);
    }
    return plain ? 1 : MODEL_FORMAT;
}

static void write_missing(const char *list, int format, struct buffer *out)
{
    if (!strcmp(list, format == 1 ? FORMAT_1_MISSING : DEFAULT_MISSING))
        return;
    char *line = duplicate_text(list, strlen(list));
    for (char *end = line; (end = strchr(end, '\n'));)
        *end = ',';
    emit_word(out, "missing");
    emit_label(out, line);
    emit_end_line(out);
    free(line);
}

void model_write(const struct model *model, struct buffer *out)
{
    int format = oldest_format(model);
    emit_setting(out, "nn-model", format);
    emit_end_line(out);
    write_missing(model->schema.missing ? model->schema.missing : DEFAULT_MISSING, format, out);
    for (size_t g = 0; g < model->group_count; g++)
        write_group(model, g, format, out);
    emit_setting(out, "checksum", checksum_add(CHECKSUM_START, out->data, out->data + out->length));
    emit_end_line(out);
    buffer_add_text(out, "end\n");
}
