/* nn-train: a model from examples, or its cross-validation. */
#include "base/file.h"
#include "base/memory.h"
#include "base/pool.h"
#include "data/folds.h"
#include "data/load.h"
#include "text/writer.h"
#include "train/build.h"
#include "train/cross.h"
#include "train/fit.h"
#include "train/given.h"
#include "train/settings.h"

#include <stdlib.h>

static const char *model_path, *log_path, *init_path, *validation_path;
static long threads = UNSET;

static const struct option column_options[] = {
    {"ignore", 'x', "COLS", "columns that are not inputs", .text = &load_settings.ignore},
    {"categorical", 0, "COLS", "columns whose numbers are categories",
     .text = &load_settings.categorical},
    {"weight", 0, "COL", "the rows' weights", .text = &load_settings.weight},
    {0},
};

static const struct option run_options[] = {
    {"validate", 0, "FILE", "rows that pick the best epoch", .text = &validation_path},
    {"init", 0, "MODEL", "go on from this model", .text = &init_path},
    {"threads", 'j', "N", "threads (default: the CPUs, or fewer if that is faster)",
     .integer = &threads, .min = 1, .max = POOL_MAX_THREADS},
    {"model", 'o', "FILE", "write the model here (default: stdout)", .text = &model_path},
    {"log", 0, "FILE", "write each epoch's losses here", .text = &log_path},
    {"cv", 0, "K", "cross-validate on K folds, and print predictions",
     .integer = &fold_settings.folds, .min = 2, .max = INFINITY},
    {"keep", 0, "COLS", "append these input columns to them", .text = &load_settings.keep},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    const struct command command = {
        .name = "nn-train",
        .operands = "[FILE]...",
        .purpose = "Train a neural network on a table of examples, and print the model.",
        .example = "nn-train -t species -o penguins.model penguins.csv",
        .groups = {{"Options", load_target_options},
                   {"Options", column_options},
                   {"Options", train_network_options},
                   {"Options", train_fit_options},
                   {"Options", run_options},
                   {"Options", fold_options},
                   table_options(&load_settings.input),
                   writer_options(&load_settings.output)},
    };
    return options_parse(&command, argc, argv);
}

static void check_usage(bool cv)
{
    options_exclude(cv, "--cv", model_path || log_path || init_path || validation_path,
                    "--model, --log, --init or --validate");
    options_require(load_settings.keep, "--keep", cv, "--cv");
    options_require(load_settings.group, "--group", cv, "--cv");
    options_require(fold_settings.ordered, "--ordered", cv, "--cv");
}

/* Before the work, not after it. The model may replace the one that it goes on from. */
static void check_files(struct operands files)
{
    size_t piped = 0;
    for (size_t i = 0; i < MAX(files.count, 1) + 2; i++) {
        const char *input = i < 2         ? (const char *[]){init_path, validation_path}[i]
                            : files.count ? files.at[i - 2]
                                          : "-";
        if (!input)
            continue;
        piped += !strcmp(input, "-");
        if ((model_path && i > 0 && file_is_same(input, model_path)) ||
            (log_path && file_is_same(input, log_path)))
            die_usage("%s is an input, and would be overwritten", input);
    }
    if (piped > 1)
        die_usage("only one input can be stdin");
    if (model_path && log_path &&
        (!strcmp(model_path, log_path) || file_is_same(model_path, log_path)))
        die_usage("the model and the log cannot be one file");
    if (model_path)
        file_check_replaceable(model_path);
}

static struct subset usable_rows(const struct examples *examples, const char *kind)
{
    struct subset rows = examples_usable(examples, NULL);
    size_t lacking = 0;
    for (size_t row = 0; row < examples->rows; row++)
        lacking += isnan(examples->targets[row]) != 0;
    if (!rows.count)
        die("no %s row has a target and some weight", kind);
    if (lacking)
        warning("skipped %zu %s row%s without a target", lacking, kind, plural((double)lacking));
    return rows;
}

static void train(struct operands files, struct recipe recipe)
{
    static struct model model;
    static struct examples examples, validation;
    if (init_path) {
        model = model_read(init_path);
        recipe_follow_model(&recipe, &model);
        if (recipe.scale != UNSET)
            note("--init keeps the model's scaling, whatever --scale says");
    }
    examples = init_path ? given_examples(&model, files, true) : load_examples(files);
    struct subset rows = usable_rows(&examples, "training");
    if (!init_path) {
        recipe_plan_network(&recipe, &examples, rows.count);
        model = build_model(&examples, rows, &recipe, false);
    }
    if (validation_path) {
        validation = given_examples(&model, (struct operands){(char **)&validation_path, 1}, false);
        free(usable_rows(&validation, "validation").rows);
    }
    recipe_plan_training(&recipe, &model, rows.count);
    journal_announce(&model, &examples, rows.count, &recipe);

    struct journal journal = journal_open(log_path);
    fit_model(&model, &examples, rows, validation_path ? &validation : NULL, &recipe, &journal);
    journal_close(&journal);

    struct buffer text = {0};
    model_write(&model, &text);
    if (model_path)
        file_replace(model_path, &text);
    else
        file_write_stdout(&text);
    buffer_free(&text);
    free(rows.rows);
}

int main(int argc, char **argv)
{
    load_settings.output.digits = STREAM_DIGITS;
    struct operands files = parse_options(argc, argv);
    struct recipe recipe = train_asked_recipe(validation_path, init_path);
    bool cv = fold_settings.folds != UNSET;
    if (model_path && !strcmp(model_path, "-"))
        model_path = NULL;
    check_usage(cv);
    check_files(files);
    if (threads != UNSET)
        pool_set_threads((size_t)threads);
    if (cv) {
        struct examples examples = load_examples(files);
        free(usable_rows(&examples, "training").rows);
        cross_validate(&examples, &recipe);
    } else {
        train(files, recipe);
    }
}
