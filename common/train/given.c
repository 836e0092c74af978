#include "train/given.h"

#include "base/memory.h"
#include "data/load.h"
#include "net/binding.h"
#include "table/columns.h"

#include <stdlib.h>

struct reading {
    struct binding binding;
    bool training;
    size_t weight; /* its place in a row, or NOT_FOUND */
};

static void check_options(const struct reading *reading, const struct table *table)
{
    const struct load_settings *settings = &load_settings;
    bool *ignored = columns_flags(table, "--ignore", settings->ignore);
    bool *categorical = columns_flags(table, "--categorical", settings->categorical);
    bool same = !settings->target ||
                columns_one(table, "--target", settings->target) == reading->binding.target;
    for (size_t i = 0; i < table->plan.count; i++) {
        const struct value_reader *reader = &table->plan.readers[i];
        same &= !ignored[reader->column] && (reader->labels || !categorical[reader->column]);
    }
    if (!same ||
        settings->task == (model_classes(reading->binding.model) ? TASK_REGRESS : TASK_CLASSIFY))
        die_usage(
            "--init goes on with the model's columns and task, and the options describe others");
    free(ignored);
    free(categorical);
}

/* The weights of validation rows are found as those of the training rows were. */
static void bind(struct table *table, void *context)
{
    struct reading *reading = context;
    binding_bind(&reading->binding, table);
    if (reading->binding.target == NOT_FOUND)
        table_die(table, NOT_FOUND, "the target's column is missing");
    if (reading->training)
        check_options(reading, table);
    if (load_settings.weight)
        reading->weight = table_use(table, columns_one(table, "--weight", load_settings.weight),
                                    VALUE_NUMBER, NULL);
}

static struct examples start(const struct model *model, size_t inputs)
{
    struct examples examples = {allocate(model->width, sizeof *examples.columns), model->width,
                                model->target, grid_empty(inputs)};
    for (size_t i = 0; i < model->width; i++) {
        const struct column *column = &model->columns[i];
        examples.columns[i] =
            (struct source_column){(char *)column->name, column->role, column->labels};
    }
    return examples;
}

struct examples given_examples(const struct model *model, struct operands files, bool training)
{
    struct reading reading = {.training = training, .weight = NOT_FOUND};
    struct table table = {
        .files = files, .config = load_settings.input, .bind = bind, .context = &reading};
    reading.binding = binding_new(model, &table);
    struct examples examples = start(model, reading.binding.inputs);
    size_t foreign = 0;

    table_open(&table);
    for (const double *row; (row = table_next(&table)); examples.rows++) {
        double target = row[reading.binding.inputs];
        if (model_classes(model) && !isnan(target) &&
            column_place(model_target(model), target) == NOT_FOUND) {
            if (training)
                table_refuse(&table, reading.binding.target, "is not one of the model's classes");
            target = NAN;
            foreign++;
        }
        binding_watch(&reading.binding, &table, row);
        grid_add(&examples.inputs, row);
        examples_append(&examples.targets, examples.rows, target);
        if (reading.weight != NOT_FOUND)
            examples_append(&examples.weights, examples.rows,
                            load_weight(&table, row, reading.weight));
    }
    table_close(&table);
    if (foreign)
        warning("%s: %zu row%s of a class that training lacks, and so without a target",
                table.input.name, foreign, foreign == 1 ? " is" : "s are");
    free(reading.binding.watches);
    return examples;
}
