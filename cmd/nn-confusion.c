/* nn-confusion: the confusion matrix. */
#include "base/memory.h"
#include "eval/counts.h"

#include <stdlib.h>

enum { OF_ROWS, OF_COLUMNS, OF_ALL };

static struct eval_config config;
static int percent = UNSET;
static bool long_form;

static const struct option options[] = {
    {"percent", 0, "rows|columns|all", "print percentages of these", .choice = &percent},
    {"long", 0, NULL, "print a line for each cell that is not zero", .flag = &long_form},
    {"labels", 0, "A,B,...", "the classes, in this order, or those of a bare square",
     .text = &config.labels, .list = true},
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
        .groups = {{"Report", options},
                   eval_count_options(&config),
                   eval_score_options(&config),
                   eval_row_options(&config),
                   table_options(&config.input),
                   writer_options(&config.output)},
    };
    return options_parse(&command, argc, argv);
}

static unsigned finish(struct evaluation *evaluation)
{
    counts_finish(evaluation, COUNTS_SHOWN);
    if (!long_form && evaluation->classes.count > MAX_CLASSES)
        die("%zu classes, but a dense matrix is limited to 10,000; give --long",
            evaluation->classes.count);
    return 0;
}

/* Takes the cells from order[*next] on that are this one. Several may be, once scores are classes.
 */
static double sum_cells(const struct cells *cells, const uint32_t *order, size_t *next,
                        struct cell cell)
{
    double count = 0;
    while (*next < cells->count && cells->at[order[*next]].truth == cell.truth &&
           cells->at[order[*next]].prediction == cell.prediction)
        count += cells->weights[order[(*next)++]];
    return count;
}

static void write_long(const struct result *result, struct writer *out)
{
    const struct counts *counts = result->state;
    const struct cells *cells = &counts->cells;
    uint32_t *order = cells_order(cells);
    for (size_t next = 0; next < cells->count;) {
        struct cell cell = cells->at[order[next]];
        result_start_row(result, out);
        writer_label(out, classes_name(&result->evaluation->classes, counts->classes[cell.truth]));
        writer_label(out,
                     classes_name(&result->evaluation->classes, counts->classes[cell.prediction]));
        writer_count(out, sum_cells(cells, order, &next, cell));
        writer_end_row(out);
        writer_relieve(out);
    }
    free(order);
}

static void write_cell(const struct tally *tally, struct cell cell, double count,
                       struct writer *out)
{
    double wholes[] = {[OF_ROWS] = tally->classes[cell.truth].actual,
                       [OF_COLUMNS] = tally->classes[cell.prediction].predicted,
                       [OF_ALL] = tally->n};
    if (percent == UNSET)
        writer_count(out, count);
    else
        writer_number(out, 100 * count / wholes[percent]);
}

static void write_dense(const struct result *result, struct writer *out)
{
    const struct counts *counts = result->state;
    size_t classes = result->evaluation->classes.count, next = 0;
    uint32_t *order = cells_order(&counts->cells), *own = allocate(classes, sizeof *own);
    for (size_t i = 0; i < classes; i++)
        own[i] = counts_own(counts, i);
    for (size_t truth = 0; truth < classes; truth++) {
        result_start_row(result, out);
        writer_label(out, classes_name(&result->evaluation->classes, truth));
        for (size_t column = 0; column < classes; column++) {
            struct cell cell = {own[truth], own[column]};
            write_cell(result->analysis, cell, sum_cells(&counts->cells, order, &next, cell), out);
        }
        writer_end_row(out);
        writer_relieve(out);
    }
    free(order);
    free(own);
}

int main(int argc, char **argv)
{
    struct operands files = parse_options(argc, argv);
    options_exclude(long_form, "--long", percent != UNSET, "--percent");
    struct evaluator evaluator = counts_evaluator();
    const char *corner = percent == UNSET ? MATRIX_CORNER : PERCENT_CORNER;
    evaluator.finish = finish;
    evaluator.header = long_form ? "truth\tprediction\tcount" : corner;
    evaluator.column_for_each_class = !long_form;
    evaluator.write_rows = long_form ? write_long : write_dense;
    return evaluate(&evaluator, &config, files);
}
