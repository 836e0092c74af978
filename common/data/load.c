#include "data/load.h"

#include "base/memory.h"
#include "data/census.h"
#include "table/columns.h"
#include "text/writer.h"

#include <stdlib.h>

struct load_settings load_settings = {.task = UNSET};

const struct option load_target_options[] = {
    {"target", 't', "COL", "the column to predict (default: the last)",
     .text = &load_settings.target},
    {"task", 0, "classify|regress", "classes or quantities (default: by the target)",
     .choice = &load_settings.task},
    {0},
};

/* A row of the table is the inputs, the target, and then the weight and the group if any. */
struct loader {
    struct examples examples;
    struct census *censuses; /* for each column */
    size_t *sources;         /* the column of each input */
    bool *categorical;
    size_t weight, group; /* places in a row */
    struct labels groups;
    size_t *keep, keep_count;
};

static void assign_roles(struct loader *loader, struct table *table)
{
    const struct load_settings *settings = &load_settings;
    struct examples *examples = &loader->examples;
    size_t width = examples->width = table_width(table), inputs = 0;
    bool *unused = columns_flags(table, "--ignore", settings->ignore);
    if (settings->weight)
        unused[columns_one(table, "--weight", settings->weight)] = true;
    examples->target =
        settings->target ? columns_one(table, "--target", settings->target) : width - 1;
    if (unused[examples->target])
        die_usage("column %zu is the target, but --ignore or --weight names it; give --target",
                  examples->target + 1);

    loader->categorical = columns_flags(table, "--categorical", settings->categorical);
    loader->censuses = allocate(width, sizeof *loader->censuses);
    loader->sources = allocate(width, sizeof *loader->sources);
    examples->columns = allocate(width, sizeof *examples->columns);
    for (size_t i = 0; i < width; i++) {
        struct source_column *column = &examples->columns[i];
        const char *name = table_name(table, i);
        column->name = name ? duplicate_text(name, strlen(name)) : NULL;
        column->role = unused[i] || settings->lines ? ROLE_UNUSED : ROLE_INPUT;
        column->role = i == examples->target ? ROLE_TARGET : column->role;
        column->labels = column->role ? allocate(1, sizeof *column->labels) : NULL;
        if (column->role == ROLE_INPUT)
            loader->sources[inputs++] = i;
    }
    examples->inputs = grid_empty(inputs);
    free(unused);
}

static void keep_header(struct loader *loader, const struct table *table)
{
    struct writer *names = &loader->examples.kept_names;
    if (load_settings.lines && table->plan.layout.header)
        buffer_add_text(&names->text, table->plan.layout.header);
    for (size_t i = 0; i < loader->keep_count; i++)
        writer_column_name(names, table_name(table, loader->keep[i]), loader->keep[i]);
}

static void bind(struct table *table, void *context)
{
    struct loader *loader = context;
    struct examples *examples = &loader->examples;
    free(loader->keep);
    loader->keep = columns_many(table, "--keep", load_settings.keep, &loader->keep_count);
    if (table->layouts == 1) {
        assign_roles(loader, table);
        keep_header(loader, table);
    } else if (load_settings.lines) {
        table_die(table, NOT_FOUND, "the header changes, so the lines cannot share one");
    } else if (table_width(table) != examples->width &&
               !(table_name(table, 0) && examples->columns[0].name)) {
        table_die(table, NOT_FOUND, "%zu fields, but the table has %zu", table_width(table),
                  examples->width);
    }
    for (size_t i = 0; i < examples->inputs.width; i++) {
        size_t source = loader->sources[i];
        table_use(table, columns_follow(table, source),
                  loader->categorical[source] ? VALUE_LABEL : VALUE_MIXED,
                  examples->columns[source].labels);
    }
    table_use(table, columns_follow(table, examples->target), VALUE_TARGET,
              examples->columns[examples->target].labels);
    if (load_settings.weight)
        loader->weight = table_use(table, columns_one(table, "--weight", load_settings.weight),
                                   VALUE_NUMBER, NULL);
    if (load_settings.group)
        loader->group = table_use(table, columns_one(table, "--group", load_settings.group),
                                  VALUE_LABEL, &loader->groups);
}

double load_weight(struct table *table, const double *row, size_t place)
{
    if (!(row[place] >= 0))
        table_refuse(table, table_column_at(table, place), "is not a weight of 0 or more");
    return row[place];
}

static void keep_text(struct loader *loader, struct table *table)
{
    struct examples *examples = &loader->examples;
    size_t length;
    if (load_settings.lines) {
        const char *record = table_record(table, &length);
        buffer_add(&examples->kept.text, record, length);
    }
    for (size_t i = 0; i < loader->keep_count; i++)
        writer_field(&examples->kept, table_fields(table)[loader->keep[i]]);
    examples->kept_ends = grow(examples->kept_ends, examples->rows, sizeof *examples->kept_ends);
    examples->kept_ends[examples->rows] = examples->kept.text.length;
}

static void add_target(struct loader *loader, struct table *table, double target)
{
    struct examples *examples = &loader->examples;
    size_t column = table_column_at(table, examples->inputs.width);
    size_t id = isnan(target) ? value_unbox(target) : NOT_FOUND;
    double number =
        id == NOT_FOUND ? target : labels_value(examples->columns[examples->target].labels, id);
    if (isinf(number) && load_settings.task != TASK_CLASSIFY)
        table_refuse(table, column, "is not a finite number");
    if (isnan(number))
        census_count(&loader->censuses[examples->target], table, column, target);
    examples_append(&examples->targets, examples->rows, target);
}

static void add_row(struct loader *loader, struct table *table, const double *row)
{
    struct examples *examples = &loader->examples;
    if (grid_add(&examples->inputs, row))
        for (size_t i = 0; i < examples->inputs.width; i++)
            if (isnan(row[i]))
                census_count(&loader->censuses[loader->sources[i]], table,
                             table_column_at(table, i), row[i]);
    add_target(loader, table, row[examples->inputs.width]);
    if (load_settings.weight)
        examples_append(&examples->weights, examples->rows,
                        load_weight(table, row, loader->weight));
    if (load_settings.group) {
        if (isnan(row[loader->group]))
            table_die(table, table_column_at(table, loader->group), "the group is missing");
        examples_append(&examples->groups, examples->rows, row[loader->group]);
    }
    if (load_settings.lines || load_settings.keep)
        keep_text(loader, table);
    examples->rows++;
}

/* A program that quotes every field also quotes NA. Among numbers, that is no label. */
static bool is_quoted_missing(const struct loader *loader, size_t source)
{
    const struct labels *labels = loader->examples.columns[source].labels;
    const struct census *census = &loader->censuses[source];
    if (labels_count(labels) != 1 || census->texts + census->missing == loader->examples.rows)
        return false;
    struct missing missing = missing_from(load_settings.input.missing);
    const char *text = labels_text(labels, 0);
    bool matches = missing_matches(&missing, (struct field){text, (uint32_t)strlen(text)}, false);
    missing_free(&missing);
    return matches;
}

/* A column of categories gets ids for values; any other loses its labels. */
static void settle_input(struct loader *loader, size_t input)
{
    struct examples *examples = &loader->examples;
    size_t source = loader->sources[input];
    struct labels **labels = &examples->columns[source].labels;
    if (loader->categorical[source])
        return;
    if (is_quoted_missing(loader, source) ||
        !census_is_text(&loader->censuses[source], examples, source, "--categorical")) {
        labels_free(*labels);
        free(*labels);
        *labels = NULL;
        return;
    }
    for (size_t row = 0; row < examples->rows; row++) {
        double value = grid_value(grid_row(&examples->inputs, row), input);
        size_t id = isnan(value) ? value_unbox(value) : labels_add_number(*labels, value);
        grid_set(&examples->inputs, row, input, id == NOT_FOUND ? NAN : (double)id);
    }
}

struct examples load_examples(struct operands files)
{
    const struct load_settings *settings = &load_settings;
    const char *asked[] = {settings->target, settings->ignore, settings->categorical,
                           settings->weight, settings->group,  settings->keep};
    struct loader loader = {0};
    struct table table = {
        .files = files, .config = settings->input, .bind = bind, .context = &loader};
    loader.examples.kept.config = loader.examples.kept_names.config = &settings->output;
    struct examples *examples = &loader.examples;
    for (size_t i = 0; i < COUNT(asked); i++)
        columns_ask(&table, asked[i]);
    table_open(&table);
    for (const double *row; (row = table_next(&table));)
        add_row(&loader, &table, row);
    table_close(&table);

    for (size_t i = 0; i < examples->inputs.width; i++)
        settle_input(&loader, i);
    bool as_classes = settings->task == UNSET && loader.categorical[examples->target];
    census_settle_target(&loader.censuses[examples->target], examples,
                         as_classes ? TASK_CLASSIFY : settings->task);
    for (size_t i = 0; i < examples->width; i++) {
        examples->columns[i].declared = loader.categorical[i];
        free(loader.censuses[i].first_text);
    }
    labels_free(&loader.groups);
    free(loader.censuses);
    free(loader.sources);
    free(loader.categorical);
    free(loader.keep);
    return *examples;
}
