#include "data/load.h"

#include "base/memory.h"
#include "data/column_counts.h"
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
    return options_group("The target", options);
}

/* A row of the table is the inputs, the target, and then the weight and the group if any. */
struct loader {
    const struct load_config *config;
    struct dataset dataset;
    struct column_counts *counts; /* for each column */
    size_t *columns;              /* of each slot */
    size_t weight, group;         /* places in a row */
    struct labels groups;
};

static void assign_roles(struct loader *loader, struct table *table)
{
    const struct load_config *config = loader->config;
    struct schema *schema = &loader->dataset.schema;
    size_t width = schema->width = table_width(table);
    bool *unused = columns_flags(table, "--ignore", config->ignore);
    if (config->weight)
        unused[columns_one(table, "--weight", config->weight)] = true;
    schema->target = config->target ? columns_one(table, "--target", config->target) : width - 1;
    if (unused[schema->target])
        die_usage("column %zu is the target, but --ignore or --weight names it; give --target",
                  schema->target + 1);

    bool *categorical = columns_flags(table, "--categorical", config->categorical);
    loader->counts = allocate(width, sizeof *loader->counts);
    loader->columns = allocate(width, sizeof *loader->columns);
    schema->columns = allocate(width, sizeof *schema->columns);
    for (size_t i = 0; i < width; i++) {
        struct column *column = &schema->columns[i];
        const char *name = table_name(table, i);
        column->name = name ? duplicate_text(name, strlen(name)) : NULL;
        column->role = unused[i] || config->no_inputs ? ROLE_UNUSED : ROLE_INPUT;
        column->role = i == schema->target ? ROLE_TARGET : column->role;
        column->declared = categorical[i];
        column->type = categorical[i] ? TYPE_CATEGORY : TYPE_NUMBER;
        column->labels = column->role ? allocate(1, sizeof *column->labels) : NULL;
        if (column->role == ROLE_INPUT)
            loader->columns[column->slot = schema->slots++] = i;
    }
    loader->dataset.inputs = grid_empty(schema->slots);
    free(categorical);
    free(unused);
}

static void bind(struct table *table, void *context)
{
    struct loader *loader = context;
    const struct load_config *config = loader->config;
    const struct schema *schema = &loader->dataset.schema;
    if (config->on_layout)
        config->on_layout(table, config->context);
    if (table->layouts == 1)
        assign_roles(loader, table);
    else if (table_width(table) != schema->width &&
             !(table_name(table, 0) && schema->columns[0].name))
        table_die(table, NOT_FOUND, "%zu fields, but the table has %zu", table_width(table),
                  schema->width);
    for (size_t slot = 0; slot < schema->slots; slot++) {
        const struct column *column = &schema->columns[loader->columns[slot]];
        table_use(table, columns_follow(table, loader->columns[slot]),
                  column->declared ? VALUE_LABEL : VALUE_MIXED, column->labels);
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

static void add_target(struct loader *loader, struct table *table, double target)
{
    struct dataset *dataset = &loader->dataset;
    size_t column = table_column_at(table, dataset->schema.slots);
    size_t id = isnan(target) ? value_unbox(target) : NOT_FOUND;
    double number =
        id == NOT_FOUND ? target : labels_value(schema_target(&dataset->schema)->labels, id);
    if (isinf(number) && loader->config->task != TASK_CLASSIFY)
        table_refuse(table, column, "is not a finite number");
    if (isnan(number))
        counts_add_other(&loader->counts[dataset->schema.target], table, column, target);
    dataset_append(&dataset->targets, dataset->rows, target);
}

static void add_row(struct loader *loader, struct table *table, const double *row)
{
    const struct load_config *config = loader->config;
    struct dataset *dataset = &loader->dataset;
    if (grid_add(&dataset->inputs, row))
        for (size_t slot = 0; slot < dataset->schema.slots; slot++)
            if (isnan(row[slot]))
                counts_add_other(&loader->counts[loader->columns[slot]], table,
                                 table_column_at(table, slot), row[slot]);
    add_target(loader, table, row[dataset->schema.slots]);
    if (config->weight)
        dataset_append(&dataset->weights, dataset->rows, load_weight(table, row, loader->weight));
    if (config->group) {
        if (isnan(row[loader->group]))
            table_die(table, table_column_at(table, loader->group), "the group is missing");
        dataset_append(&dataset->groups, dataset->rows, row[loader->group]);
    }
    if (config->on_row)
        config->on_row(table, config->context);
    dataset->rows++;
}

struct dataset load_dataset(struct operands files, const struct load_config *config)
{
    const char *asked[] = {config->target, config->ignore, config->categorical,
                           config->weight, config->group,  config->kept};
    struct loader loader = {.config = config, .dataset.schema.missing = config->table.missing};
    struct table table = {
        .files = files, .config = config->table, .bind = bind, .context = &loader};
    struct dataset *dataset = &loader.dataset;
    for (size_t i = 0; i < COUNT(asked); i++)
        columns_ask(&table, asked[i]);
    table_open(&table);
    for (const double *row; (row = table_next(&table));)
        add_row(&loader, &table, row);
    table_close(&table);

    for (size_t slot = 0; slot < dataset->schema.slots; slot++)
        counts_type_input(&loader.counts[loader.columns[slot]], dataset, loader.columns[slot]);
    counts_type_target(&loader.counts[dataset->schema.target], dataset, config->task);
    for (size_t i = 0; i < dataset->schema.width; i++)
        free(loader.counts[i].first_text);
    labels_free(&loader.groups);
    free(loader.counts);
    free(loader.columns);
    return *dataset;
}
