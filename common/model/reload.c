#include "model/reload.h"

#include "base/memory.h"
#include "model/binding.h"
#include "table/columns.h"

#include <stdlib.h>

struct reloader {
    const struct load_config *config;
    struct binding binding;
    bool training;
    size_t weight; /* its place in a row */
};

static void check_config(const struct reloader *reloader, const struct table *table)
{
    const struct load_config *config = reloader->config;
    bool *ignored = columns_flags(table, "--ignore", config->ignore);
    bool *categorical = columns_flags(table, "--categorical", config->categorical);
    bool same = !config->target ||
                columns_one(table, "--target", config->target) == reloader->binding.target;
    for (size_t i = 0; i < table->plan.count; i++) {
        const struct value_reader *reader = &table->plan.readers[i];
        same &= !ignored[reader->column] && (reader->labels || !categorical[reader->column]);
    }
    same &=
        config->task == UNSET || config->task == (int)schema_task(&reloader->binding.model->schema);
    if (!same)
        die_usage(
            "--init goes on with the model's columns and task, and the options describe others");
    free(ignored);
    free(categorical);
}

static void bind(struct table *table, void *context)
{
    struct reloader *reloader = context;
    const char *weight = reloader->config->weight;
    binding_bind(&reloader->binding, table);
    if (reloader->binding.target == NOT_FOUND)
        table_die(table, NOT_FOUND, "the target's column is missing");
    if (reloader->training)
        check_config(reloader, table);
    if (weight)
        reloader->weight =
            table_use(table, columns_one(table, "--weight", weight), VALUE_NUMBER, NULL);
}

struct dataset reload_dataset(const struct model *model, struct operands files,
                              const struct load_config *config, bool training)
{
    struct reloader reloader = {.config = config, .training = training};
    struct table table = {
        .files = files, .config = config->table, .bind = bind, .context = &reloader};
    struct dataset dataset = {.schema = model->schema, .inputs = grid_empty(model->schema.slots)};
    const struct vocabulary *classes = &model->member.head.classes;
    double *values = allocate(model->schema.slots, sizeof *values);
    size_t foreign = 0;

    reloader.binding = binding_new(model, &table);
    table_open(&table);
    for (const double *row; (row = table_next(&table)); dataset.rows++) {
        double target = binding_target(&reloader.binding, row);
        if (classes->count && !isnan(target) && vocabulary_place(classes, target) == NOT_FOUND) {
            if (training)
                table_refuse(&table, reloader.binding.target, "is not one of the model's classes");
            target = NAN;
            foreign++;
        }
        binding_inputs(&reloader.binding, &table, row, values);
        grid_add(&dataset.inputs, values);
        dataset_append(&dataset.targets, dataset.rows, target);
        if (config->weight)
            dataset_append(&dataset.weights, dataset.rows,
                           load_weight(&table, row, reloader.weight));
    }
    table_close(&table);
    if (foreign)
        warning("%s: %zu row%s of a class that training lacks, and so without a target",
                table.input.name, foreign, foreign == 1 ? " is" : "s are");
    binding_free(&reloader.binding);
    free(values);
    return dataset;
}
