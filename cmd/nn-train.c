/* nn-train: a model from examples, or its cross-validation. */
#include "base/file.h"
#include "base/guard.h"
#include "base/memory.h"
#include "base/progress.h"
#include "data/kept.h"
#include "model/model_read.h"
#include "model/model_write.h"
#include "predict/drift.h"
#include "report/card.h"
#include "report/report.h"
#include "report/rules.h"
#include "report/summarise.h"
#include "table/columns.h"
#include "train/cross_validation.h"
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

static struct model earlier; /* of --init */
/* The options whose columns a model remembers for --init. */
static struct named_column {
    const char *option, **spec;
    char **remembered;
    const char *name;
} named[] = {
    {"--weight", &load.weight, &earlier.origin.weight},
    {"--group", &load.group, &earlier.origin.group},
    {"--time", &load.time, &earlier.origin.time},
};

static const struct option main_options[] = {
    {"model", 'o', "FILE", "write the model to FILE (default: stdout)", .text = &model_path},
    {"describe", 0, NULL, "train nothing, and print how each column would be taken",
     .flag = &describe},
    {"cv", 0, "K", "cross-validate on K folds, and print the predictions", .integer = &folds.folds,
     .min = 2, .max = INFINITY},
    {0},
};

static const struct option column_options[] = {
    {"ignore", 'x', "COLS", "columns that are not inputs", .text = &load.ignore, .adds = true},
    {"multi-label", 0, "CHAR", "the target is a set of tags, separated by CHAR",
     .text = &load.tag_separator},
    {0},
};

static const struct option model_options[] = {
    {"init", 0, "MODEL", "train this model further", .text = &init_path},
    {"validate", 0, "FILE", "use the rows in FILE as the held-out rows", .text = &validation_path},
    {"log", 0, "FILE", "write the losses of each epoch to FILE", .text = &log_path},
    {0},
};

static const struct option network_options[] = {
    {"trace", 0, "FILE", "write each step of a perceptron to FILE", .text = &trace_path},
    {0},
};

static const struct option cv_options[] = {
    {"keep", 0, "COLS", "append these input columns to the predictions", .text = &load.kept,
     .list = true},
    {0},
};

/* The options that a model's comments name. */
static struct option_group shaping[8];

static struct operands parse_options(int argc, char **argv)
{
    static const struct option holding_out[] = {{"group", .text = &load.group},
                                                {"time", .text = &load.time},
                                                {"ordered", .flag = &request.ordered},
                                                {0}};
    const struct command command = {
        .name = "nn-train",
        .operands = "[FILE]...",
        .purpose = "Train neural networks on a table of examples, and print the model.",
        .example = "nn-train --cv 5 wine.txt | nn-prf",
        .main_options = {"target", "model", "cv", "describe", "ignore", "task", "effort", "hidden",
                         "seed"},
        .groups = {load_target_options(&load),
                   {"What to learn", main_options},
                   shaping[0] = (struct option_group){"Columns", column_options},
                   shaping[1] = load_column_options(&load),
                   shaping[2] = request_model_options(&request),
                   {"The model", model_options},
                   fold_options(&folds, &load),
                   {"Folds", cv_options},
                   quantile_options("Folds", &details.quantiles),
                   shaping[3] = request_network_options(&request),
                   shaping[4] = request_training_options(&request),
                   {"Its training", network_options},
                   table_options(&load.table),
                   shaping[5] = load_date_options(&load.date_order),
                   writer_options(&output)},
    };
    shaping[6].options = holding_out;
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
    options_require(folds.horizon != UNSET, "--horizon", folds.forward, "--cv and --forward");
    options_exclude(request_is_nonnegative(&request), "--loss poisson or squared-log",
                    load.task == TASK_CLASSIFY, "--task classify");
    if (folds.seed != 1 && !cv)
        warning("--split-seed only draws the folds of --cv; for another model, give --seed");
}

/* Before the work, not after it. The model may replace the one that it goes on from. */
static void check_files(struct operands files)
{
    const char *others[] = {init_path, validation_path};
    options_one_stdin(files, others, COUNT(others));
    guard_output(model_path ? model_path : "-", model_path ? init_path : NULL);
    guard_output(log_path, NULL);
    guard_output(trace_path, NULL);
    if (model_path && file_holds_other(model_path, "nn-model"))
        die_usage("%s exists and is not a model, so -o does not replace it; remove it, or write to "
                  "another file",
                  model_path);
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
        writer_word(&out, column_type_name(column->type));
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
        lacking += !dataset_has_target(dataset, row);
    if (!rows.count)
        die("no %s row has a target and some weight", kind);
    if (lacking)
        warning("skipped %zu %s row%s without a target", lacking, kind, plural((double)lacking));
    free(all.rows);
    return rows;
}

/* A column that an option names by its number may stand elsewhere in the next table. */
static void name_columns(struct table *table)
{
    for (struct named_column *column = named; column < named + COUNT(named); column++) {
        if (!*column->spec || column->name)
            continue;
        const char *name = table_name(table, columns_one(table, column->option, *column->spec));
        column->name = name ? duplicate_text(name, strlen(name)) : *column->spec;
    }
}

static void bind_rules(const struct binder *binder, const double *values, void *context)
{
    (void)values;
    (void)context;
    rules_bind(&request, binder);
}

static struct dataset load_train_set(struct operands files)
{
    struct load_config config = load;
    if (init_path && request.scale != UNSET)
        note("--init keeps the model's scaling, whatever --scale says");
    config.on_layout = name_columns;
    config.on_row = bind_rules;
    return init_path ? drift_load_dataset(&earlier, files, config, LOAD_TO_TRAIN)
                     : load_dataset(files, &config);
}

/* The rows are compared with those that the networks learn from now. */
static struct subset load_validation(const struct plan *plan)
{
    static struct dataset validation;
    struct model model = plan->model;
    model.summary = summarise_inputs(plan->holdout.rows);
    validation = drift_load_dataset(&model, (struct operands){(char **)&validation_path, 1}, load,
                                    LOAD_TO_TEST);
    summary_free(&model.summary);
    return usable_rows(&validation, "validation");
}

static void check_plan(const struct plan *plan)
{
    enum { SCREEN_WEIGHTS = 150 };
    const struct model *model = &plan->model;
    options_require(trace_path, "--trace", plan->configs->solver == SOLVER_PERCEPTRON,
                    "a perceptron: --output step, bipolar-step or sign");
    if (!model_path && isatty(STDOUT_FILENO) &&
        (model->networks > 1 || plan->kind_count ||
         model_first_network(model)->weights > SCREEN_WEIGHTS))
        die_usage(
            "the model would not fit the screen; save it with -o FILE, or pipe it into nn-predict");
}

static void record_origin(struct plan *plan)
{
    struct model *model = &plan->model;
    struct buffer loss = {0};
    if (request.loss != UNSET)
        request_add_choice(&loss, LOSS_NAMES, request.loss);
    model->origin = (struct origin){.comments = model->origin.comments,
                                    .loss = loss.length ? buffer_text(&loss) : NULL,
                                    .weight = (char *)named[0].name,
                                    .group = (char *)named[1].name,
                                    .time = (char *)named[2].name,
                                    .ordered = request.ordered,
                                    .balance = request.balance};
    card_write(plan, shaping);
}

static struct subset train_rows;
static struct writer epochs, trace;

/* The log's files are not touched until the plan is known to be sound. */
static void start_work(struct plan *plan, void *context)
{
    struct train_log *log = context;
    if (validation_path)
        plan->holdout.validation = load_validation(plan);
    check_plan(plan);
    report_plan(plan, train_rows.count, 0);
    epochs = writer_open(&output, log_path);
    trace = writer_open(&output, trace_path);
    log->epochs = log_path ? &epochs : NULL;
    log->trace = trace_path ? &trace : NULL;
    progress_start("training", log->work);
}

static void train_and_write(struct operands files)
{
    struct dataset train_set = load_train_set(files);
    train_rows = usable_rows(&train_set, "training");
    struct plan plan = plan_start(&request, train_rows);
    struct train_log log = {.work = 1};
    if (init_path)
        plan.model = earlier;
    train(&plan, (struct train_caller){.on_planned = start_work,
                                       .context = &log,
                                       .log = &log,
                                       .wants_scores = true,
                                       .wants_intervals = true});
    progress_end();
    if (log_path)
        writer_close(&epochs);
    if (trace_path)
        writer_close(&trace);

    record_origin(&plan);
    if (!plan.unchanged) {
        plan.model.summary = summarise(&plan.model, plan.holdout.rows);
        summary_include(&plan.model.summary, &earlier.summary);
    }

    struct buffer text = {0};
    model_write(&plan.model, &text);
    if (model_path)
        file_replace(model_path, &text);
    else
        file_write_stdout(&text);
    buffer_free(&text);
}

static struct kept kept = {.text.all.config = &output};

static void find_kept(struct table *table)
{
    name_columns(table);
    kept_find(&kept, table, load.kept);
}

static void keep_fields(const struct binder *binder, const double *values, void *context)
{
    bind_rules(binder, values, context);
    kept_add(&kept, binder->table);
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
    row_text_copy(&kept.text, 0, &out);
    if (load.weight)
        writer_prefixed(&out, "w:", named[0].name);
    writer_word(&out, "fold");
    prediction_write_target_header(table, &out);
    writer_end_header(&out);
    for (size_t line = 0; line < result.rows.count * table->targets; line++) {
        size_t place = line / table->targets, row = result.rows.rows[place],
               t = line % table->targets;
        if (result.folds[place] == FOLD_NONE)
            continue;
        prediction_write_truth(&table->outputs[t], dataset_target(&dataset, row, t), &out);
        for (size_t i = 0; i < table->width; i++)
            prediction_write(table, t, result.results + line * result.width, i, &out);
        row_text_copy(&kept.text, row + 1, &out);
        if (load.weight)
            writer_exact(&out, result.weights[place]);
        writer_count(&out, (double)result.folds[place] + 1);
        prediction_write_target(table, t, &out);
        writer_end_row(&out);
        writer_relieve(&out);
    }
    writer_close(&out);
}

/* The model's options hold where the command line gives none. */
static void follow_model(void)
{
    earlier = model_read(init_path);
    request_follow(&request, &earlier.origin);
    for (struct named_column *column = named; column < named + COUNT(named); column++) {
        *column->spec = *column->spec ? *column->spec : *column->remembered;
        if (*column->remembered)
            note("--init goes on with %s %s", column->option, *column->spec);
    }
}

int main(int argc, char **argv)
{
    memory_return_promptly();
    request = request_empty();
    struct operands files = parse_options(argc, argv);
    bool cv = folds.folds != UNSET;
    if (model_path && !strcmp(model_path, "-"))
        model_path = NULL;
    request.validated = validation_path;
    request.continues = init_path;
    request.ordered = folds.ordered || folds.forward;
    quantiles_finish(&details.quantiles);
    request_finish(&request);
    check_usage(cv);
    check_files(files);
    if (init_path)
        follow_model();
    load.nonnegative = request_is_nonnegative(&request);
    if (describe)
        describe_columns(files);
    else if (cv)
        cross_validate_and_print(files);
    else
        train_and_write(files);
}
