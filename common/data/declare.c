#include "data/declare.h"

#include "base/memory.h"
#include "table/columns.h"
#include "text/sets.h"

#include <stdlib.h>

static void assign_roles(struct schema *schema, const struct table *table,
                         const struct load_config *config)
{
    bool *ignored = columns_flags(table, "--ignore", config->ignore);
    bool *targets = columns_flags(table, "--target", config->target);
    size_t weight = config->weight ? columns_one(table, "--weight", config->weight) : NOT_FOUND;
    if (!config->target)
        targets[table_layout(table)->format == FORMAT_LIBSVM ? 0 : schema->width - 1] = true;
    for (size_t i = 0; i < schema->width; i++) {
        if (targets[i] && (ignored[i] || i == weight))
            die_usage("%s is the target, but --ignore or --weight names it; give --target",
                      table_column_title(table, i));
        schema->columns[i].role = i == weight ? ROLE_WEIGHT : ignored[i] ? ROLE_UNUSED : ROLE_INPUT;
        if (targets[i])
            schema_add_target(schema, i);
    }
    if (!schema->target_count)
        die_usage("--target names no column");
    free(targets);
    free(ignored);
}

static void declare(struct schema *schema, const struct table *table, const char *option,
                    const char *specs, enum column_type type)
{
    bool *named = columns_flags(table, option, specs);
    for (struct column *column = schema->columns; column < schema->columns + schema->width;
         column++) {
        if (!named[column->position])
            continue;
        if (column->declared || (column->role == ROLE_TARGET && type > TYPE_CATEGORY))
            die_usage("%s cannot name %s, which %s", option, column_title(column),
                      column->declared ? "another option gives a type" : "is the target");
        column->declared = column->by_option = true;
        column->type = type;
    }
    free(named);
}

/* An ARFF string is no number, but may still be recognised as text or a date. */
static void believe(struct column *column, struct declaration declaration, bool has_formats)
{
    static const enum column_type types[] = {[DECLARED_NUMBER] = TYPE_NUMBER,
                                             [DECLARED_CATEGORY] = TYPE_CATEGORY,
                                             [DECLARED_TEXT] = TYPE_CATEGORY,
                                             [DECLARED_DATE] = TYPE_DATE};
    const char *pattern = declaration.date_pattern;
    bool is_date = declaration.type == DECLARED_DATE;
    if (!declaration.type || (is_date && column->role == ROLE_TARGET))
        return;
    if (!column->declared) {
        column->type = types[declaration.type];
        column->declared = declaration.type != DECLARED_TEXT;
    }
    column->spelling.literal =
        types[declaration.type] == TYPE_CATEGORY && column->type == TYPE_CATEGORY;
    if (declaration.unknown_code && column->type == TYPE_DATE && column->role == ROLE_INPUT &&
        !has_formats)
        die("%s: the code \"%.80s\" in its pattern of dates cannot be read; give --date-format",
            column_title(column), declaration.unknown_code);
    if (pattern && column->type == TYPE_DATE)
        column_add_date_format(column, pattern);
}

static void declare_tags(struct schema *schema, const struct load_config *config)
{
    struct column *target = schema_target(schema, 0);
    if (schema->target_count > 1 || target->declared || config->task == TASK_REGRESS ||
        config->nonnegative)
        die_usage(
            "--multi-label needs one target that holds sets of tags, not numbers or categories");
    target->type = TYPE_TAGS;
    target->declared = true;
    target->spelling.separator = sets_separator(config->tag_separator);
    target->bags = allocate(1, sizeof *target->bags);
}

/* The options come before what an ARFF file says. */
static void assign_types(struct schema *schema, const struct table *table,
                         const struct load_config *config)
{
    declare(schema, table, "--number", config->number, TYPE_NUMBER);
    declare(schema, table, "--categorical", config->categorical, TYPE_CATEGORY);
    declare(schema, table, "--date", config->date, TYPE_DATE);
    declare(schema, table, "--text", config->text, TYPE_TEXT);
    if (config->tag_separator)
        declare_tags(schema, config);
    for (size_t i = 0; i < schema->width; i++)
        believe(&schema->columns[i], table_declaration(table, i), config->date_formats.count);
    if (table_layout(table)->format != FORMAT_LIBSVM)
        return;
    struct column *pairs = &schema->columns[1];
    if (pairs->role == ROLE_TARGET || pairs->declared || config->ignore || config->weight ||
        config->group)
        die_usage("%s is a LIBSVM file: its label is the target, and no option can name its other "
                  "columns",
                  table_file_name(table));
    pairs->type = TYPE_PAIRS;
    pairs->declared = true;
    pairs->bags = allocate(1, sizeof *pairs->bags);
}

struct schema declare_schema(const struct table *table, const struct load_config *config)
{
    size_t width = table_width(table);
    struct schema schema = {.columns = allocate(width, sizeof *schema.columns),
                            .count = width,
                            .width = width,
                            .open = true,
                            .missing = config->table.missing};
    for (size_t i = 0; i < width; i++) {
        const char *name = table_name(table, i);
        schema.columns[i] =
            (struct column){.name = name ? duplicate_text(name, strlen(name)) : NULL,
                            .position = i,
                            .spelling.format = MODEL_FORMAT,
                            .date_order = load_date_order(config->date_order)};
    }
    assign_roles(&schema, table, config);
    assign_types(&schema, table, config);
    size_t time = config->time ? columns_one(table, "--time", config->time) : NOT_FOUND;
    for (struct column *column = schema.columns; column < schema.columns + width; column++) {
        bool has_slot = column->role == ROLE_INPUT ||
                        (column->role == ROLE_UNUSED && column->position == time) ||
                        (config->extent == LOAD_ALL && column->role != ROLE_TARGET);
        if (has_slot)
            column->slot = schema.slots++;
        if ((!has_slot || column->bags) && column->role != ROLE_TARGET)
            continue;
        column->labels = allocate(1, sizeof *column->labels);
        column->labels->verbatim = column->type == TYPE_DATE || column->spelling.literal;
    }
    return schema;
}

/* Whether each of the model's inputs that an option names has this type. */
static bool has_type(const struct binder *binder, const char *option, const char *specs,
                     enum column_type type)
{
    bool *named = columns_flags(binder->table, option, specs), same = true;
    for (size_t i = 0; i < binder->input_count; i++) {
        const struct bound_column *bound = &binder->inputs[i];
        same &= bound->at == NOT_FOUND || !named[bound->at] || bound->column->type == type;
    }
    free(named);
    return same;
}

static bool names_the_targets(const struct binder *binder, const char *specs)
{
    size_t count, *named = columns_many(binder->table, "--target", specs, &count), found = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t t = 0; t < binder->schema->target_count; t++)
            found += named[i] == binder->targets[t].at;
    free(named);
    return found == count && count == binder->schema->target_count;
}

void declare_check(const struct binder *binder, const struct load_config *config)
{
    for (size_t t = 0; t < binder->schema->target_count; t++)
        if (binder->targets[t].at == NOT_FOUND && config->purpose != LOAD_TO_PREDICT)
            table_die(binder->table, NOT_FOUND,
                      "the truth is needed, but the table lacks the model's target, %s",
                      column_title(binder->targets[t].column));
    if (config->purpose != LOAD_TO_TRAIN)
        return;
    bool same = has_type(binder, "--ignore", config->ignore, TYPE_COUNT) &&
                has_type(binder, "--number", config->number, TYPE_NUMBER) &&
                has_type(binder, "--categorical", config->categorical, TYPE_CATEGORY) &&
                has_type(binder, "--date", config->date, TYPE_DATE) &&
                has_type(binder, "--text", config->text, TYPE_TEXT);
    same &= !config->target || names_the_targets(binder, config->target);
    same &= !config->tag_separator ||
            *config->tag_separator == binder->targets->column->spelling.separator;
    same &= config->task == UNSET || config->task == (int)schema_task(binder->schema);
    if (!same)
        die_usage(
            "--init keeps the model's columns and task, but the options ask for different ones");
}
