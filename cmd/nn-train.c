/* nn-train: a model from examples, or its cross-validation. */
#include "base/file.h"
#include "base/memory.h"
#include "base/pool.h"
#include "data/row_text.h"
#include "model/reload.h"
#include "table/columns.h"
#include "train/build.h"
#include "train/cross_validation.h"
#include "train/options.h"
#include "train/train.h"

#include <stdlib.h>

static struct load_config load = {.task = UNSET};
static struct fold_config folds = DEFAULT_FOLD_CONFIG;
static struct train_request request;
static struct writer_config output = {.digits = STREAM_DIGITS};
static const char *model_path, *log_path, *init_path, *validation_path;
static long threads = UNSET;

static const struct option column_options[] = {
    {"ignore", 'x', "COLS", "columns that are not inputs", .text = &load.ignore},
    {"categorical", 0, "COLS", "columns whose numbers are categories", .text = &load.categorical},
    {"weight", 0, "COL", "the rows' weights", .text = &load.weight},
    {0},
};

static const struct option run_options[] = {
    {"validate", 0, "FILE", "rows that pick the best epoch", .text = &validation_path},
    {"init", 0, "MODEL", "go on from this model", .text = &init_path},
    {"threads", 'j', "N", "threads (default: the CPUs, or fewer if that is faster)",
     .integer = &threads, .min = 1, .max = POOL_MAX_THREADS},
    {"model", 'o', "FILE", "write the model here (default: stdout)", .text = &model_path},
    {"log", 0, "FILE", "write each epoch's losses here", .text = &log_path},
    {"cv", 0, "K", "cross-validate on K folds, and print predictions", .integer = &folds.folds,
     .min = 2, .max = INFINITY},
    {"keep", 0, "COLS", "append these input columns to them", .text = &load.kept},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    const struct command command = {
        .name = "nn-train",
        .operands = "[FILE]...",
        .purpose = "Train a neural network on a table of examples, and print the model.",
        .example = "nn-train -t species -o penguins.model penguins.csv",
        .groups = {load_target_options(&load),
                   {"Columns", column_options},
                   train_network_options(&request),
                   train_fit_options(&request),
                   {"Results", run_options},
                   fold_options(&folds, &load.group),
                   table_options(&load.table),
                   writer_options(&output)},
    };
    return options_parse(&command, argc, argv);
}

static void check_usage(bool cv)
{
    options_exclude(cv, "--cv", model_path || log_path || init_path || validation_path,
                    "--model, --log, --init or --validate");
    options_require(load.kept, "--keep", cv, "--cv");
    options_require(load.group, "--group", cv, "--cv");
    options_require(folds.ordered, "--ordered", cv, "--cv");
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

static struct subset usable_rows(const struct dataset *dataset, const char *kind)
{
    struct subset all = dataset_all(dataset), rows = subset_usable(all);
    size_t lacking = 0;
    for (size_t row = 0; row < dataset->rows; row++)
        lacking += isnan(dataset->targets[row]) != 0;
    if (!rows.count)
        die("no %s row has a target and some weight", kind);
    if (lacking)
        warning("skipped %zu %s row%s without a target", lacking, kind, plural((double)lacking));
    free(all.rows);
    return rows;
}

static void train(struct operands files, struct train_config config)
{
    static struct model model;
    static struct dataset train_set, validation;
    static struct split split;
    if (init_path) {
        model = model_read(init_path);
        config_follow_member(&config, &model.member);
        if (config.scale != UNSET)
            note("--init keeps the model's scaling, whatever --scale says");
    }
    train_set = init_path ? reload_dataset(&model, files, &load, true) : load_dataset(files, &load);
    split.train_set = usable_rows(&train_set, "training");
    if (!init_path) {
        config_plan_network(&config, split.train_set);
        model = build_model(split.train_set, &config, false);
    }
    if (validation_path) {
        validation =
            reload_dataset(&model, (struct operands){(char **)&validation_path, 1}, &load, false);
        split.validation = usable_rows(&validation, "validation");
    }
    config_plan_training(&config, &model.member, split.train_set.count);
    train_announce(&model, split.train_set.count, &config);

    struct train_log log = train_log_open(log_path, &output);
    train_model(&model, split, &config, &log);
    train_log_close(&log);

    struct buffer text = {0};
    model_write(&model, &text);
    if (model_path)
        file_replace(model_path, &text);
    else
        file_write_stdout(&text);
    buffer_free(&text);
}

/* The fields of --keep. Their names are the first row. */
static struct row_text kept = {.all.config = &output};
static size_t *kept_columns, kept_count;

static void find_kept(struct table *table, void *context)
{
    (void)context;
    free(kept_columns);
    kept_columns = columns_many(table, "--keep", load.kept, &kept_count);
    if (table->layouts > 1)
        return;
    for (size_t i = 0; i < kept_count; i++)
        writer_column_name(&kept.all, table_name(table, kept_columns[i]), kept_columns[i]);
    row_text_end(&kept);
}

static void keep_fields(struct table *table, void *context)
{
    (void)context;
    for (size_t i = 0; i < kept_count; i++)
        writer_field(&kept.all, table_fields(table)[kept_columns[i]]);
    row_text_end(&kept);
}

static void cross_validate_and_print(struct operands files, const struct train_config *config)
{
    load.on_layout = find_kept;
    load.on_row = keep_fields;
    struct dataset dataset = load_dataset(files, &load);
    free(usable_rows(&dataset, "training").rows);
    struct held_out held_out = cross_validate(&dataset, config, folds);
    const struct prediction_table *table = &held_out.table;

    struct writer out = writer_open(&output, NULL);
    writer_word(&out, "truth");
    for (size_t i = 0; i < table->width; i++)
        prediction_write_name(table, i, &out);
    row_text_copy(&kept, 0, &out);
    writer_word(&out, "fold");
    writer_end_header(&out);
    for (size_t row = 0; row < dataset.rows; row++) {
        prediction_write_truth(table, dataset.targets[row], &out);
        for (size_t i = 0; i < table->width; i++)
            prediction_write_value(table, i, held_out.results[row * table->width + i], &out);
        row_text_copy(&kept, row + 1, &out);
        writer_count(&out, (double)held_out.folds[row] + 1);
        writer_end_row(&out);
        writer_relieve(&out);
    }
    writer_close(&out);
}

int main(int argc, char **argv)
{
    request = train_request_empty();
    struct operands files = parse_options(argc, argv);
    struct train_config config = train_request_config(&request, validation_path, init_path);
    bool cv = folds.folds != UNSET;
    if (model_path && !strcmp(model_path, "-"))
        model_path = NULL;
    check_usage(cv);
    check_files(files);
    if (threads != UNSET)
        pool_set_threads((size_t)threads);
    if (cv)
        cross_validate_and_print(files, &config);
    else
        train(files, config);
}
