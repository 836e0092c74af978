#include "base/memory.h"
#include "model/network_file.h"
#include "table/fields.h"

static void read_version(struct lexer *lexer)
{
    if (!lexer_try_line(lexer))
        die("%s: no model: the input is empty", lexer->input.name);
    if (!lexer_take(lexer, "nn-model"))
        die("%s: not a model, which starts with \"nn-model\"", lexer->input.name);
    double version = lexer_number(lexer);
    if (version != MODEL_FORMAT)
        die("%s: the model has format %g, but this release reads only format %d; it may need a "
            "newer one",
            lexer->input.name, version, MODEL_FORMAT);
    lexer_next_line(lexer);
}

static char *copy_word(struct lexer *lexer)
{
    const char *text = lexer_text(lexer);
    return duplicate_text(text, strlen(text));
}

static void read_input(struct model *model, struct lexer *lexer)
{
    struct schema *schema = &model->schema;
    struct column *column = &schema->columns[schema->width - 1];
    struct feature feature = {.column = schema->width - 1, .flagged = lexer_take(lexer, "flagged")};
    while (!lexer_take(lexer, feature_kinds[column->type]->keyword))
        if (++column->type == TYPE_COUNT)
            lexer_die(lexer, "a column has no type");
    feature.kind = feature_kinds[column->type];
    feature.slot = column->slot = schema->slots++;
    feature.kind->read(&feature, column, lexer);

    struct encoder *encoder = model->member.encoder;
    encoder->features = grow(encoder->features, encoder->count, sizeof feature);
    encoder->features[encoder->count++] = feature;
}

static void read_target(struct column *column, struct head *head, struct lexer *lexer)
{
    if (lexer_take(lexer, "number")) {
        head->scaler = scaler_read(lexer, false);
        return;
    }
    if (!lexer_take(lexer, "classes"))
        lexer_die(lexer, "a column has no type");
    column->type = TYPE_CATEGORY;
    head->classes.labels = column->labels = allocate(1, sizeof *column->labels);
    vocabulary_read(&head->classes, lexer, false);
    if (head->classes.count < 2 || head->classes.count > MAX_CLASSES)
        lexer_die(lexer, "a model has from 2 classes to the limit of 10,000");
}

/* False if the line is of no column. */
static bool read_column(struct model *model, struct lexer *lexer)
{
    struct schema *schema = &model->schema;
    struct column column = {.role = ROLE_UNUSED};
    if (lexer_take(lexer, "input"))
        column.role = ROLE_INPUT;
    else if (schema->target == NOT_FOUND && lexer_take(lexer, "target"))
        column.role = ROLE_TARGET;
    else if (!lexer_take(lexer, "unused"))
        return false;
    if (schema->width == MAX_COLUMNS)
        lexer_die(lexer, "it passes the limit of 1,000,000 columns");
    column.name = lexer_take(lexer, "?") ? NULL : copy_word(lexer);
    if (schema->width && !column.name != !schema->columns[0].name)
        lexer_die(lexer, "only some of the columns have names");
    schema->columns = grow(schema->columns, schema->width, sizeof column);
    schema->columns[schema->width++] = column;
    if (column.role == ROLE_INPUT) {
        read_input(model, lexer);
    } else if (column.role == ROLE_TARGET) {
        schema->target = schema->width - 1;
        read_target(schema_target(schema), &model->member.head, lexer);
    } else {
        lexer_next_line(lexer);
    }
    return true;
}

struct model model_read(const char *path)
{
    struct lexer file, *lexer = &file;
    struct model model = {.schema.target = NOT_FOUND};
    model.member.encoder = allocate(1, sizeof *model.member.encoder);
    lexer_open(lexer, path);
    read_version(lexer);
    if (lexer_take(lexer, "missing")) {
        model.schema.missing = copy_word(lexer);
        lexer_next_line(lexer);
    }
    while (read_column(&model, lexer))
        continue;
    encoder_prepare(model.member.encoder, model.schema.slots);
    if (model.schema.target == NOT_FOUND || !model.member.encoder->width)
        lexer_die(lexer, "above this line there must be inputs and one target");
    network_file_read(&model.member, lexer);
    if (lexer_take(lexer, "checksum")) {
        if (lexer_number(lexer) != lexer->sum)
            lexer_die(lexer, "the checksum differs; if you edited the model, delete this line");
        lexer_next_line(lexer);
    }
    if (!lexer_take(lexer, "end") || lexer_try_line(lexer))
        lexer_die(lexer, "the line \"end\" must come here, and be the last");
    lexer_close(lexer);
    return model;
}
