/* nn-predict: a model's answer to each row of a table. */
#include "base/memory.h"
#include "net/answer.h"
#include "net/binding.h"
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
static bool outputs, nets, no_scores, bare, line_buffered;
static int bad_rows = BAD_ROWS_STOP;

static struct table_config input;
static struct writer_config output = {.digits = STREAM_DIGITS};

static const struct option options[] = {
    {"model", 'm', "FILE", "the model (default: stdin)", .text = &model_path},
    {"threshold", 0, "T", "predict the positive class where its score is at least T",
     .real = &threshold},
    {"positive", 0, "LABEL", "the positive class", .text = &positive},
    {"outputs", 0, NULL, "print the output neurons, not the scores", .flag = &outputs},
    {"net", 0, NULL, "print their net inputs, not the scores", .flag = &nets},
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
static struct encoder encoder;
static struct binding binding;
static struct answer_style style;
static struct answerer answerers[STREAM_PARTS];
static struct stream stream;
static size_t *kept, kept_count;
static _Atomic size_t overflows;

static void choose_style(void)
{
    const struct column *target = model_target(&model);
    style = answer_usual_style(&model);
    output.one_column = bare;
    if (outputs || nets)
        style.detail = outputs ? DETAIL_OUTPUTS : DETAIL_NETS;
    if (no_scores || bare)
        style.detail = DETAIL_NONE;
    if (isnan(style.threshold = threshold))
        return;
    if (target->places != 2)
        die_usage("--threshold needs a model of two classes");
    if (model_gives_probabilities(&model) && (threshold < 0 || threshold > 1))
        warning("--threshold %g lies outside the probabilities, 0 to 1", threshold);
    style.positive = positive_find(target->labels, target->members, 2, positive);
    if (style.positive == NOT_FOUND)
        positive_demand(target->labels, target->members, 2, "--threshold");
}

/* It goes out with the first row. */
static void write_header(const struct table *table)
{
    struct writer *out = stream.out;
    writer_word(out, "truth");
    answer_write_names(&model, &style, out);
    for (size_t i = 0; i < kept_count; i++)
        writer_column_name(out, table_name(table, kept[i]), kept[i]);
    writer_end_header(out);
    if (strstr(buffer_text(&out->text), "\tprediction\tcount\n") && model_classes(&model))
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

/* A row's values are the inputs, and then 1 if it is sound. Its text is the truth, and what is
 * kept. */
static void render(void *context, struct stream_part *part)
{
    struct answerer *answerer = &answerers[part->index];
    const char *text = part->queued.text.data;
    (void)context;
    if (!answerer->model)
        *answerer = answerer_new(&model, &encoder);
    for (size_t first = 0, count; first < part->rows; first += count) {
        const double *values = part->values + first * stream.width;
        count = MIN(ANSWER_ROWS, part->rows - first);
        for (size_t i = 0; i < count; i++)
            answerer_put(answerer, i, (struct grid_row){values + i * stream.width, false});
        pass_forward(&answerer->pass, 0, count);
        for (size_t i = 0; i < count; i++) {
            bool sound = values[i * stream.width + binding.inputs] != 0;
            stream_copy_text(&text, &part->out);
            if (!sound || !answerer_write(answerer, i, &style, &part->out)) {
                answer_write_missing(&model, &style, &part->out);
                overflows += sound;
            }
            stream_copy_text(&text, &part->out);
            writer_end_row(&part->out);
        }
    }
}

static void write_truth(struct table *table, const double *row, struct writer *out)
{
    const struct labels *labels = model_target(&model)->labels;
    double truth = table->problem || binding.target == NOT_FOUND ? NAN : row[binding.inputs];
    if (table->problem && binding.target != NOT_FOUND)
        writer_field(out, table_field_or_none(table, binding.target));
    else if (isnan(truth))
        writer_word(out, "NA");
    else if (!labels)
        writer_exact(out, truth);
    else if (truth == VALUE_UNSEEN)
        writer_foreign_label(out, table_fields(table)[binding.target], table->plan.rules.comma);
    else
        writer_label(out, labels_text(labels, (size_t)truth));
}

static void queue(struct table *table, const double *row)
{
    double *values = stream_values(&stream);
    values[binding.inputs] = !table->problem;
    if (!table->problem) {
        binding_watch(&binding, table, row);
        memcpy(values, row, binding.inputs * sizeof *row);
    }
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
    if (outputs + nets + (no_scores || bare) > 1)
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
    encoder = encoder_new(&model, NULL);
    binding = binding_new(&model, &table);
    choose_style();

    size_t row_cost = binding.inputs + 1 + 2 * model_classes(&model);
    struct writer out = writer_open(&output, NULL);
    stream.render = render;
    stream.out = &out;
    stream_reshape(&stream, binding.inputs + 1,
                   MIN(MAX(PART_VALUES / row_cost / ANSWER_ROWS, 1), 8) * ANSWER_ROWS);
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
