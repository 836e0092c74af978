#include "model/model.h"

#include "base/memory.h"
#include "model/merge.h"

#include <stdlib.h>

struct reader {
    struct lexer lexer;
    struct merge merge;
    struct model model;
    int format;
    bool lacks_intervals; /* some model does */

    /* From the last list of columns. */
    struct group group;
    size_t targets;
};

static void read_version(struct reader *reader)
{
    struct lexer *lexer = &reader->lexer;
    if (!lexer_take(lexer, "nn-model")) {
        if (reader->format)
            lexer_die(lexer, "only another model can follow the line \"end\"");
        die("%s: not a model, which starts with \"nn-model\"", lexer->input.name);
    }
    double version = lexer_number(lexer);
    if (version != 1 && version != MODEL_FORMAT)
        die("%s: the model has format %g, but this release reads only formats 1 to %d; it may need "
            "a newer one",
            lexer->input.name, version, MODEL_FORMAT);
    reader->format = (int)version;
    reader->model.profiled |= reader->format > 1;
    lexer_next_line(lexer);
    bool listed = lexer_take(lexer, "missing");
    merge_missing(&reader->merge, listed                ? lexer_text(lexer)
                                  : reader->format == 1 ? FORMAT_1_MISSING
                                                        : DEFAULT_MISSING);
    if (listed)
        lexer_next_line(lexer);
}

static void read_input(struct reader *reader, struct column column)
{
    struct lexer *lexer = &reader->lexer;
    struct feature feature = {0};
    column.optional = reader->format > 1 && lexer_take(lexer, "optional");
    feature.flagged = lexer_take(lexer, "flagged");
    if (reader->format > 1)
        profile_read(&feature.profile, lexer);
    feature.sparse = reader->format > 1 && lexer_take(lexer, "sparse");
    while (!lexer_take(lexer, feature_kinds[column.type]->keyword))
        if (++column.type == (reader->format > 1 ? TYPE_COUNT : TYPE_DATE))
            lexer_die(lexer, "a column has no type");
    feature.kind = feature_kinds[column.type];
    if (feature.sparse ? feature.kind->scaled : column.type > TYPE_DATE)
        lexer_die(lexer, "text and pairs are sparse, and numbers and dates are not");
    feature.column = merge_column(&reader->merge, column, lexer);

    struct column *merged = &reader->model.schema.columns[feature.column];
    feature.slot = merged->slot;
    if (column.type > TYPE_DATE && !merged->bags)
        merged->bags = allocate(1, sizeof *merged->bags);
    feature.kind->read(&feature, merged, lexer);
    encoder_add(&reader->group.encoder, feature);
}

static void read_target(struct reader *reader, struct column column)
{
    struct lexer *lexer = &reader->lexer;
    struct head *head = &reader->group.head;
    column.type = lexer_take(lexer, "classes") ? TYPE_CATEGORY : TYPE_NUMBER;
    if (reader->targets++ || (column.type == TYPE_NUMBER && !lexer_take(lexer, "number")))
        lexer_die(lexer, "there must be one target, of numbers or classes");
    merge_column(&reader->merge, column, lexer);
    if (column.type == TYPE_NUMBER) {
        head->scaler = scaler_read(lexer, false);
        return;
    }
    vocabulary_read(&head->classes, schema_target(&reader->model.schema), lexer);
    if (head->classes.count < 2 || labels_count(head->classes.labels) > MAX_CLASSES)
        lexer_die(lexer, "a model has from 2 classes to the limit of 10,000");
}

/* False if the line is of no column. */
static bool read_column(struct reader *reader)
{
    struct lexer *lexer = &reader->lexer;
    struct column column = {.role = ROLE_UNUSED};
    if (lexer_take(lexer, "input"))
        column.role = ROLE_INPUT;
    else if (lexer_take(lexer, "target"))
        column.role = ROLE_TARGET;
    else if (!lexer_take(lexer, "unused"))
        return false;
    if (!lexer_take(lexer, "?")) {
        const char *name = lexer_text(lexer);
        column.name = duplicate_text(name, strlen(name));
    }
    if (column.role == ROLE_INPUT) {
        read_input(reader, column);
    } else if (column.role == ROLE_TARGET) {
        read_target(reader, column);
    } else {
        merge_column(&reader->merge, column, lexer);
        lexer_next_line(lexer);
    }
    return true;
}

static void read_member(struct reader *reader)
{
    struct lexer *lexer = &reader->lexer;
    struct member member = {.weight = 1};
    if (reader->format > 1) {
        member.weight = lexer_take(lexer, "weight") ? lexer_number(lexer) : 1;
        if (member.weight < 1e-30 || member.weight > 1e30)
            lexer_die(lexer, "a network's weight is not above 0, or is too large");
        lexer_next_line(lexer);
    }
    member.network = network_file_read(&reader->group.encoder, &reader->group.head, lexer);
    group_add(&reader->group, member);
}

static void read_intervals(struct reader *reader)
{
    struct intervals intervals = {.group = reader->model.group_count,
                                  .conformal = conformal_read(&reader->lexer)};
    if (schema_task(&reader->model.schema) != TASK_REGRESS)
        lexer_die(&reader->lexer, "only a regression can have intervals");
    intervals.noise = network_file_read(&reader->group.encoder, &(struct head){0}, &reader->lexer);
    model_add_intervals(&reader->model, intervals);
}

/* A list of columns, and the networks that take them. */
static void read_group(struct reader *reader)
{
    struct lexer *lexer = &reader->lexer;
    reader->group = (struct group){0};
    reader->targets = 0;
    while (read_column(reader))
        continue;
    if (!reader->targets || encoder_is_empty(&reader->group.encoder))
        lexer_die(lexer, "above this line there must be inputs and one target");
    merge_end_list(&reader->merge, lexer);
    if (reader->format > 1 && !lexer_take(lexer, "network"))
        lexer_die(lexer, "a network was expected");
    do
        read_member(reader);
    while (reader->format > 1 && lexer_take(lexer, "network"));
    while (reader->format > 1 && lexer_take(lexer, "intervals"))
        read_intervals(reader);
    model_add(&reader->model, reader->group);
}

static bool at_column(struct lexer *lexer)
{
    return lexer_is_at(lexer, "input") || lexer_is_at(lexer, "target") ||
           lexer_is_at(lexer, "unused");
}

/* From "nn-model" to "end". Its members get weights that sum to 1. */
static void read_one(struct reader *reader)
{
    struct lexer *lexer = &reader->lexer;
    size_t first = reader->model.group_count, intervals = reader->model.interval_count;
    read_version(reader);
    do
        read_group(reader);
    while (reader->format > 1 && at_column(lexer));
    groups_normalise(reader->model.groups + first, reader->model.group_count - first);
    reader->lacks_intervals |= reader->model.interval_count == intervals;
    if (lexer_take(lexer, "checksum")) {
        if (lexer_number(lexer) != lexer->sum)
            lexer_die(lexer, "the checksum differs; if you edited the model, delete this line");
        lexer_next_line(lexer);
    }
    if (!lexer_take(lexer, "end"))
        lexer_die(lexer, "the line \"end\" must come here");
    lexer->sum_after = CHECKSUM_START;
}

struct model model_read(const char *path)
{
    struct reader reader = {.merge.schema = &reader.model.schema};
    struct model *model = &reader.model;
    lexer_open(&reader.lexer, path);
    while (lexer_try_line(&reader.lexer))
        read_one(&reader);
    if (!model->group_count)
        die("%s: no model: the input is empty", reader.lexer.input.name);
    for (size_t g = 0; g < model->group_count; g++)
        encoder_prepare(&model->groups[g].encoder, model->schema.slots);
    if (reader.lacks_intervals)
        model_drop_intervals(model);
    model_complete(model);
    merge_free(&reader.merge);
    lexer_close(&reader.lexer);
    return *model;
}
