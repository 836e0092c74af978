#include "model/reload.h"

#include "base/memory.h"
#include "table/columns.h"

#include <stdlib.h>

struct reloader {
    const struct load_config *config;
    struct binding binding;
    enum reload_use use;
    struct dataset dataset;
    double *values;       /* of a row */
    size_t foreign;       /* rows of a class that the model lacks */
    size_t weight, group; /* places in a row */
    struct labels groups;
};

/* Whether the model takes the inputs that an option names as of its type. */
static bool has_type(const struct reloader *reloader, const struct table *table, const char *option,
                     const char *specs, enum column_type type)
{
    bool *named = columns_flags(table, option, specs), same = true;
    for (size_t i = 0; i < reloader->binding.count; i++) {
        const struct column_reader *reader = &reloader->binding.readers[i];
        same &= reader->at == NOT_FOUND || !named[reader->at] || reader->column->type == type;
    }
    free(named);
    return same;
}

static void check_config(const struct reloader *reloader, const struct table *table)
{
    const struct load_config *config = reloader->config;
    bool *ignored = columns_flags(table, "--ignore", config->ignore);
    bool same = !config->target ||
                columns_one(table, "--target", config->target) == reloader->binding.target;
    for (size_t i = 0; i < reloader->binding.count; i++) {
        const struct column_reader *reader = &reloader->binding.readers[i];
        same &= reader->at == NOT_FOUND || !ignored[reader->at];
    }
    same &= has_type(reloader, table, "--categorical", config->categorical, TYPE_CATEGORY) &&
            has_type(reloader, table, "--date", config->date, TYPE_DATE) &&
            has_type(reloader, table, "--text", config->text, TYPE_TEXT);
    same &=
        config->task == UNSET || config->task == (int)schema_task(&reloader->binding.model->schema);
    if (!same)
        die_usage(
            "--init goes on with the model's columns and task, and the options describe others");
    free(ignored);
}

static void bind(struct table *table, void *context)
{
    struct reloader *reloader = context;
    const struct load_config *config = reloader->config;
    binding_bind(&reloader->binding, table);
    if (reloader->binding.target == NOT_FOUND && reloader->use != RELOAD_INPUTS)
        table_die(table, NOT_FOUND,
                  "the truth is needed, but the table lacks the model's target, %s",
                  column_title(schema_target(&reloader->dataset.schema)));
    if (reloader->use == RELOAD_TRAINING)
        check_config(reloader, table);
    if (config->weight)
        reloader->weight =
            table_use(table, columns_one(table, "--weight", config->weight), VALUE_NUMBER, NULL);
    if (config->group && reloader->use == RELOAD_TRAINING)
        reloader->group = table_use(table, columns_one(table, "--group", config->group),
                                    VALUE_LABEL, &reloader->groups);
}

static void add_row(struct reloader *reloader, struct table *table, const double *row)
{
    const struct vocabulary *classes = &reloader->binding.model->classes;
    struct dataset *dataset = &reloader->dataset;
    double target = reloader->use == RELOAD_INPUTS ? NAN : binding_target(&reloader->binding, row);
    if (classes->count && !isnan(target) && vocabulary_place(classes, target) == NOT_FOUND) {
        if (reloader->use == RELOAD_TRAINING)
            table_refuse(table, reloader->binding.target, "is not one of the model's classes");
        target = NAN;
        reloader->foreign++;
    }
    binding_inputs(&reloader->binding, table, row, reloader->values);
    grid_add(&dataset->inputs, reloader->values);
    dataset_append(&dataset->targets, dataset->rows, target);
    if (reloader->config->weight)
        dataset_append(&dataset->weights, dataset->rows, load_weight(table, row, reloader->weight));
    if (reloader->config->group && reloader->use == RELOAD_TRAINING)
        dataset_append(&dataset->groups, dataset->rows, load_group(table, row, reloader->group));
    dataset->rows++;
}

struct dataset reload_dataset(const struct model *model, struct operands files,
                              const struct load_config *config, enum reload_use use,
                              void on_row(const struct binding *binding, struct table *table))
{
    struct reloader reloader = {
        .config = config,
        .use = use,
        .dataset = {.schema = model->schema, .inputs = grid_empty(model->schema.slots)},
        .values = allocate(model->schema.slots, sizeof(double)),
    };
    struct table table = {
        .files = files, .config = config->table, .bind = bind, .context = &reloader};
    reloader.binding = binding_new(model, &table, load_date_order(config->date_order));
    columns_ask(&table, config->weight);
    columns_ask(&table, config->group);
    table_open(&table);
    for (const double *row; (row = table_next(&table));) {
        add_row(&reloader, &table, row);
        if (on_row)
            on_row(&reloader.binding, &table);
    }
    table_close(&table);
    if (reloader.foreign)
        warning("%s: %zu row%s of a class that training lacks, and so without a target",
                table.input.name, reloader.foreign, reloader.foreign == 1 ? " is" : "s are");
    drift_report(&reloader.binding.drift);
    binding_free(&reloader.binding);
    labels_free(&reloader.groups);
    free(reloader.values);
    return reloader.dataset;
}
