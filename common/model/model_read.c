#include "model/model_file.h"

#include "base/memory.h"
#include "model/spelling.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const char *const type_keywords[TYPE_COUNT] = {[TYPE_NUMBER] = "number",
                                               [TYPE_CATEGORY] = "categories",
                                               [TYPE_DATE] = "date",
                                               [TYPE_TEXT] = "text",
                                               [TYPE_PAIRS] = "pairs"};

const char *const order_keywords[DATE_MDY_DOTS + 1] = {
    [DATE_DMY] = "dmy", [DATE_MDY] = "mdy", [DATE_MDY_DOTS] = "mdy-dots"};

static void read_version(struct model_reader *reader)
{
    struct lexer *lexer = &reader->lexer;
    if (!lexer_take(lexer, "nn-model")) {
        if (reader->format)
            lexer_die(lexer, "only another model can follow the line \"end\"");
        die("%s: not a model, which starts with \"nn-model\"", lexer->input.name);
    }
    double version = lexer_number(lexer);
    if (version < 1 || version > MODEL_FORMAT || version != floor(version))
        die("%s: the model has format %g, but this release reads only formats 1 to %d; it may need "
            "a newer one",
            lexer->input.name, version, MODEL_FORMAT);
    reader->format = (int)version;
    lexer->comments = &reader->model.origin.comments;
    lexer_next_line(lexer);
    lexer->comments = NULL;
    bool listed = lexer_take(lexer, "missing");
    merge_missing(&reader->merge, listed                ? lexer_text(lexer)
                                  : reader->format == 1 ? FORMAT_1_MISSING
                                                        : DEFAULT_MISSING);
    if (listed)
        lexer_next_line(lexer);
}

static char *read_new_text(struct lexer *lexer)
{
    const char *text = lexer_text(lexer);
    return duplicate_text(text, strlen(text));
}

/* Returns whether it is what the models before had. */
static bool read_setting(struct lexer *lexer, const char *keyword, char **setting)
{
    char *text = lexer_take(lexer, keyword) ? read_new_text(lexer) : NULL;
    bool same = text && *setting ? !strcmp(text, *setting) : text == *setting;
    free(*setting);
    *setting = text;
    return same;
}

static void read_origin(struct model_reader *reader)
{
    struct lexer *lexer = &reader->lexer;
    struct origin *origin = &reader->model.origin, before = *origin;
    bool has_line = lexer_take(lexer, "training");
    bool same = read_setting(lexer, "loss", &origin->loss);
    same &= read_setting(lexer, "weight", &origin->weight);
    same &= read_setting(lexer, "group", &origin->group);
    origin->ordered = lexer_take(lexer, "ordered");
    origin->balance = lexer_take(lexer, "balance");
    same &= origin->ordered == before.ordered && origin->balance == before.balance;
    origin->differs |= reader->model.group_count && !same;
    if (has_line)
        lexer_next_line(lexer);
}

bool read_column_name(struct lexer *lexer, struct column *column)
{
    *column = (struct column){.role = ROLE_UNUSED};
    if (lexer_take(lexer, "input"))
        column->role = ROLE_INPUT;
    else if (lexer_take(lexer, "target"))
        column->role = ROLE_TARGET;
    else if (!lexer_take(lexer, "unused"))
        return false;
    column->name = lexer_take(lexer, "?") ? NULL : read_new_text(lexer);
    return true;
}

enum column_type read_type(struct lexer *lexer)
{
    for (enum column_type type = 0; type < TYPE_COUNT; type++)
        if (lexer_take(lexer, type_keywords[type]))
            return type;
    lexer_die(lexer, "a column has no type");
}

/* Models that answer together but saw different orders of day and month leave the order open. */
static void read_notation(struct lexer *lexer, struct column *column)
{
    if (lexer_take(lexer, "decimal-point"))
        column->decimal_mark = '.';
    else if (lexer_take(lexer, "decimal-comma"))
        column->decimal_mark = ',';
    for (enum date_order order = DATE_DMY; order <= DATE_MDY_DOTS; order++) {
        if (lexer_take(lexer, order_keywords[order])) {
            column->orders_differ |= column->date_order && column->date_order != order;
            column->date_order = column->orders_differ ? DATE_ORDER_UNKNOWN : order;
        }
    }
}

struct column *read_listed_column(struct model_reader *reader, struct column column)
{
    if (column.role == ROLE_TARGET && (reader->targets++ || column.type > TYPE_CATEGORY))
        lexer_die(&reader->lexer, "there must be one target, of numbers or classes");
    size_t index = merge_column(&reader->merge, column, &reader->lexer);
    struct column *merged = &reader->model.schema.columns[index];
    reader->listed = grow(reader->listed, reader->listed_count, sizeof index);
    reader->listed[reader->listed_count++] = index;
    if (column.type > TYPE_DATE && !merged->bags)
        merged->bags = allocate(1, sizeof *merged->bags);
    if ((column.type == TYPE_CATEGORY || column.type == TYPE_TEXT) && !merged->labels)
        merged->labels = allocate(1, sizeof *merged->labels);
    if (!merged->labels)
        read_notation(&reader->lexer, merged);
    return merged;
}

void read_list_end(struct model_reader *reader)
{
    if (!reader->targets)
        lexer_die(&reader->lexer, "above this line there must be inputs and one target");
    merge_end_list(&reader->merge, &reader->lexer);
}

static void read_columns(struct model_reader *reader)
{
    struct lexer *lexer = &reader->lexer;
    reader->listed_count = reader->targets = 0;
    for (struct column column; read_column_name(lexer, &column); lexer_next_line(lexer)) {
        column.optional = column.role == ROLE_INPUT && lexer_take(lexer, "optional");
        column.type = column.role == ROLE_UNUSED ? TYPE_NUMBER : read_type(lexer);
        struct column *merged = read_listed_column(reader, column);
        if (column.role != ROLE_UNUSED) {
            spelling_join(merged, spelling_read(lexer), lexer);
            summary_read(&reader->model.summary, merged, lexer);
        }
    }
    read_list_end(reader);
}

void read_feature(struct model_reader *reader, struct group *group, struct feature feature,
                  struct column *column)
{
    if (!(feature.kind->places >> feature.place & 1))
        lexer_die(&reader->lexer,
                  "the word \"sparse\" or \"lookups\" is missing, or does not suit this feature");
    feature.column = (size_t)(column - reader->model.schema.columns);
    feature.slot = column->slot;
    feature.kind->read(&feature, column, &reader->lexer);
    encoder_add(&group->encoder, feature);
}

static void read_link(struct lexer *lexer, struct head *head)
{
    head->link = lexer_take(lexer, "log")     ? LINK_LOG
                 : lexer_take(lexer, "log1p") ? LINK_LOG1P
                                              : LINK_IDENTITY;
    head->knee = head->link ? lexer_number(lexer) : 0;
    if (fabs(head->knee) > 710)
        lexer_die(lexer, "a logarithm is too large");
    head->floored = lexer_take(lexer, "floor");
    head->floor = head->floored ? lexer_number(lexer) : 0;
}

void read_head(struct model_reader *reader, struct group *group)
{
    struct column *target = schema_target(&reader->model.schema);
    struct head *head = &group->head;
    if (target->type == TYPE_NUMBER) {
        read_link(&reader->lexer, head);
        head->scaler = scaler_read(&reader->lexer, false);
        return;
    }
    vocabulary_read(&head->classes, target, &reader->lexer);
    if (head->classes.count < 2 || labels_count(head->classes.labels) > MAX_CLASSES)
        lexer_die(&reader->lexer, "a model has from 2 classes to the limit of 10,000");
}

void read_members(struct model_reader *reader, struct group *group)
{
    struct lexer *lexer = &reader->lexer;
    if (encoder_is_empty(&group->encoder))
        lexer_die(lexer, "above this line there must be inputs and one target");
    encoder_prepare(&group->encoder);
    if (reader->format > 1 && !lexer_take(lexer, "network"))
        lexer_die(lexer, "a network was expected");
    do {
        struct member member = {.weight = 1};
        if (reader->format > 1) {
            member.weight = lexer_take(lexer, "weight") ? lexer_number(lexer) : 1;
            if (member.weight < 1e-30 || member.weight > 1e30)
                lexer_die(lexer, "a network's weight is not above 0, or is too large");
            lexer_next_line(lexer);
        }
        member.network = network_file_read(&group->encoder, &group->head, lexer);
        group_add(group, member);
    } while (reader->format > 1 && lexer_take(lexer, "network"));
}

/* The input column whose number comes next. */
static struct column *read_input_number(struct model_reader *reader)
{
    size_t number = lexer_count(&reader->lexer, reader->listed_count);
    struct column *column =
        number ? &reader->model.schema.columns[reader->listed[number - 1]] : NULL;
    if (!column || column->role != ROLE_INPUT)
        lexer_die(&reader->lexer, "column %zu is not an input", number);
    return column;
}

static struct group read_group(struct model_reader *reader)
{
    struct lexer *lexer = &reader->lexer;
    struct group group = {0};
    while (lexer_take(lexer, "feature")) {
        struct column *column = read_input_number(reader);
        struct feature feature = {.flagged = lexer_take(lexer, "flagged")};
        feature.place = lexer_take(lexer, "lookups")  ? LOOKUPS
                        : lexer_take(lexer, "sparse") ? SPARSE
                                                      : DENSE;
        for (const struct feature_kind *const *kind = feature_kinds; *kind && !feature.kind; kind++)
            feature.kind = lexer_take(lexer, (*kind)->keyword) ? *kind : NULL;
        if (!feature.kind || feature.kind->type != column->type)
            lexer_die(lexer, "a feature does not suit the type of its column");
        if (feature.kind == &gap_feature)
            feature.partner = (size_t)(read_input_number(reader) - reader->model.schema.columns);
        read_feature(reader, &group, feature, column);
    }
    if (!lexer_take(lexer, "outputs"))
        lexer_die(lexer, "the line \"outputs\" must come here");
    read_head(reader, &group);
    read_members(reader, &group);
    return group;
}

struct intervals read_scores(struct model_reader *reader)
{
    if (schema_task(&reader->model.schema) != TASK_REGRESS)
        lexer_die(&reader->lexer, "only a regression can have intervals");
    struct intervals intervals = {0};
    if (lexer_take(&reader->lexer, "power")) {
        intervals.power = lexer_number(&reader->lexer);
        intervals.offset = lexer_number(&reader->lexer);
        if ((intervals.power != 0.5 && intervals.power != 1) || intervals.offset < 0)
            lexer_die(&reader->lexer, "a power is 0.5 or 1, and its offset is not below 0");
    }
    intervals.conformal = conformal_read(&reader->lexer);
    return intervals;
}

static void read_groups(struct model_reader *reader)
{
    struct lexer *lexer = &reader->lexer;
    read_columns(reader);
    do
        model_add(&reader->model, read_group(reader));
    while (lexer_is_at(lexer, "feature"));
    while (lexer_take(lexer, "intervals")) {
        struct intervals intervals = read_scores(reader);
        if (lexer_is_at(lexer, "feature"))
            intervals.noise = read_group(reader);
        groups_normalise(&intervals.noise, 1);
        model_add_intervals(&reader->model, intervals);
    }
}

/* From "nn-model" to "end". Its networks get weights that sum to 1. */
static void read_one(struct model_reader *reader)
{
    struct lexer *lexer = &reader->lexer;
    size_t first = reader->model.group_count;
    read_version(reader);
    read_origin(reader);
    (reader->format < 3 ? read_old_groups : read_groups)(reader);
    groups_normalise(reader->model.groups + first, reader->model.group_count - first);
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
    struct model_reader reader = {.merge.schema = &reader.model.schema};
    struct model *model = &reader.model;
    lexer_open(&reader.lexer, path);
    bool all_have_intervals = true;
    while (lexer_try_line(&reader.lexer)) {
        size_t before = model->interval_count;
        read_one(&reader);
        all_have_intervals &= model->interval_count > before;
    }
    if (!model->group_count)
        die("%s: no model: the input is empty", reader.lexer.input.name);
    if (!all_have_intervals)
        model_drop_intervals(model);
    model_complete(model);
    free(reader.listed);
    merge_free(&reader.merge);
    lexer_close(&reader.lexer);
    return *model;
}

/* Only a regular file can be looked at without using it up. */
static bool is_model_file(const char *path)
{
    char start[sizeof "nn-model "] = "";
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "r") : NULL;
    bool found = file && fgets(start, sizeof start, file) && !strcmp(start, "nn-model ");
    if (file)
        fclose(file);
    return found;
}

struct model model_read_option(const char *path, struct operands tables)
{
    for (size_t i = 0; i < tables.count; i++)
        if (is_model_file(tables.at[i]))
            die_usage("%s is a model, not a table; give it as -m %s", tables.at[i], tables.at[i]);
    if (!path && isatty(STDIN_FILENO))
        die_usage("there is no model; give one with -m FILE, or pipe one in from nn-train");
    return model_read(path ? path : "-");
}
