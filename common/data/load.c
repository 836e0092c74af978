#include "data/load.h"

#include "base/memory.h"
#include "base/pool.h"
#include "data/declare.h"
#include "data/input_type.h"
#include "data/labelled.h"
#include "data/target_type.h"
#include "table/columns.h"

#include <stdlib.h>

struct loader {
    const struct load_config *config;
    struct binder binder;
    struct dataset dataset;
    size_t weight, group; /* places in a row, or NOT_FOUND */
    struct labels groups;
    bool is_arff;        /* of the present file */
    size_t foreign_rows; /* of classes that the model does not know */
};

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

static const struct column *find_time(const struct binder *binder, const char *spec)
{
    size_t at = columns_one(binder->table, "--time", spec);
    for (size_t i = 0; i < binder->input_count; i++)
        if (binder->inputs[i].at == at)
            return binder->inputs[i].column;
    die_usage("--time cannot name %s, which is %s", table_column_title(binder->table, at),
              binder->schema->open ? "a target or the weight" : "no input of the model");
}

static void bind(struct table *table, void *context)
{
    struct loader *loader = context;
    const struct load_config *config = loader->config;
    if (config->on_layout)
        config->on_layout(table);
    if (!config->schema && table_layout_number(table) == 1)
        start_dataset(loader, table, declare_schema(table, config));
    binder_bind(&loader->binder);
    if (config->schema)
        declare_check(&loader->binder, config);
    if (config->time && config->purpose == LOAD_TO_TRAIN && table_layout_number(table) == 1)
        loader->dataset.time = find_time(&loader->binder, config->time);
    loader->is_arff = table_layout(table)->format == FORMAT_ARFF;
    loader->weight = use_named(table, "--weight", config->weight, NULL);
    loader->group = use_named(
        table, "--group", config->purpose == LOAD_TO_TRAIN ? config->group : NULL, &loader->groups);
}

static double read_known_target(struct loader *loader, const double *row, size_t t)
{
    struct binder *binder = &loader->binder;
    enum load_purpose purpose = loader->config->purpose;
    double target = purpose == LOAD_TO_PREDICT ? NAN : binder_target(binder, row, t);
    const bool *known = loader->config->known_classes[t];
    if (!known || binder->targets[t].column->bags || isnan(target) ||
        (target != VALUE_UNSEEN && known[(size_t)target]))
        return target;
    if (purpose == LOAD_TO_TRAIN)
        table_refuse(binder->table, binder->targets[t].at, "is not one of the model's classes");
    loader->foreign_rows++;
    return NAN;
}

/* Keeps what the first lines have shown of the decimal marks. */
static void keep_marks(struct loader *loader)
{
    const struct binder *binder = &loader->binder;
    const struct value_rules *rules = table_rules(binder->table);
    struct dataset *dataset = &loader->dataset;
    for (size_t i = 0; i < dataset->schema.count; i++)
        dataset->counts[i].hints = (struct notation_hints){.table_mark = rules->decimal_mark,
                                                           .comma_table = !rules->comma};
    for (size_t i = 0; i < binder->input_count + dataset->schema.target_count; i++) {
        const struct bound_column *bound = &binder->inputs[i];
        if (bound->place != NOT_FOUND)
            dataset->schema.columns[bound->column->position].decimal_mark =
                table_value_reader(binder->table, bound->place)->decimal_mark;
    }
}

/* Counts the inputs that are no numbers. Dates come as ids, and other labels boxed. */
static void count_inputs(struct loader *loader, const double *values)
{
    const struct binder *binder = &loader->binder;
    for (size_t slot = 0; slot < binder->input_count; slot++) {
        const struct column *column = binder->inputs[slot].column;
        struct column_counts *counts = &loader->dataset.counts[column->position];
        if (isnan(values[slot]))
            counts_add_other(counts, binder->table, value_unbox(values[slot]));
        else if (column->type == TYPE_DATE)
            counts_add_other(counts, binder->table, (size_t)values[slot]);
    }
}

/* The weight of --weight, times that of an ARFF row. The rows before the first weight
 * count once. */
static void add_weight(struct loader *loader, struct table *table, const double *row)
{
    struct dataset *dataset = &loader->dataset;
    double weight = loader->is_arff ? table_row_weight(table) : 1;
    if (loader->weight != NOT_FOUND) {
        if (!(row[loader->weight] >= 0))
            table_refuse(table, table_column_at(table, loader->weight),
                         "is not a weight of 0 or more");
        weight *= row[loader->weight];
    } else if (!dataset->weights && weight == 1) {
        return;
    } else if (!dataset->weights) {
        note("%s gives its rows weights, and they count", table_file_name(table));
        for (size_t before = 0; before < dataset->rows; before++)
            dataset_append(&dataset->weights, before, 1);
    }
    dataset_append(&dataset->weights, dataset->rows, weight);
}

/* While the schema is open, a target is a boxed label or a number. */
static void add_target(struct loader *loader, struct table *table, const double *row, size_t t)
{
    struct binder *binder = &loader->binder;
    struct dataset *dataset = &loader->dataset;
    const struct column *column = binder->targets[t].column;
    double target =
        dataset->schema.open ? binder_target(binder, row, t) : read_known_target(loader, row, t);
    size_t id = isnan(target) ? value_unbox(target) : NOT_FOUND;
    double value = id == NOT_FOUND ? target : labels_value(column->labels, id);
    if (dataset->schema.open && !isfinite(value))
        counts_add_other(&dataset->counts[column->position], table, id);
    if (loader->config->nonnegative && value < 0)
        table_refuse(table, binder->targets[t].at, "is negative, but this --loss needs 0 or more");
    dataset_append(&dataset->targets, dataset->rows * dataset->schema.target_count + t, target);
}

static void add_row(struct loader *loader, struct table *table, const double *row)
{
    const struct load_config *config = loader->config;
    struct dataset *dataset = &loader->dataset;
    const double *values = binder_inputs(&loader->binder, row);
    bool has_nan = grid_add(&dataset->inputs, values);
    if (!config->schema && !dataset->rows)
        keep_marks(loader);
    if (!config->schema && (has_nan || config->date || loader->is_arff))
        count_inputs(loader, values);
    for (size_t t = 0; t < dataset->schema.target_count; t++)
        add_target(loader, table, row, t);
    add_weight(loader, table, row);
    if (loader->group != NOT_FOUND) {
        if (isnan(row[loader->group]))
            table_die(table, table_column_at(table, loader->group), "the group is missing");
        dataset_append(&dataset->groups, dataset->rows, row[loader->group]);
    }
    if (config->on_row)
        config->on_row(&loader->binder, values, config->context);
    dataset->rows++;
}

static void check_date_formats(struct list formats)
{
    for (size_t i = 0; i < formats.count; i++) {
        const char *unknown = date_unknown_code(formats.at[i]);
        if (unknown)
            die_usage("--date-format: \"%.2s\" is not a known code; see nn-tables(7)", unknown);
        if (!strchr(formats.at[i], '%'))
            die_usage("--date-format takes the codes of strptime(3), such as %%d/%%m/%%Y");
    }
}

/* A table that is only described is how the user finds the cause, so that gets a warning. */
static void refuse_unused_format(const struct schema *schema, const char *format, bool describes)
{
    for (size_t i = 0; i < schema->count; i++) {
        struct list taken = schema->columns[i].spelling.date_formats;
        for (size_t k = 0; k < taken.count; k++)
            if (!strcmp(taken.at[k], format))
                return;
    }
    (describes ? warning : die)(
        "no column has dates in the format \"%.80s\"; name the column with --date to see which "
        "value fails",
        format);
}

/* The column of --time needs its values even if it is no input. */
static void infer_column(struct dataset *dataset, struct column *column,
                         const struct load_config *config)
{
    bool is_ignored = column->role == ROLE_UNUSED;
    if (column == dataset->time)
        column->role = ROLE_INPUT;
    if (config->extent >= LOAD_LOOSELY)
        input_type_infer_loosely(dataset, column, config->extent == LOAD_DATES);
    else
        input_type_infer(dataset, column, config->date_formats);
    if (is_ignored)
        column->role = ROLE_UNUSED;
}

struct ranges {
    const struct grid *grid;
    double *low, *high; /* of each slot */
};

static void find_strip_ranges(void *context, size_t strip)
{
    const struct ranges *ranges = context;
    size_t first = strip * STRIP_COLUMNS;
    struct strip_sums sums = {.width = MIN(STRIP_COLUMNS, ranges->grid->width - first)};
    grid_sum_strip(ranges->grid, NULL, ranges->grid->rows, first, &sums);
    memcpy(ranges->low + first, sums.low, sums.width * sizeof *sums.low);
    memcpy(ranges->high + first, sums.high, sums.width * sizeof *sums.high);
}

static void find_ranges(struct dataset *dataset)
{
    size_t slots = dataset->inputs.width;
    struct ranges ranges = {&dataset->inputs, allocate(slots, sizeof(double)),
                            allocate(slots, sizeof(double))};
    pool_run(find_strip_ranges, &ranges, divide_up(slots, STRIP_COLUMNS));
    for (size_t i = 0; i < dataset->schema.count; i++) {
        const struct column *column = &dataset->schema.columns[i];
        if (column->role == ROLE_TARGET || !column->labels)
            continue;
        dataset->counts[column->position].low = (float)ranges.low[column->slot];
        dataset->counts[column->position].high = (float)ranges.high[column->slot];
    }
    free(ranges.low);
    free(ranges.high);
}

static void infer_types(struct loader *loader)
{
    const struct load_config *config = loader->config;
    struct dataset *dataset = &loader->dataset;
    size_t targets = dataset->schema.target_count;
    target_type_infer(dataset, config->nonnegative ? TASK_REGRESS : config->task,
                      config->extent < LOAD_LOOSELY);
    for (size_t i = 0; i < dataset->rows * targets && config->nonnegative; i++)
        if (dataset->targets[i] < 0)
            die("%s: the target of row %zu is negative, but this --loss needs 0 or more",
                column_title(schema_target(&dataset->schema, i % targets)), i / targets + 1);
    find_ranges(dataset);
    for (struct column *column = dataset->schema.columns;
         column < dataset->schema.columns + dataset->schema.count; column++)
        if (column->role != ROLE_TARGET && column->labels)
            infer_column(dataset, column, config);
    for (size_t i = 0; i < config->date_formats.count; i++)
        refuse_unused_format(&dataset->schema, config->date_formats.at[i],
                             config->extent == LOAD_ALL);
    dataset->schema.open = false;
}

struct dataset load_dataset(struct operands files, const struct load_config *config)
{
    const char *asked[] = {config->target, config->ignore, config->categorical, config->weight,
                           config->group,  config->kept,   config->date,        config->text,
                           config->number, config->time};
    struct loader loader = {.config = config};
    struct table table = {
        .files = files,
        .config = config->table,
        .bind = bind,
        .context = &loader,
        .hints = {.other_formats = true, .least_width = 2, .dated_rows = !config->schema}};
    check_date_formats(config->date_formats);
    if (config->schema)
        start_dataset(&loader, &table, *config->schema);
    for (size_t i = 0; i < COUNT(asked); i++)
        columns_ask(&table, asked[i]);
    static const char *const tag_names[] = {"tags", "labels", "topics", "genres", "categories"};
    for (size_t i = 0; i < COUNT(tag_names) && config->tag_separator; i++)
        names_add(&table.hints.usual, tag_names[i]);
    table_open(&table);
    for (const double *row; (row = table_next(&table));)
        add_row(&loader, &table, row);
    if (loader.foreign_rows)
        warning("%s: %zu row%s of a class that the model does not know; the target counts as "
                "missing there",
                table_file_name(&table), loader.foreign_rows,
                loader.foreign_rows == 1 ? " is" : "s are");
    table_close(&table);
    if (!config->schema)
        infer_types(&loader);
    const struct column *time = loader.dataset.time;
    if (time && time->type != TYPE_NUMBER && time->type != TYPE_DATE)
        die_usage("--time needs dates or numbers, but %s has other values", column_title(time));
    binder_free(&loader.binder);
    labels_free(&loader.groups);
    return loader.dataset;
}
