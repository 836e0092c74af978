/* nn-train: a model from examples, or its cross-validation. */
#include "base/file.h"
#include "base/guard.h"
#include "base/memory.h"
#include "base/progress.h"
#include "data/column_types.h"
#include "data/row_text.h"
#include "model/drift.h"
#include "table/columns.h"
#include "train/cross_validation.h"
#include "train/report.h"
#include "train/request.h"
#include "train/train.h"

#include <stdlib.h>
#include <unistd.h>

static struct load_config load = DEFAULT_LOAD_CONFIG;
static struct fold_config folds = DEFAULT_FOLD_CONFIG;
static struct train_request request;
static struct writer_config output = {.digits = STREAM_DIGITS};
static bool describe;
static struct details details;
static const char *model_path, *log_path, *trace_path, *init_path, *validation_path;

static const struct option common_options[] = {
    {"model", 'o', "FILE", "write the model here (default: stdout)", .text = &model_path},
    {"ignore", 'x', "COLS", "columns that are not inputs", .text = &load.ignore, .adds = true},
    {"describe", 0, NULL, "train nothing, and print how each column would be taken",
     .flag = &describe},
    {"cv", 0, "K", "cross-validate on K folds, and print predictions", .integer = &folds.folds,
     .min = 2, .max = INFINITY},
    {0},
};

static const struct option model_options[] = {
    {"init", 0, "MODEL", "go on from this model", .text = &init_path},
    {"log", 0, "FILE", "write each epoch's losses here", .text = &log_path},
    {0},
};

static const struct option network_options[] = {
    {"validate", 0, "FILE", "rows that pick the best epoch", .text = &validation_path},
    {"trace", 0, "FILE", "write a perceptron's every step here", .text = &trace_path},
    {0},
};

static const struct option cv_options[] = {
    {"keep", 0, "COLS", "append these input columns to the predictions", .text = &load.kept,
     .list = true},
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
                   {"What to learn", common_options},
                   load_column_options(&load),
                   request_model_options(&request),
                   {"The model", model_options},
                   fold_options(&folds, &load.group),
                   {"Folds", cv_options},
                   quantile_options("Folds", &details.quantiles),
                   request_network_options(&request),
                   request_training_options(&request),
                   {"Its training", network_options},
                   table_options(&load.table),
                   load_date_options(&load.date_order),
                   writer_options(&output)},
    };
    return options_parse(&command, argc, argv);
}

static void check_usage(bool cv)
{
    options_exclude(cv, "--cv",
                    model_path || log_path || trace_path || init_path || validation_path,
                    "--model, --log, --trace, --init or --validate");
    options_exclude(describe, "--describe", init_path, "--init");
    options_require(load.kept, "--keep", cv, "--cv");
    options_require(details.quantiles.names.count, "--interval or --quantile", cv, "--cv");
    options_require(folds.forward, "--forward", cv, "--cv");
}

/* Before the work, not after it. The model may replace the one that it goes on from. */
static void check_files(struct operands files)
{
    const char *others[] = {init_path, validation_path};
    options_one_stdin(files, others, COUNT(others));
    guard_output(model_path ? model_path : "-", model_path ? init_path : NULL);
    guard_output(log_path, NULL);
    guard_output(trace_path, NULL);
    if (model_path)
        file_check_replaceable(model_path);
}

static void describe_columns(struct operands files)
{
    static const char *const roles[] = {[ROLE_UNUSED] = "unused",
                                        [ROLE_INPUT] = "input",
                                        [ROLE_TARGET] = "target",
                                        [ROLE_WEIGHT] = "weight"};
    load.extent = LOAD_ALL;
    struct dataset dataset = load_dataset(files, &load);
    struct writer out = writer_open(&output, NULL);
    writer_word(&out, "column\tname\trole\ttype\tmissing\tdistinct");
    writer_end_header(&out);
    for (size_t i = 0; i < dataset.schema.count; i++) {
        const struct column *column = &dataset.schema.columns[i];
        size_t missing, distinct = dataset_distinct(&dataset, column, &missing);
        writer_count(&out, (double)i + 1);
        writer_column_name(&out, column->name, i);
        writer_word(&out, roles[column->role]);
        writer_word(&out, column_types[column->type].name);
        writer_count(&out, (double)missing);
        writer_count(&out, (double)distinct);
        writer_end_row(&out);
    }
    writer_close(&out);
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

static struct plan make_plan(struct operands files)
{
    static struct dataset train_set, validation;
    struct model model = init_path ? model_read(init_path) : (struct model){0};
    if (init_path && request.scale != UNSET)
        note("--init keeps the model's scaling, whatever --scale says");
    train_set = init_path ? drift_load_dataset(&model, files, load, LOAD_TO_TRAIN)
                          : load_dataset(files, &load);
    struct subset rows = usable_rows(&train_set, "training");
    struct plan plan = init_path ? plan_further(&request, rows, model) : plan_new(&request, rows);
    if (validation_path) {
        struct operands file = {(char **)&validation_path, 1};
        validation = drift_load_dataset(&plan.model, file, load, LOAD_TO_TEST);
        plan.validation = usable_rows(&validation, "validation");
    }
    return plan;
}

static void check_plan(const struct plan *plan)
{
    enum { SCREEN_WEIGHTS = 150 };
    const struct model *model = &plan->model;
    options_require(trace_path, "--trace", plan->configs->solver == SOLVER_PERCEPTRON,
                    "a perceptron: --output step, bipolar-step or sign");
    if (!model_path && isatty(STDOUT_FILENO) &&
        (model->networks > 1 || model_first_network(model)->weights > SCREEN_WEIGHTS))
        die_usage(
            "the model would not fit the screen; save it with -o FILE, or pipe it into nn-predict");
}

static void train(struct operands files)
{
    static struct plan plan;
    plan = make_plan(files);
    check_plan(&plan);
    report_plan(&plan, plan.rows.count, 0);

    struct writer epochs = writer_open(&output, log_path), trace = writer_open(&output, trace_path);
    struct train_log log = {
        .epochs = log_path ? &epochs : NULL, .trace = trace_path ? &trace : NULL, .work = 1};
    progress_start("training", 1);
    if (init_path)
        train_further(&plan, log);
    else
        train_new(&plan, log, false);
    progress_end();
    if (log_path)
        writer_close(&epochs);
    if (trace_path)
        writer_close(&trace);

    struct summary earlier = plan.model.summary;
    plan.model.summary = summary_of(&plan.model, plan.rows);
    summary_include(&plan.model.summary, &earlier);
    summary_free(&earlier);

    struct buffer text = {0};
    model_write(&plan.model, &text);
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
    if (table_layout_number(table) > 1)
        return;
    for (size_t i = 0; i < kept_count; i++)
        writer_column_name(&kept.all, table_name(table, kept_columns[i]), kept_columns[i]);
    row_text_end(&kept);
}

static void keep_fields(const struct binder *binder, const double *values, void *context)
{
    (void)values;
    (void)context;
    for (size_t i = 0; i < kept_count; i++)
        writer_field(&kept.all, table_fields(binder->table)[kept_columns[i]]);
    row_text_end(&kept);
}

static void cross_validate_and_print(struct operands files)
{
    load.on_layout = find_kept;
    load.on_row = keep_fields;
    struct dataset dataset = load_dataset(files, &load);
    free(usable_rows(&dataset, "training").rows);
    struct cross_validation result = cross_validate(&dataset, &request, folds, details);
    const struct prediction_table *table = &result.table;

    struct writer out = writer_open(&output, NULL);
    writer_word(&out, "truth");
    for (size_t i = 0; i < table->width; i++)
        prediction_write_name(table, i, &out);
    row_text_copy(&kept, 0, &out);
    writer_word(&out, "fold");
    writer_end_header(&out);
    for (size_t row = 0; row < dataset.rows; row++) {
        if (result.folds[row] == FOLD_NONE)
            continue;
        prediction_write_truth(table, dataset.targets[row], &out);
        for (size_t i = 0; i < table->width; i++)
            prediction_write_value(table, i, result.results[row * table->width + i], &out);
        row_text_copy(&kept, row + 1, &out);
        writer_count(&out, (double)result.folds[row] + 1);
        writer_end_row(&out);
        writer_relieve(&out);
    }
    writer_close(&out);
}

int main(int argc, char **argv)
{
    request = request_empty();
    struct operands files = parse_options(argc, argv);
    request.validated = validation_path;
    request.continues = init_path;
    request.ordered = folds.ordered || folds.forward;
    request_finish(&request);
    load.nonnegative = request_is_nonnegative(&request);
    options_exclude(load.nonnegative, "--loss poisson or squared-log", load.task == TASK_CLASSIFY,
                    "--task classify");
    bool cv = folds.folds != UNSET;
    if (model_path && !strcmp(model_path, "-"))
        model_path = NULL;
    quantiles_finish(&details.quantiles);
    check_usage(cv);
    check_files(files);
    if (describe)
        describe_columns(files);
    else if (cv)
        cross_validate_and_print(files);
    else
        train(files);
}
