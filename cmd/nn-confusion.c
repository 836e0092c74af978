/* nn-confusion: the confusion matrix. */
#include "base/memory.h"
#include "eval/counts.h"
#include "eval/settings.h"
#include "eval/side.h"
#include "text/writer.h"

#include <stdlib.h>

enum { OF_ROWS, OF_COLUMNS, OF_ALL };

static int percent = UNSET;
static bool long_form;

static const struct option options[] = {
    {"percent", 0, "rows|columns|all", "print percentages of these", .choice = &percent},
    {"long", 0, NULL, "print a line for each cell that is not zero", .flag = &long_form},
    {"labels", 0, "A,B,...", "the classes, in this order", .text = &eval_settings.labels},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    const struct command command = {
        .name = "nn-confusion",
        .operands = "[FILE]...",
        .purpose = "Count truth and prediction into a confusion matrix, or sum such matrices.",
        .example = "nn-predict -m model test.txt | nn-confusion --percent rows",
        .groups = {{"Options", options},
                   eval_count_options(&eval_settings),
                   eval_score_options(&eval_settings),
                   eval_row_options(&eval_settings),
                   table_options(&eval_settings.input),
                   writer_options(&eval_settings.output)},
    };
    return options_parse(&command, argc, argv);
}

static unsigned settle(struct side *side)
{
    counts_settle(side, COUNTS_SHOWN);
    if (!long_form && side->class_count > MAX_CLASSES)
        die("%zu classes, but a dense matrix is limited to 10,000; give --long", side->class_count);
    return 0;
}

static void write_names(const struct side *side, struct writer *out)
{
    if (long_form) {
        writer_word(out, "truth\tprediction\tcount");
        return;
    }
    writer_word(out, percent == UNSET ? MATRIX_CORNER : PERCENT_CORNER);
    for (size_t i = 0; i < side->class_count; i++)
        writer_label(out, side_class(side, i));
}

static void write_cell(const struct subject *subject, size_t truth, size_t prediction, double count,
                       struct writer *out)
{
    const struct tally *tally = subject->analysis;
    double wholes[] = {tally->classes[truth].actual, tally->classes[prediction].predicted,
                       tally->n};
    if (long_form) {
        subject_start_row(subject, out);
        writer_label(out, side_class(subject->side, truth));
        writer_label(out, side_class(subject->side, prediction));
    }
    if (percent == UNSET)
        writer_count(out, count);
    else
        writer_number(out, 100 * count / wholes[percent]);
    if (long_form)
        writer_end_row(out);
}

static void write_rows(const struct subject *subject, struct writer *out)
{
    const struct cells *cells = subject->state;
    size_t classes = subject->side->class_count;
    uint32_t *order = cells_order(cells), *next = order, *end = order + cells->count;
    for (size_t truth = 0; truth < classes; truth++) {
        if (!long_form) {
            subject_start_row(subject, out);
            writer_label(out, side_class(subject->side, truth));
        }
        for (size_t column = 0; column < classes; column++) {
            double count = 0;
            if (long_form && (next == end || cells->at[*next].truth != truth))
                break;
            column = long_form ? cells->at[*next].prediction : column;
            while (next < end && cells->at[*next].truth == truth &&
                   cells->at[*next].prediction == column)
                count += cells->weights[*next++];
            write_cell(subject, truth, column, count, out);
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
    .settle = settle,
    .analyse = counts_analyse,
    .discard = free,
    .write_names = write_names,
    .write_rows = write_rows,
};

int main(int argc, char **argv)
{
    struct operands files = parse_options(argc, argv);
    options_exclude(long_form, "--long", percent != UNSET, "--percent");
    evaluate(&evaluator, files);
}
