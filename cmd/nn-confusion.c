/* nn-confusion: the confusion matrix. */
#include "base/memory.h"
#include "eval/counts.h"
#include "eval/evaluate.h"
#include "eval/predictions.h"
#include "eval/result.h"

#include <stdlib.h>

enum { OF_ROWS, OF_COLUMNS, OF_ALL };

static struct eval_config config;
static int percent = UNSET;
static bool long_form;

static const struct option options[] = {
    {"percent", 0, "rows|columns|all", "print percentages of these", .choice = &percent},
    {"long", 0, NULL, "print a line for each cell that is not zero", .flag = &long_form},
    {"labels", 0, "A,B,...", "the classes, in this order", .text = &config.labels},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    config = eval_default_config();
    const struct command command = {
        .name = "nn-confusion",
        .operands = "[FILE]...",
        .purpose = "Count truth and prediction into a confusion matrix, or sum such matrices.",
        .example = "nn-predict -m model test.txt | nn-confusion --percent rows",
        .groups = {{"Options", options},
                   eval_count_options(&config),
                   eval_score_options(&config),
                   eval_row_options(&config),
                   table_options(&config.input),
                   writer_options(&config.output)},
    };
    return options_parse(&command, argc, argv);
}

static unsigned finish(struct predictions *predictions)
{
    counts_finish(predictions, COUNTS_SHOWN);
    if (!long_form && predictions->class_count > MAX_CLASSES)
        die("%zu classes, but a dense matrix is limited to 10,000; give --long",
            predictions->class_count);
    return 0;
}

static void write_names(const struct predictions *predictions, struct writer *out)
{
    if (long_form) {
        writer_word(out, "truth\tprediction\tcount");
        return;
    }
    writer_word(out, percent == UNSET ? MATRIX_CORNER : PERCENT_CORNER);
    for (size_t i = 0; i < predictions->class_count; i++)
        writer_label(out, predictions_class(predictions, i));
}

static void write_cell(const struct result *result, size_t truth, size_t prediction, double count,
                       struct writer *out)
{
    const struct tally *tally = result->analysis;
    double wholes[] = {tally->classes[truth].actual, tally->classes[prediction].predicted,
                       tally->n};
    if (long_form) {
        result_start_row(result, out);
        writer_label(out, predictions_class(result->predictions, truth));
        writer_label(out, predictions_class(result->predictions, prediction));
    }
    if (percent == UNSET)
        writer_count(out, count);
    else
        writer_number(out, 100 * count / wholes[percent]);
    if (long_form)
        writer_end_row(out);
}

static void write_rows(const struct result *result, struct writer *out)
{
    const struct cells *cells = result->state;
    size_t classes = result->predictions->class_count;
    uint32_t *order = cells_order(cells), *next = order, *end = order + cells->count;
    for (size_t truth = 0; truth < classes; truth++) {
        if (!long_form) {
            result_start_row(result, out);
            writer_label(out, predictions_class(result->predictions, truth));
        }
        for (size_t column = 0; column < classes; column++) {
            double count = 0;
            if (long_form && (next == end || cells->at[*next].truth != truth))
                break;
            column = long_form ? cells->at[*next].prediction : column;
            while (next < end && cells->at[*next].truth == truth &&
                   cells->at[*next].prediction == column)
                count += cells->weights[*next++];
            write_cell(result, truth, column, count, out);
        }
        if (!long_form)
            writer_end_row(out);
        writer_relieve(out);
    }
    free(order);
}

static const struct evaluator evaluator = {
    .takes_matrix = true,
    .state_size = sizeof(struct cells),
    .bind = counts_bind,
    .add = counts_add,
    .merge = counts_merge,
    .trim = counts_trim,
    .finish = finish,
    .analyse = counts_analyse,
    .discard = free,
    .write_names = write_names,
    .write_rows = write_rows,
};

int main(int argc, char **argv)
{
    struct operands files = parse_options(argc, argv);
    options_exclude(long_form, "--long", percent != UNSET, "--percent");
    evaluate(&evaluator, &config, files);
}
