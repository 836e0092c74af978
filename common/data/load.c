#include "data/load.h"

#include "base/memory.h"
#include "data/column_counts.h"
#include "data/pairs.h"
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

struct option_group load_date_options(int *date_order)
{
    const struct option options[] = {
        {"date-order", 0, "dmy|mdy", "whether 3/9/2024 has the day or the month first",
         .choice = date_order},
        {0},
    };
    return options_group("Input", options);
}

/* A row of the table is the inputs, the target, and then the weight and the group if any. */
struct loader {
    const struct load_config *config;
    struct dataset dataset;
    size_t *columns;      /* of each slot */
    size_t weight, group; /* places in a row */
    struct labels groups;
    size_t values; /* of a row that are inputs; those of LIBSVM are read apart */
    struct libsvm_row pairs;
};

static void assign_roles(struct schema *schema, const struct table *table,
                         const struct load_config *config)
{
    bool *ignored = columns_flags(table, "--ignore", config->ignore);
    size_t weight = config->weight ? columns_one(table, "--weight", config->weight) : NOT_FOUND;
    schema->target = table->plan.layout.format == FORMAT_LIBSVM ? 0 : schema->width - 1;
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
    if (table->plan.layout.format != FORMAT_LIBSVM)
        return;
    struct column *pairs = &schema->columns[1];
    if (schema->target != 0 || pairs->declared || config->ignore || config->weight || config->group)
        die_usage("%s is a LIBSVM file: its label is the target, and no option can name its other "
                  "columns",
                  table->input.name);
    pairs->type = TYPE_PAIRS;
    pairs->declared = true;
    pairs->bags = allocate(1, sizeof *pairs->bags);
}

static void make_schema(struct loader *loader, const struct table *table)
{
    const struct load_config *config = loader->config;
    struct schema *schema = &loader->dataset.schema;
    size_t width = schema->width = schema->count = table_width(table);
    schema->columns = allocate(width, sizeof *schema->columns);
    for (size_t i = 0; i < width; i++) {
        const char *name = table_name(table, i);
        schema->columns[i] =
            (struct column){.name = name ? duplicate_text(name, strlen(name)) : NULL,
                            .position = i,
                            .date_order = load_date_order(config->date_order)};
    }
    assign_roles(schema, table, config);
    assign_types(schema, table, config);
    loader->columns = allocate(width, sizeof *loader->columns);
    for (struct column *column = schema->columns; column < schema->columns + width; column++) {
        bool has_slot = column->role == ROLE_INPUT ||
                        (config->extent == LOAD_ALL && column->role != ROLE_TARGET);
        if (has_slot)
            loader->columns[column->slot = schema->slots++] = column->position;
        if ((has_slot && !column->bags) || column->role == ROLE_TARGET)
            column->labels = allocate(1, sizeof *column->labels);
        loader->values += has_slot && !column->bags;
    }
    loader->dataset.counts = allocate(width, sizeof *loader->dataset.counts);
    loader->dataset.inputs = grid_empty(schema->slots);
}

static void bind(struct table *table, void *context)
{
    struct loader *loader = context;
    const struct load_config *config = loader->config;
    const struct schema *schema = &loader->dataset.schema;
    if (config->on_layout)
        config->on_layout(table, config->context);
    if (table->layouts == 1)
        make_schema(loader, table);
    else if ((table->plan.layout.format == FORMAT_LIBSVM) !=
             (schema->columns[schema->width - 1].type == TYPE_PAIRS))
        table_die(table, NOT_FOUND, "LIBSVM files and tables cannot be read as one");
    else if (table_width(table) != schema->width &&
             !(table_name(table, 0) && schema->columns[0].name))
        table_die(table, NOT_FOUND, "%zu fields, but the table has %zu", table_width(table),
                  schema->width);
    for (size_t slot = 0; slot < loader->values; slot++) {
        const struct column *column = &schema->columns[loader->columns[slot]];
        table_use(table, columns_follow(table, loader->columns[slot]),
                  column->type == TYPE_NUMBER ? VALUE_MIXED : VALUE_LABEL, column->labels);
    }
    table_use(table, columns_follow(table, schema->target), VALUE_TARGET,
              schema_target(schema)->labels);
    if (config->weight)
        loader->weight =
            table_use(table, columns_one(table, "--weight", config->weight), VALUE_NUMBER, NULL);
    if (config->group)
        loader->group = table_use(table, columns_one(table, "--group", config->group), VALUE_LABEL,
                                  &loader->groups);
}

double load_weight(struct table *table, const double *row, size_t place)
{
    if (!(row[place] >= 0))
        table_refuse(table, table_column_at(table, place), "is not a weight of 0 or more");
    return row[place];
}

double load_group(struct table *table, const double *row, size_t place)
{
    if (isnan(row[place]))
        table_die(table, table_column_at(table, place), "the group is missing");
    return row[place];
}

static void add_target(struct loader *loader, struct table *table, double target)
{
    struct dataset *dataset = &loader->dataset;
    size_t column = table_column_at(table, loader->values);
    size_t id = isnan(target) ? value_unbox(target) : NOT_FOUND;
    double number =
        id == NOT_FOUND ? target : labels_value(schema_target(&dataset->schema)->labels, id);
    if (isinf(number) && loader->config->task != TASK_CLASSIFY)
        table_refuse(table, column, "is not a finite number");
    if (isnan(number))
        counts_add_other(&dataset->counts[dataset->schema.target], table, id);
    dataset_append(&dataset->targets, dataset->rows, target);
}

static void add_inputs(struct loader *loader, struct table *table, const double *row)
{
    struct dataset *dataset = &loader->dataset;
    if (loader->values < dataset->schema.slots) {
        double bag = pairs_read(table, &loader->pairs, dataset->schema.columns[1].bags);
        grid_add(&dataset->inputs, &bag);
        return;
    }
    bool has_nan = grid_add(&dataset->inputs, row);
    for (size_t slot = 0; slot < loader->values && (has_nan || loader->config->date); slot++) {
        struct column_counts *counts = &dataset->counts[loader->columns[slot]];
        if (isnan(row[slot]))
            counts_add_other(counts, table, value_unbox(row[slot]));
        else if (loader->config->date &&
                 dataset->schema.columns[loader->columns[slot]].type == TYPE_DATE)
            counts_add_other(counts, table, (size_t)row[slot]);
    }
    for (size_t slot = 0; slot < loader->values && !dataset->rows; slot++)
        dataset->schema.columns[loader->columns[slot]].decimal_mark =
            table->plan.readers[slot].decimal_mark;
}

static void add_row(struct loader *loader, struct table *table, const double *row)
{
    const struct load_config *config = loader->config;
    struct dataset *dataset = &loader->dataset;
    add_inputs(loader, table, row);
    add_target(loader, table, row[loader->values]);
    if (config->weight)
        dataset_append(&dataset->weights, dataset->rows, load_weight(table, row, loader->weight));
    if (config->group)
        dataset_append(&dataset->groups, dataset->rows, load_group(table, row, loader->group));
    if (config->on_row)
        config->on_row(table, config->context);
    dataset->rows++;
}

struct dataset load_dataset(struct operands files, const struct load_config *config)
{
    const char *asked[] = {config->target, config->ignore, config->categorical, config->weight,
                           config->group,  config->kept,   config->date,        config->text};
    struct loader loader = {.config = config, .dataset.schema.missing = config->table.missing};
    struct table table = {.files = files,
                          .config = config->table,
                          .bind = bind,
                          .context = &loader,
                          .hints = {.other_formats = true, .least_width = 2}};
    struct dataset *dataset = &loader.dataset;
    for (size_t i = 0; i < COUNT(asked); i++)
        columns_ask(&table, asked[i]);
    table_open(&table);
    for (const double *row; (row = table_next(&table));)
        add_row(&loader, &table, row);
    table_close(&table);

    for (size_t slot = 0; slot < loader.values; slot++) {
        size_t i = loader.columns[slot];
        counts_type_input(&dataset->counts[i], dataset, &dataset->schema.columns[i]);
    }
    counts_type_target(&dataset->counts[dataset->schema.target], dataset, config->task);
    libsvm_row_free(&loader.pairs);
    labels_free(&loader.groups);
    free(loader.columns);
    return *dataset;
}
