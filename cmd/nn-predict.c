/* nn-predict: a model's answer to each row of a table. */
#include "base/memory.h"
#include "model/binding.h"
#include "model/prediction_table.h"
#include "table/columns.h"
#include "table/stream.h"
#include "text/positive.h"
#include "text/writer.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { BAD_ROWS_STOP, BAD_ROWS_NA };
enum { PART_VALUES = 1 << 16 };

static const char *model_path, *keep, *positive;
static double threshold = NAN;
static bool outputs, logits, no_scores, bare, line_buffered;
static int bad_rows = BAD_ROWS_STOP;

static struct table_config input;
static struct writer_config output = {.digits = STREAM_DIGITS};

static const struct option options[] = {
    {"model", 'm', "FILE", "the model (default: stdin)", .text = &model_path},
    {"threshold", 0, "T", "predict the positive class where its score is at least T",
     .real = &threshold},
    {"positive", 0, "LABEL", "the positive class", .text = &positive},
    {"outputs", 0, NULL, "print the output neurons, not the scores", .flag = &outputs},
    {"net", 0, NULL, "print their net inputs, not the scores", .flag = &logits},
    {"no-scores", 0, NULL, "print only the truth and the prediction", .flag = &no_scores},
    {"keep", 0, "COLS", "append these input columns", .text = &keep},
    {"bare", 0, NULL, "print the prediction alone, with no header", .flag = &bare},
    {"line-buffered", 0, NULL, "answer each line at once", .flag = &line_buffered},
    {"bad-rows", 0, "stop|na", "what a malformed row gets", .choice = &bad_rows},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    const struct command command = {
        .name = "nn-predict",
        .operands = "[FILE]...",
        .purpose = "Print the truth, a model's prediction and its scores for each row of a table.",
        .example = "nn-train train.txt | nn-predict test.txt",
        .groups = {{"Options", options}, table_options(&input), writer_options(&output)},
    };
    return options_parse(&command, argc, argv);
}

static struct model model;
static struct binding binding;
static struct prediction_table columns;
static size_t positive_class; /* its place, under --threshold */
static struct predictor predictors[STREAM_PARTS];
static struct stream stream;
static size_t *kept, kept_count;
static _Atomic size_t overflows;

static void choose_columns(void)
{
    const struct vocabulary *classes = &model.member.head.classes;
    columns = prediction_table_of(&model, outputs  ? DETAIL_OUTPUTS
                                          : logits ? DETAIL_LOGITS
                                                   : DETAIL_SCORES);
    columns.width = no_scores || bare ? 1 : columns.width;
    output.one_column = bare;
    if (isnan(threshold))
        return;
    if (classes->count != 2)
        die_usage("--threshold needs a model of two classes");
    if (columns.probabilities && (threshold < 0 || threshold > 1))
        warning("--threshold %g lies outside the probabilities, 0 to 1", threshold);
    positive_class = positive_find(classes->labels, classes->ids, 2, positive);
    if (positive_class == NOT_FOUND)
        positive_demand(classes->labels, classes->ids, 2, "--threshold");
}

/* It goes out with the first row. */
static void write_header(const struct table *table)
{
    struct writer *out = stream.out;
    writer_word(out, "truth");
    for (size_t i = 0; i < columns.width; i++)
        prediction_write_name(&columns, i, out);
    for (size_t i = 0; i < kept_count; i++)
        writer_column_name(out, table_name(table, kept[i]), kept[i]);
    writer_end_header(out);
    if (strstr(buffer_text(&out->text), "\tprediction\tcount\n") && model.member.head.classes.count)
        warning("the evaluators will read truth, prediction and count as a confusion matrix");
}

static void bind(struct table *table, void *context)
{
    static bool started;
    (void)context;
    if (started)
        stream_flush(&stream);
    if (binding_bind(&binding, table)) {
        free(kept);
        kept = columns_many(table, "--keep", keep, &kept_count);
    } else if (keep) {
        die("%s", table->problem);
    }
    if (!started && !bare)
        write_header(table);
    started = true;
}

/* The threshold applies to the score as printed, which is what nn-roc chose it from. */
static double apply_threshold(const double *scores)
{
    bool reached =
        prediction_printed_score(scores[positive_class], (int)output.digits) >= threshold;
    return (double)columns.classes[reached ? positive_class : 1 - positive_class];
}

static void write_result(double *result, const double *scores, bool sound, struct writer *out)
{
    if (sound && isnan(*result))
        overflows++;
    if (!isnan(threshold) && !isnan(*result))
        *result = apply_threshold(scores);
    for (size_t i = 0; i < columns.width; i++)
        prediction_write_value(&columns, i, sound ? result[i] : NAN, out);
}

/* A row's values are the inputs, and then 1 if it is sound. Its text is the truth, and what is
 * kept. */
static void render(void *context, struct stream_part *part)
{
    struct predictor *predictor = &predictors[part->index];
    const char *text = part->queued.text.data;
    (void)context;
    if (!predictor->model)
        *predictor = predictor_new(&model, columns.detail);
    for (size_t first = 0, count; first < part->rows; first += count) {
        struct grid_row rows[PREDICTOR_ROWS];
        count = MIN(PREDICTOR_ROWS, part->rows - first);
        for (size_t i = 0; i < count; i++)
            rows[i] = (struct grid_row){part->values + (first + i) * stream.width, false};
        double *results = predictor_run(predictor, rows, count);
        for (size_t i = 0; i < count; i++) {
            stream_copy_text(&text, &part->out);
            write_result(results + i * predictor->width, predictor_scores(predictor, i),
                         grid_value(rows[i], model.schema.slots) != 0, &part->out);
            stream_copy_text(&text, &part->out);
            writer_end_row(&part->out);
        }
    }
}

static void write_truth(struct table *table, const double *row, struct writer *out)
{
    double truth = table->problem ? NAN : binding_target(&binding, row);
    if (table->problem && binding.target != NOT_FOUND)
        writer_field(out, table_field_or_none(table, binding.target));
    else if (columns.labels && truth == VALUE_UNSEEN)
        writer_foreign_label(out, table_fields(table)[binding.target], table->plan.rules.comma);
    else
        prediction_write_truth(&columns, truth, out);
}

static void queue(struct table *table, const double *row)
{
    double *values = stream_values(&stream);
    values[model.schema.slots] = !table->problem;
    if (!table->problem)
        binding_inputs(&binding, table, row, values);
    if (!bare)
        write_truth(table, row, stream_text(&stream));
    stream_end_text(&stream);
    for (size_t i = 0; i < kept_count; i++)
        writer_field(stream_text(&stream), table_field_or_none(table, kept[i]));
    stream_end_text(&stream);
    stream_end_row(&stream);
}

static void check_usage(struct operands files)
{
    bool piped = !files.count;
    for (size_t i = 0; i < files.count; i++)
        piped |= !strcmp(files.at[i], "-");
    if (piped && (!model_path || !strcmp(model_path, "-")))
        die_usage("the model and the table cannot both be stdin; give --model or a FILE");
    if (outputs + logits + (no_scores || bare) > 1)
        die_usage("give only one of --outputs, --net, --no-scores and --bare");
    options_exclude(bare, "--bare", keep, "--keep");
    options_require(positive, "--positive", !isnan(threshold), "--threshold");
}

int main(int argc, char **argv)
{
    struct table table = {.files = parse_options(argc, argv), .bind = bind, .tolerant = true};
    table.config = input;
    check_usage(table.files);
    model = model_read(model_path ? model_path : "-");
    binding = binding_new(&model, &table);
    choose_columns();

    size_t row_cost = model.schema.slots + 1 + 2 * model.member.head.classes.count;
    struct writer out = writer_open(&output, NULL);
    stream.render = render;
    stream.out = &out;
    stream_reshape(&stream, model.schema.slots + 1,
                   MIN(MAX(PART_VALUES / row_cost / PREDICTOR_ROWS, 1), 8) * PREDICTOR_ROWS);
    table.line_buffered = stream.at_once = line_buffered || table_is_typed(&table);
    columns_ask(&table, keep);
    table_open(&table);
    for (const double *row; (row = table_next(&table));) {
        if (table.problem && bad_rows == BAD_ROWS_STOP)
            break;
        if (table.problem)
            warning("%s; the answer is NA", table.problem);
        queue(&table, row);
    }
    stream_flush(&stream);
    if (table.problem)
        die("%s; --bad-rows na would answer it with NA", table.problem);
    if (overflows)
        (bad_rows == BAD_ROWS_STOP ? die : warning)(
            "%zu row%s had values so large that the network overflowed, and got NA",
            (size_t)overflows, plural((double)overflows));
    writer_close(&out);
    table_close(&table);
}
