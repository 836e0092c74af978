/* nn-predict: a model's answer to each row of a table. */
#include "base/memory.h"
#include "model/model_read.h"
#include "predict/drift.h"
#include "predict/selection.h"
#include "table/columns.h"
#include "table/stream.h"
#include "text/positive.h"
#include "text/writer.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { BAD_ROWS_STOP, BAD_ROWS_NA };
enum { PART_BYTES = 1 << 20, MAX_PART_ROWS = 8 * PREDICTOR_ROWS, EXIT_UNLIKE = 3 };

/* What a row is like. It is queued after the row's inputs. */
enum row_state { ROW_USUAL, ROW_WILD, ROW_MALFORMED };

static const char *model_path, *keep, *select_list, *positive;
static struct details details;
static long layer = UNSET;
static double threshold = NAN;
static bool outputs, logits, no_scores, bare, line_buffered, strict;
static int bad_rows = BAD_ROWS_STOP, date_order = UNSET;

static struct table_config input;
static struct writer_config output = {.digits = STREAM_DIGITS};

static const struct option options[] = {
    {"model", 'm', "FILE", "read the model from FILE (default: stdin)", .text = &model_path},
    {"threshold", 0, "T", "predict the positive class, or a tag, if its score is T or more",
     .real = &threshold},
    {"positive", 0, "LABEL", "the positive class, for --threshold", .text = &positive},
    {"strict", 0, NULL, "exit with 3 if the rows differ from those in training", .flag = &strict},
    {"line-buffered", 0, NULL, "answer each line at once", .flag = &line_buffered},
    {"bad-rows", 0, "stop|na", "stop at a malformed row, or answer it with NA",
     .choice = &bad_rows},
    {0},
};

static const struct option column_options[] = {
    {"select", 0, "COLS", "print only these columns; NAME=COL renames one", .text = &select_list,
     .list = true},
    {"keep", 0, "COLS", "also print these input columns", .text = &keep, .list = true},
    {"no-scores", 0, NULL, "print only the truth and the prediction", .flag = &no_scores},
    {"bare", 0, NULL, "print only the prediction, with no header", .flag = &bare},
    {"outputs", 0, NULL, "print the output neurons instead of the scores", .flag = &outputs},
    {"net", 0, NULL, "print the net inputs of the output neurons instead", .flag = &logits},
    {"layer", 0, "N", "print the outputs of hidden layer N instead", .integer = &layer, .min = 1,
     .max = INFINITY},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    const struct command command = {
        .name = "nn-predict",
        .operands = "[FILE]...",
        .purpose = "Print the truth, a model's prediction and its scores for each row of a table.",
        .example = "nn-train iris.txt | nn-predict iris.txt",
        .main_options = {"model", "interval", "quantile", "threshold", "positive", "strict", "keep",
                         "select", "bare", "output-format"},
        .groups = {{"Predicting", options},
                   quantile_options("Predicting", &details.quantiles),
                   {"Columns", column_options},
                   table_options(&input),
                   load_date_options(&date_order),
                   writer_options(&output)},
    };
    return options_parse(&command, argc, argv);
}

static struct model model;
static struct binder binder;
static struct drift drift;
static struct prediction_table columns;
static size_t *positive_classes; /* under --threshold, the place of each target's */
static _Thread_local struct predictor own_predictor;
static struct column *part_columns[STREAM_PARTS]; /* which hold the bags of a part's rows, if any */
static struct stream stream;
static struct selection selection;
static double *truths; /* of the present row */
static _Atomic size_t overflows;
static size_t malformed_rows;

static void find_positive_classes(void)
{
    if (model.outputs->column->bags) {
        options_exclude(positive, "--positive", true, "a model of tags");
        columns.tag_threshold = threshold;
        return;
    }
    if (model.outputs->classes.count != 2)
        die_usage("--threshold needs a model of two classes%s",
                  model.outputs->classes.count ? "" : ", but this one predicts numbers");
    if (model.outputs->probabilities && (threshold < 0 || threshold > 1))
        warning("--threshold %g lies outside the probabilities, 0 to 1", threshold);
    positive_classes = allocate(columns.targets, sizeof *positive_classes);
    for (size_t t = 0; t < columns.targets; t++) {
        const struct vocabulary *classes = &model.outputs[t].classes;
        positive_classes[t] = positive_find(classes->labels, classes->ids, 2, positive);
        if (positive_classes[t] == NOT_FOUND)
            positive_demand(classes->labels, classes->ids, 2, "--threshold");
    }
}

static void choose_columns(void)
{
    details.shown = outputs          ? DETAIL_OUTPUTS
                    : logits         ? DETAIL_LOGITS
                    : layer != UNSET ? DETAIL_HIDDEN
                                     : DETAIL_SCORES;
    details.layer = (size_t)layer;
    quantiles_finish(&details.quantiles);
    predictor_check(&model, details);
    columns = prediction_table_of(&model, details);
    columns.width = no_scores || bare ? predictor_first_detail(details) : columns.width;
    output.one_column = bare && columns.width * columns.targets == 1;
    if (!isnan(threshold))
        find_positive_classes();
}

static void select_columns(const struct table *table)
{
    selection_free(&selection);
    if (select_list) {
        selection_add_named(&selection, table, &columns, select_list);
        output.one_column = selection.count == 1;
        return;
    }
    if (!bare)
        selection_add(&selection, (struct selected){SELECTED_TRUTH});
    for (size_t i = 0; i < columns.width; i++)
        selection_add(&selection, (struct selected){SELECTED_RESULT, i});
    selection_add_inputs(&selection, table, "--keep", keep);
    if (!bare && columns.targets > 1)
        selection_add(&selection, (struct selected){SELECTED_TARGET});
}

/* A bare line holds the columns of all targets, so each name starts with its target's. */
static void write_bare_names(struct writer *out)
{
    struct buffer name = {0}, prefix = {0};
    for (size_t i = 0; i < columns.targets * columns.width; i++) {
        const struct column *target = model.outputs[i / columns.width].column;
        prefix.length = 0;
        if (target->name)
            buffer_add_text(&prefix, target->name);
        else
            format_count(&prefix, (double)target->position + 1);
        buffer_add_byte(&prefix, ':');
        buffer_add_text(&prefix, prediction_name(&columns, i % columns.width, &name));
        writer_label(out, buffer_text(&prefix));
    }
    buffer_free(&name);
    buffer_free(&prefix);
}

/* It goes out with the first row. */
static void write_header(const struct table *table)
{
    if (bare && columns.targets > 1)
        write_bare_names(stream.out);
    else
        selection_write_names(&selection, table, &columns, stream.out);
    (bare ? writer_end_hidden_header : writer_end_header)(stream.out);
    if (model.outputs->classes.count && no_scores && keep && selection.count == 3 &&
        table_name(table, 0) && !strcmp(table_name(table, selection.at[2].column), "count"))
        warning("the evaluators will read truth, prediction and count as a confusion matrix");
}

static void bind(struct table *table, void *context)
{
    bool started = selection.count;
    (void)context;
    if (started)
        stream_flush(&stream);
    if (!binder_bind(&binder) && (keep || select_list))
        die("%s", table_problem(table));
    select_columns(table);
    if (!started)
        write_header(table);
}

/* The threshold applies to the score as printed, which is what nn-roc chose it from. */
static double apply_threshold(const double *scores, size_t target)
{
    size_t place = positive_classes[target];
    bool reached = prediction_printed_score(scores[place], (int)output.digits) >= threshold;
    return (double)model.outputs[target].classes.ids[reached ? place : 1 - place];
}

/* A set of tags follows from the scores, whatever else is shown. */
static void write_fields(const double *result, const double *mean, size_t target, const char **text,
                         struct writer *out)
{
    for (const struct selected *selected = selection.at; selected < selection.at + selection.count;
         selected++) {
        bool is_set = selected->column == 0 && model.outputs->column->bags && !isnan(*result);
        if (selected->source == SELECTED_RESULT)
            prediction_write(&columns, target, is_set ? mean : result, selected->column, out);
        else
            stream_copy_text(text, out);
    }
}

static void write_row(const struct predictor *predictor, size_t row, enum row_state state,
                      const char **text, struct writer *out)
{
    bool overflowed = false;
    for (size_t t = 0; t < columns.targets; t++) {
        double *result = predictor->results + (row * columns.targets + t) * predictor->width;
        for (size_t i = 1; state == ROW_WILD && i < predictor_first_detail(details); i++)
            result[i] = NAN; /* no held-out error says how wrong such a row can be */
        if (state == ROW_MALFORMED)
            *result = NAN;
        else if (isnan(*result))
            overflowed = true;
        else if (positive_classes)
            *result = apply_threshold(predictor_mean(predictor, row, t) + 1, t);
        write_fields(result, predictor_mean(predictor, row, t), t, text, out);
        if (!bare || t + 1 == columns.targets)
            writer_end_row(out);
    }
    if (overflowed)
        overflows++;
}

static void seal(void *context, struct stream_part *part)
{
    (void)context;
    binder_hand_over_bags(&binder, &part_columns[part->index]);
}

/* A row's values are the inputs, and then its state. Its text is a piece for each column
 * that is no result. */
static void render(void *context, struct stream_part *part)
{
    struct predictor *predictor = &own_predictor;
    const char *text = part->queued.text.data;
    (void)context;
    if (!predictor->model)
        *predictor = predictor_new(&model, columns.details, stream.part_rows);
    if (part_columns[part->index])
        predictor->columns = part_columns[part->index];
    struct grid_row rows[MAX_PART_ROWS];
    size_t count = part->rows;
    for (size_t i = 0; i < count; i++)
        rows[i] = (struct grid_row){part->values + i * stream.width, AS_DOUBLES};
    predictor_run(predictor, rows, count);
    for (size_t i = 0; i < count; i++)
        write_row(predictor, i, (enum row_state)grid_value(rows[i], model.schema.slots), &text,
                  &part->out);
}

static void write_truth(struct table *table, size_t target, struct writer *out)
{
    size_t at = binder.targets[target].at;
    bool are_tags = model.outputs->column->bags && at != NOT_FOUND;
    if (are_tags && !table_problem(table) && field_is_empty(table_field_or_none(table, at)))
        writer_label(out, "");
    else if (are_tags || (table_problem(table) && at != NOT_FOUND))
        table_copy_field(table, at, out);
    else if (table_problem(table))
        writer_word(out, "NA");
    else if (model.outputs->classes.count && truths[target] == VALUE_UNSEEN)
        writer_foreign_label(out, table_fields(table)[at], table_rules(table)->comma);
    else
        prediction_write_truth(&model.outputs[target], truths[target], out);
}

static void queue_text(struct table *table, size_t target)
{
    for (const struct selected *selected = selection.at; selected < selection.at + selection.count;
         selected++) {
        if (selected->source == SELECTED_TRUTH)
            write_truth(table, target, stream_text(&stream));
        else if (selected->source == SELECTED_TARGET)
            prediction_write_target(&columns, target, stream_text(&stream));
        else if (selected->source == SELECTED_INPUT)
            table_copy_field(table, selected->column, stream_text(&stream));
        if (selected->source != SELECTED_RESULT)
            stream_end_text(&stream);
    }
}

/* False if the row is malformed, and that ends the command. */
static bool queue(struct table *table, const double *row)
{
    double *values = stream_values(&stream);
    if (!table_problem(table)) {
        memcpy(values, binder_inputs(&binder, row), model.schema.slots * sizeof *values);
        for (size_t t = 0; t < columns.targets; t++)
            truths[t] = model.outputs->column->bags ? NAN : binder_target(&binder, row, t);
    }
    if (table_problem(table) && bad_rows == BAD_ROWS_STOP)
        return false;
    if (table_problem(table)) {
        if (++malformed_rows <= DRIFT_MAX_REPEATS)
            warning("%s; the answer is NA", table_problem(table));
        for (size_t i = 0; i < model.schema.slots; i++)
            values[i] = NAN;
        values[model.schema.slots] = ROW_MALFORMED;
    } else {
        values[model.schema.slots] = drift_add(&drift, &binder, values) ? ROW_WILD : ROW_USUAL;
    }
    for (size_t t = 0; t < columns.targets; t++)
        queue_text(table, t);
    stream_end_row(&stream);
    return true;
}

/* Returns whether any row or column has had a warning. */
static bool report_unlike_rows(void)
{
    drift_report(&drift);
    if (malformed_rows > DRIFT_MAX_REPEATS)
        warning("%zu rows in all are malformed, and got NA", malformed_rows);
    if (overflows)
        (bad_rows == BAD_ROWS_STOP && !strict ? die : warning)(
            "%zu row%s had values so large that the network overflowed, and got NA",
            (size_t)overflows, plural((double)overflows));
    return drift.warnings || binder.warnings || malformed_rows || overflows;
}

static void check_usage(struct operands files)
{
    options_one_stdin(files, (const char *[]){model_path ? model_path : "-"}, 1);
    if (outputs + logits + (layer != UNSET) + (no_scores || bare) > 1)
        die_usage("give only one of --outputs, --net, --layer, --no-scores and --bare");
    options_exclude(select_list, "--select", keep || bare, "--keep or --bare");
    options_exclude(bare, "--bare", keep, "--keep");
    options_require(positive, "--positive", !isnan(threshold), "--threshold");
}

int main(int argc, char **argv)
{
    struct table table = {.files = parse_options(argc, argv), .bind = bind, .tolerant = true};
    table.config = input;
    check_usage(table.files);
    model = model_read_option(model_path, table.files);
    binder = binder_new(&model.schema, &table, load_date_order(date_order));
    drift = drift_new(&model);
    drift.at_once = line_buffered;
    table.hints.row_for_row = true;
    choose_columns();

    truths = allocate(columns.targets, sizeof *truths);
    size_t row_bytes = model.schema.slots * sizeof(double) + predictor_row_bytes(&model, details);
    size_t part_rows = MAX(PART_BYTES / row_bytes / PREDICTOR_ROWS, 1) * PREDICTOR_ROWS;
    struct writer out = writer_open(&output, NULL);
    stream.render = render;
    stream.seal = seal;
    stream.out = &out;
    stream_reshape(&stream, model.schema.slots + 1, MIN(part_rows, MAX_PART_ROWS));
    table.line_buffered = stream.at_once = line_buffered || table_is_typed(&table);
    columns_ask(&table, keep);
    if (select_list)
        selection_ask(&table, &columns, select_list);
    table_open(&table);
    for (const double *row; (row = table_next(&table)) && queue(&table, row);)
        continue;
    stream_flush(&stream);
    writer_close(&out);
    if (table_problem(&table))
        die("%s; --bad-rows na would answer it with NA", table_problem(&table));
    bool unlike = report_unlike_rows();
    table_close(&table);
    return strict && unlike ? EXIT_UNLIKE : EXIT_SUCCESS;
}
