#include "model/model_read.h"

#include "base/memory.h"
#include "feature/cross.h"
#include "model/model_read_old.h"
#include "model/spelling.h"
#include "model/summary_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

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

/* Returns whether it is what the models before had. */
static bool read_setting(struct lexer *lexer, const char *keyword, char **setting)
{
    char *text = lexer_take(lexer, keyword) ? lexer_new_text(lexer) : NULL;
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
    same &= read_setting(lexer, "time", &origin->time);
    origin->ordered = lexer_take(lexer, "ordered");
    origin->balance = lexer_take(lexer, "balance");
    same &= origin->ordered == before.ordered && origin->balance == before.balance;
    origin->differs |= reader->model.committee_count && !same;
    if (has_line)
        lexer_next_line(lexer);
}

static void read_columns(struct model_reader *reader)
{
    struct lexer *lexer = &reader->lexer;
    reader->listed_count = 0;
    for (struct column column; read_column_name(lexer, &column); lexer_next_line(lexer)) {
        if (column.role == ROLE_INPUT && reader->format == 3)
            lexer_take(lexer, "optional"); /* the word has no effect */
        column.type = column.role == ROLE_UNUSED ? TYPE_NUMBER : read_type(lexer);
        struct column *merged = read_listed_column(reader, column);
        if (column.role != ROLE_UNUSED) {
            spelling_join(merged, spelling_read(lexer, reader->format), lexer);
            summary_read(&reader->model.summary, merged, lexer);
        }
    }
    merge_end_list(&reader->merge, lexer);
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

/* The further columns of a feature, whose numbers come next. */
static void read_partners(struct model_reader *reader, struct feature *feature,
                          const struct column *own)
{
    const struct column *columns = reader->model.schema.columns;
    if (feature->ops->has_partner)
        feature->partner = (size_t)(read_input_number(reader) - columns);
    bool suits = !feature->ops->has_partner || columns[feature->partner].type == own->type;
    if (feature->ops == &cross_feature) {
        cross_add_part(feature, columns, (size_t)(own - columns));
        while (feature->part_count < MAX_PARTS && lexer_take(&reader->lexer, "and"))
            cross_add_part(feature, columns, (size_t)(read_input_number(reader) - columns));
    }
    for (size_t i = 0; i < feature->part_count; i++)
        suits &= columns[feature->parts[i].column].type <= TYPE_CATEGORY;
    if (!suits)
        lexer_die(&reader->lexer, "a feature does not suit the type of its column");
}

/* It has outputs for so many targets, from the first one on. */
static struct committee read_committee(struct model_reader *reader, size_t targets)
{
    struct lexer *lexer = &reader->lexer;
    struct committee committee = {0};
    while (lexer_take(lexer, "feature")) {
        struct column *column = read_input_number(reader);
        struct feature feature = {0};
        feature.rule =
            (signed char)(lexer_take(lexer, "increasing") ? 1 : -lexer_take(lexer, "decreasing"));
        feature.flagged = lexer_take(lexer, "flagged");
        feature.place = lexer_take(lexer, "lookups")  ? LOOKUPS
                        : lexer_take(lexer, "sparse") ? SPARSE
                                                      : DENSE;
        for (const struct feature_ops *const *ops = feature_table; *ops && !feature.ops; ops++)
            feature.ops = lexer_take(lexer, (*ops)->keyword) ? *ops : NULL;
        if (!feature.ops || (feature.ops->type != column->type && feature.ops != &cross_feature))
            lexer_die(lexer, "a feature does not suit the type of its column");
        if (feature.rule && (feature.ops != &number_feature || feature.place != DENSE))
            lexer_die(lexer, "only a number with dense inputs can have a rule");
        if (feature.flagged && feature.ops == &cross_feature)
            lexer_die(lexer, "a cross cannot be flagged");
        read_partners(reader, &feature, column);
        read_feature(reader, &committee, feature, column);
    }
    for (size_t t = 0; t < targets; t++) {
        if (!lexer_take(lexer, "outputs"))
            lexer_die(lexer, "the line \"outputs\" must come here");
        read_head(reader, &committee, schema_target(&reader->model.schema, t));
    }
    read_members(reader, &committee);
    return committee;
}

static struct doubt read_doubt(struct model_reader *reader)
{
    struct lexer *lexer = &reader->lexer;
    struct doubt doubt = {.deviation = lexer_number(lexer)};
    while (doubt.cause < DOUBT_COUNT && !lexer_take(lexer, doubt_keywords[doubt.cause]))
        doubt.cause++;
    if (doubt.cause == DOUBT_COUNT)
        lexer_die(lexer, "a wider interval needs a known cause");
    if (doubt.cause != DOUBT_ALWAYS)
        doubt.column = (size_t)(read_input_number(reader) - reader->model.schema.columns);
    if (doubt.cause == DOUBT_AFTER)
        doubt.end = lexer_number(lexer);
    return doubt;
}

static struct intervals read_intervals(struct model_reader *reader)
{
    struct lexer *lexer = &reader->lexer;
    struct intervals intervals = read_scores(reader);
    for (; lexer_take(lexer, "wider"); lexer_next_line(lexer))
        intervals_add_doubt(&intervals, read_doubt(reader));
    for (; lexer_take(lexer, "zeros"); lexer_next_line(lexer)) {
        double share = lexer_number(lexer);
        intervals_add_zero_step(&intervals, (struct zero_step){lexer_number(lexer), share});
    }
    if (lexer_is_at(lexer, "feature"))
        intervals.noise = read_committee(reader, 1);
    committees_normalise(&intervals.noise, 1);
    return intervals;
}

static void read_committees(struct model_reader *reader)
{
    struct lexer *lexer = &reader->lexer;
    read_columns(reader);
    do
        model_add(&reader->model, read_committee(reader, reader->model.schema.target_count));
    while (lexer_is_at(lexer, "feature"));
    while (lexer_take(lexer, "intervals"))
        model_add_intervals(&reader->model, read_intervals(reader));
}

/* From "nn-model" to "end". Its networks get weights that sum to 1. */
static void read_one(struct model_reader *reader)
{
    struct lexer *lexer = &reader->lexer;
    size_t first = reader->model.committee_count;
    read_version(reader);
    read_origin(reader);
    (reader->format < 3 ? model_read_old_committees : read_committees)(reader);
    committees_normalise(reader->model.committees + first, reader->model.committee_count - first);
    if (lexer_take(lexer, "checksum")) {
        if (lexer_number(lexer) != lexer->sum)
            lexer_die(lexer, "the checksum differs; if you edited the model, delete this line");
        lexer_next_line(lexer);
    }
    if (!lexer_take(lexer, "end"))
        lexer_die(lexer, "the line \"end\" must come here");
    lexer->sum_after = CHECKSUM_START;
}

static void check_joined_rules(struct model *model, const char *file)
{
    enum { FALLS = 1, FREE = 2, RISES = 4 };
    unsigned char *ways = allocate(model->schema.count, sizeof *ways);
    for (size_t c = 0; c < model->committee_count; c++) {
        const struct encoder *encoder = &model->committees[c].encoder;
        for (const struct feature *f = encoder->features; f < encoder->features + encoder->count;
             f++)
            ways[f->column] |= f->rule > 0 ? RISES : f->rule < 0 ? FALLS : FREE;
    }
    for (size_t i = 0; i < model->schema.count && !model->origin.breaks_rules; i++) {
        model->origin.breaks_rules = ways[i] & (ways[i] - 1);
        if (model->origin.breaks_rules)
            warning("%s: the joined models do not all have the same rule for %s, so together they "
                    "may break it",
                    file, column_title(&model->schema.columns[i]));
    }
    free(ways);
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
    if (!model->committee_count)
        die("%s: no model: the input is empty", reader.lexer.input.name);
    if (!all_have_intervals)
        model_drop_intervals(model);
    model_complete(model);
    check_joined_rules(model, reader.lexer.input.name);
    for (size_t t = 0; t < model->schema.target_count && model->schema.target_count > 1; t++)
        if (model->outputs[t].classes.count > 2)
            die("%s: each of several targets can have only two classes", reader.lexer.input.name);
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
