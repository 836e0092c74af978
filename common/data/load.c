#include "data/load.h"

#include "base/memory.h"
#include "data/column_types.h"
#include "table/columns.h"

#include <stdlib.h>

struct option_group load_target_options(struct load_config *config)
{
    const struct option options[] = {
        {"target", 't', "COL", "the column to predict (default: the last)",
         .text = &config->target},
        {"task", 0, "classify|regress", "classes or numbers (default: by the target)",
         .choice = &config->task},
        {0},
    };
    return options_group("What to learn", options);
}

struct option_group load_column_options(struct load_config *config)
{
    const struct option options[] = {
        {"categorical", 0, "COLS", "columns of categories, even if they are numbers",
         .text = &config->categorical, .adds = true},
        {"date", 0, "COLS", "columns of dates or times (default: recognised)",
         .text = &config->date, .adds = true},
        {"text", 0, "COLS", "columns of free text (default: recognised)", .text = &config->text,
         .adds = true},
        {"weight", 0, "COL", "the rows' weights", .text = &config->weight},
        {0},
    };
    return options_group("Columns", options);
}

struct option_group load_date_options(int *date_order)
{
    const struct option options[] = {
        {"date-order", 0, "dmy|mdy", "whether 3/9/2024 has the day or the month first",
         .choice = date_order},
        {0},
    };
    return options_group("Input", options);
}

struct loader {
    const struct load_config *config;
    struct binder binder;
    struct dataset dataset;
    size_t weight, group; /* places in a row, or NOT_FOUND */
    struct labels groups;
    bool *known_classes; /* by label id, for a model's classes */
    size_t foreign_rows; /* of other classes */
};

static void assign_roles(struct schema *schema, const struct table *table,
                         const struct load_config *config)
{
    bool *ignored = columns_flags(table, "--ignore", config->ignore);
    size_t weight = config->weight ? columns_one(table, "--weight", config->weight) : NOT_FOUND;
    schema->target = table_layout(table)->format == FORMAT_LIBSVM ? 0 : schema->width - 1;
    if (config->target)
        schema->target = columns_one(table, "--target", config->target);
    if (ignored[schema->target] || weight == schema->target)
        die_usage("%s is the target, but --ignore or --weight names it; give --target",
                  table_column_title(table, schema->target));
    for (size_t i = 0; i < schema->width; i++)
        schema->columns[i].role =
            ignored[i] || config->extent == LOAD_NO_INPUTS ? ROLE_UNUSED : ROLE_INPUT;
    if (weight != NOT_FOUND)
        schema->columns[weight].role = ROLE_WEIGHT;
    schema_target(schema)->role = ROLE_TARGET;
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
        if (column->declared || (column->role == ROLE_TARGET && type != TYPE_CATEGORY))
            die_usage("%s cannot name %s, which %s", option, column_title(column),
                      column->declared ? "another option gives a type" : "is the target");
        column->declared = true;
        column->type = type;
    }
    free(named);
}

/* The options come before what an ARFF file says, and its strings and dates are left to be
 * recognised. */
static void assign_types(struct schema *schema, const struct table *table,
                         const struct load_config *config)
{
    declare(schema, table, "--categorical", config->categorical, TYPE_CATEGORY);
    declare(schema, table, "--date", config->date, TYPE_DATE);
    declare(schema, table, "--text", config->text, TYPE_TEXT);
    for (size_t i = 0; i < schema->width; i++) {
        struct column *column = &schema->columns[i];
        enum declared_type type = table_declared_type(table, i);
        if (!column->declared && (type == DECLARED_NUMBER || type == DECLARED_CATEGORY)) {
            column->declared = true;
            column->type = type == DECLARED_NUMBER ? TYPE_NUMBER : TYPE_CATEGORY;
        }
    }
    if (table_layout(table)->format != FORMAT_LIBSVM)
        return;
    struct column *pairs = &schema->columns[1];
    if (schema->target != 0 || pairs->declared || config->ignore || config->weight || config->group)
        die_usage("%s is a LIBSVM file: its label is the target, and no option can name its other "
                  "columns",
                  table_file_name(table));
    pairs->type = TYPE_PAIRS;
    pairs->declared = true;
    pairs->bags = allocate(1, sizeof *pairs->bags);
}

static struct schema open_schema(const struct table *table, const struct load_config *config)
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
                            .date_order = load_date_order(config->date_order)};
    }
    assign_roles(&schema, table, config);
    assign_types(&schema, table, config);
    for (struct column *column = schema.columns; column < schema.columns + width; column++) {
        bool has_slot = column->role == ROLE_INPUT ||
                        (config->extent == LOAD_ALL && column->role != ROLE_TARGET);
        if (has_slot)
            column->slot = schema.slots++;
        if ((has_slot && !column->bags) || column->role == ROLE_TARGET)
            column->labels = allocate(1, sizeof *column->labels);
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

static void check_against_model(const struct binder *binder, const struct load_config *config)
{
    if (binder->target.at == NOT_FOUND && config->purpose != LOAD_TO_PREDICT)
        table_die(binder->table, NOT_FOUND,
                  "the truth is needed, but the table lacks the model's target, %s",
                  column_title(binder->target.column));
    if (config->purpose != LOAD_TO_TRAIN)
        return;
    bool same = has_type(binder, "--ignore", config->ignore, TYPE_COUNT) &&
                has_type(binder, "--categorical", config->categorical, TYPE_CATEGORY) &&
                has_type(binder, "--date", config->date, TYPE_DATE) &&
                has_type(binder, "--text", config->text, TYPE_TEXT);
    same &= !config->target ||
            columns_one(binder->table, "--target", config->target) == binder->target.at;
    same &= config->task == UNSET || config->task == (int)schema_task(binder->schema);
    if (!same)
        die_usage(
            "--init goes on with the model's columns and task, and the options describe others");
}

static void start_dataset(struct loader *loader, struct table *table, struct schema schema)
{
    struct dataset *dataset = &loader->dataset;
    *dataset = (struct dataset){.schema = schema, .inputs = grid_empty(schema.slots)};
    loader->binder =
        binder_new(&dataset->schema, table, load_date_order(loader->config->date_order));
    if (schema.open)
        dataset->counts = allocate(schema.width, sizeof *dataset->counts);
}

static size_t use_named(struct table *table, const char *option, const char *spec,
                        struct labels *labels)
{
    return spec ? table_use(table, columns_one(table, option, spec),
                            labels ? VALUE_LABEL : VALUE_NUMBER, labels)
                : NOT_FOUND;
}

static void bind(struct table *table, void *context)
{
    struct loader *loader = context;
    const struct load_config *config = loader->config;
    if (config->on_layout)
        config->on_layout(table, config->context);
    if (!config->schema && table_layout_number(table) == 1)
        start_dataset(loader, table, open_schema(table, config));
    binder_bind(&loader->binder);
    if (config->schema)
        check_against_model(&loader->binder, config);
    loader->weight = use_named(table, "--weight", config->weight, NULL);
    loader->group = use_named(
        table, "--group", config->purpose == LOAD_TO_TRAIN ? config->group : NULL, &loader->groups);
}

static double read_open_target(struct loader *loader, const double *row)
{
    struct binder *binder = &loader->binder;
    double target = binder_target(binder, row);
    size_t id = isnan(target) ? value_unbox(target) : NOT_FOUND;
    double number = id == NOT_FOUND ? target : labels_value(binder->target.column->labels, id);
    if (isinf(number) && loader->config->task != TASK_CLASSIFY)
        table_refuse(binder->table, binder->target.at, "is not a finite number");
    if (isnan(number))
        counts_add_other(&loader->dataset.counts[binder->schema->target], binder->table, id);
    return target;
}

static double read_known_target(struct loader *loader, const double *row)
{
    struct binder *binder = &loader->binder;
    enum load_purpose purpose = loader->config->purpose;
    double target = purpose == LOAD_TO_PREDICT ? NAN : binder_target(binder, row);
    if (!loader->known_classes || isnan(target) ||
        (target != VALUE_UNSEEN && loader->known_classes[(size_t)target]))
        return target;
    if (purpose == LOAD_TO_TRAIN)
        table_refuse(binder->table, binder->target.at, "is not one of the model's classes");
    loader->foreign_rows++;
    return NAN;
}

/* Keeps what inference needs to know of a row's inputs. */
static void count_inputs(struct loader *loader, const double *values, bool has_nan)
{
    const struct binder *binder = &loader->binder;
    struct dataset *dataset = &loader->dataset;
    if (!has_nan && !loader->config->date && dataset->rows)
        return;
    for (size_t slot = 0; slot < binder->input_count; slot++) {
        const struct bound_column *bound = &binder->inputs[slot];
        size_t i = bound->column->position;
        if (isnan(values[slot]))
            counts_add_other(&dataset->counts[i], binder->table, value_unbox(values[slot]));
        else if (bound->column->type == TYPE_DATE)
            counts_add_other(&dataset->counts[i], binder->table, (size_t)values[slot]);
        if (!dataset->rows && bound->place != NOT_FOUND)
            dataset->schema.columns[i].decimal_mark =
                table_value_reader(binder->table, bound->place)->decimal_mark;
    }
}

static void add_row(struct loader *loader, struct table *table, const double *row)
{
    const struct load_config *config = loader->config;
    struct dataset *dataset = &loader->dataset;
    const double *values = binder_inputs(&loader->binder, row);
    bool has_nan = grid_add(&dataset->inputs, values);
    if (!config->schema)
        count_inputs(loader, values, has_nan);
    double target = (config->schema ? read_known_target : read_open_target)(loader, row);
    size_t id = isnan(target) ? value_unbox(target) : NOT_FOUND;
    const struct labels *labels = loader->binder.target.column->labels;
    if (config->nonnegative && (id == NOT_FOUND ? target : labels_value(labels, id)) < 0)
        table_refuse(table, loader->binder.target.at,
                     "is negative, but this --loss needs 0 or more");
    dataset_append(&dataset->targets, dataset->rows, target);
    if (loader->weight != NOT_FOUND) {
        if (!(row[loader->weight] >= 0))
            table_refuse(table, table_column_at(table, loader->weight),
                         "is not a weight of 0 or more");
        dataset_append(&dataset->weights, dataset->rows, row[loader->weight]);
    }
    if (loader->group != NOT_FOUND) {
        if (isnan(row[loader->group]))
            table_die(table, table_column_at(table, loader->group), "the group is missing");
        dataset_append(&dataset->groups, dataset->rows, row[loader->group]);
    }
    if (config->on_row)
        config->on_row(&loader->binder, values, config->context);
    dataset->rows++;
}

static void infer_types(struct loader *loader)
{
    struct dataset *dataset = &loader->dataset;
    for (size_t slot = 0; slot < loader->binder.input_count; slot++) {
        size_t i = loader->binder.inputs[slot].column->position;
        counts_type_input(&dataset->counts[i], dataset, &dataset->schema.columns[i]);
    }
    counts_type_target(&dataset->counts[dataset->schema.target], dataset,
                       loader->config->nonnegative ? TASK_REGRESS : loader->config->task);
    recognise_columns(dataset);
    dataset->schema.open = false;
}

static bool *flag_classes(const struct load_config *config)
{
    bool *known = allocate(labels_count(schema_target(config->schema)->labels), sizeof *known);
    for (size_t i = 0; i < config->class_count; i++)
        known[config->classes[i]] = true;
    return known;
}

struct dataset load_dataset(struct operands files, const struct load_config *config)
{
    const char *asked[] = {config->target, config->ignore, config->categorical, config->weight,
                           config->group,  config->kept,   config->date,        config->text};
    struct loader loader = {.config = config};
    struct table table = {.files = files,
                          .config = config->table,
                          .bind = bind,
                          .context = &loader,
                          .hints = {.other_formats = true, .least_width = 2}};
    if (config->schema) {
        start_dataset(&loader, &table, *config->schema);
        loader.known_classes = config->class_count ? flag_classes(config) : NULL;
    }
    for (size_t i = 0; i < COUNT(asked); i++)
        columns_ask(&table, asked[i]);
    table_open(&table);
    for (const double *row; (row = table_next(&table));)
        add_row(&loader, &table, row);
    if (loader.foreign_rows)
        warning("%s: %zu row%s of a class that training lacks, and so without a target",
                table_file_name(&table), loader.foreign_rows,
                loader.foreign_rows == 1 ? " is" : "s are");
    table_close(&table);
    if (!config->schema)
        infer_types(&loader);
    binder_free(&loader.binder);
    labels_free(&loader.groups);
    free(loader.known_classes);
    return loader.dataset;
}
