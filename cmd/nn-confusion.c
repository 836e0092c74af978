/* nn-confusion: the confusion matrix. */
#include "base/memory.h"
#include "eval/counts.h"

#include <stdlib.h>

enum { OF_ROWS, OF_COLUMNS, OF_ALL };

static struct eval_config config;
static int percent = UNSET;
static bool long_form;

static const struct option options[] = {
    {"percent", 0, "rows|columns|all", "print percentages of each row, each column or all",
     .choice = &percent},
    {"long", 0, NULL, "print one line for each cell that is not zero", .flag = &long_form},
    {"labels", 0, "A,B,...", "the classes, in this order", .text = &config.labels, .list = true},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    config = eval_default_config();
    const struct command command = {
        .name = "nn-confusion",
        .operands = "[FILE]...",
        .purpose = "Count how often each true class was predicted as each class.",
        .example = "nn-confusion --percent rows wine.pred",
        .main_options = {"percent", "long", "labels", "matrix", "threshold", "positive", "truth",
                         "prediction", "truth-file", "by"},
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

/* Several cells may be the same one, once scores have become classes. */
static void write_long(const struct result *result, struct writer *out)
{
    const struct counts *counts = result->state;
    const struct cells *cells = &counts->cells;
    const struct classes *classes = &result->evaluation->classes;
    uint32_t *order = cells_order(cells);
    for (size_t next = 0; next < cells->count;) {
        struct cell cell = cells->at[order[next]];
        double count = 0;
        while (next < cells->count && cells->at[order[next]].truth == cell.truth &&
               cells->at[order[next]].prediction == cell.prediction)
            count += cells->weights[order[next++]];
        result_start_row(result, out);
        writer_label(out, classes_name(classes, counts->classes[cell.truth]));
        writer_label(out, classes_name(classes, counts->classes[cell.prediction]));
        writer_count(out, count);
        writer_end_row(out);
        writer_relieve(out);
    }
    free(order);
}

static void write_cell(const struct tally *tally, struct cell cell, double count,
                       struct writer *out)
{
    double wholes[] = {[OF_ROWS] = tally->margins[cell.truth].actual,
                       [OF_COLUMNS] = tally->margins[cell.prediction].predicted,
                       [OF_ALL] = tally->n};
    if (percent == UNSET)
        writer_count(out, count);
    else
        writer_number(out, 100 * count / wholes[percent]);
}

/* Writes the row of one of the group's own classes. `own` has such a class for each column. */
static void write_row(const struct result *result, uint32_t truth, const double *counts,
                      const uint32_t *own, struct writer *out)
{
    for (size_t column = 0; column < labels_count(result_class_columns(result)); column++)
        write_cell(result->analysis, (struct cell){truth, own[column]}, counts[own[column]], out);
    writer_end_row(out);
    writer_relieve(out);
}

static void write_dense(const struct result *result, struct writer *out)
{
    const struct counts *counts = result->state;
    const struct cells *cells = &counts->cells;
    const struct labels *columns = result_class_columns(result);
    size_t width = labels_count(columns), absent = counts->class_count;
    uint32_t *order = cells_order(cells), *own = allocate(width, sizeof *own);
    size_t *starts = allocate(absent + 1, sizeof *starts); /* of each truth's cells in `order` */
    for (size_t i = cells->count; i-- > 0;)
        starts[cells->at[order[i]].truth] = i;
    for (size_t column = 0; column < width; column++)
        own[column] = (uint32_t)absent;
    for (uint32_t i = 0; i < absent; i++)
        own[labels_find(columns, classes_name(&result->evaluation->classes, counts->classes[i]),
                        false)] = i;
    for (size_t row = 0; row < width; row++) {
        double *sums = allocate(absent + 1, sizeof *sums);
        for (size_t i = starts[own[row]]; i < cells->count && cells->at[order[i]].truth == own[row];
             i++)
            sums[cells->at[order[i]].prediction] += cells->weights[order[i]];
        result_start_row(result, out);
        writer_label(out, labels_text(columns, row));
        write_row(result, own[row], sums, own, out);
        free(sums);
    }
    free(starts);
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
