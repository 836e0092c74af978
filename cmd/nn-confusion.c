/* nn-confusion: the confusion matrix. */
#include "base/memory.h"
#include "eval/counts.h"
#include "eval/evaluate.h"
#include "text/sets.h"

#include <stdlib.h>

enum { OF_ROWS, OF_COLUMNS, OF_ALL };

static struct eval_config config = {EVAL_DEFAULTS};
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

/* The classes of all files, since --by-file writes one table. They keep the first file's order if
 * it has them all; else those after --labels are sorted. */
static struct labels all_classes = {.verbatim = true};
static size_t *columns; /* their ids */

static void add_columns(const struct classes *classes)
{
    size_t before = labels_count(&all_classes);
    for (size_t i = 0; i < classes->count; i++)
        labels_add(&all_classes, classes_name(classes, i), false);
    size_t count = labels_count(&all_classes);
    columns = resize(columns, count, sizeof *columns);
    for (size_t id = before; id < count; id++)
        columns[id] = id;
    if (before && count > before)
        labels_sort(&all_classes, columns + classes->listed, count - classes->listed);
}

/* Adds up the cells that have become the same one, and lets cells_find see the class numbers. */
static void rebuild(struct cells *cells)
{
    struct cells old = *cells;
    *cells = (struct cells){0};
    for (size_t i = 0; i < old.count; i++)
        cells_add(cells, old.at[i], old.weights[i]);
    free(old.at);
    free(old.weights);
    free(old.slots);
}

static unsigned finish(struct evaluation *evaluation)
{
    counts_finish(evaluation, COUNTS_SHOWN);
    sets_warn_of_example(evaluation->classes.labels, "use nn-prf --multi-label");
    if (!long_form && evaluation->classes.count > MAX_CLASSES)
        die("%zu classes, but a full matrix is limited to 10,000; give --long",
            evaluation->classes.count);
    for (size_t group = 0; group < evaluation->group_count; group++)
        rebuild(&((struct counts *)evaluation->states[group])->cells);
    if (!long_form)
        add_columns(&evaluation->classes);
    return 0;
}

static void write_long(const struct result *result, struct writer *out)
{
    const struct counts *counts = result->state;
    const struct cells *cells = &counts->cells;
    const struct classes *classes = &result->evaluation->classes;
    uint32_t *order = cells_order(cells);
    for (size_t i = 0; i < cells->count; i++) {
        struct cell cell = cells->at[order[i]];
        groups_start_row(result, out);
        writer_label(out, classes_name(classes, counts->classes[cell.truth]));
        writer_label(out, classes_name(classes, counts->classes[cell.prediction]));
        writer_count(out, cells->weights[order[i]]);
        writer_end_row(out);
        writer_relieve(out);
    }
    free(order);
}

static void write_cell(const struct confusion *confusion, struct cell cell, struct writer *out)
{
    size_t index = cells_find(confusion->cells, cell);
    double count = index == SIZE_MAX ? 0 : confusion->weights[index];
    double wholes[] = {[OF_ROWS] = confusion->margins[cell.truth].actual,
                       [OF_COLUMNS] = confusion->margins[cell.prediction].predicted,
                       [OF_ALL] = confusion->n};
    if (percent == UNSET)
        writer_count(out, count);
    else
        writer_number(out, 100 * count / wholes[percent]);
}

static void write_columns(struct writer *out)
{
    for (size_t i = 0; i < labels_count(&all_classes); i++)
        writer_label(out, labels_text(&all_classes, columns[i]));
}

static void write_dense(const struct result *result, struct writer *out)
{
    const struct counts *counts = result->state;
    size_t width = labels_count(&all_classes);
    uint32_t *own = allocate(width, sizeof *own); /* the group's number for each of all classes */
    for (size_t id = 0; id < width; id++)
        own[id] = (uint32_t)counts->class_count;
    for (uint32_t i = 0; i < counts->class_count; i++)
        own[labels_find(&all_classes,
                        classes_name(&result->evaluation->classes, counts->classes[i]), false)] = i;
    for (size_t row = 0; row < width; row++) {
        groups_start_row(result, out);
        writer_label(out, labels_text(&all_classes, columns[row]));
        for (size_t column = 0; column < width; column++)
            write_cell(result->analysis, (struct cell){own[columns[row]], own[columns[column]]},
                       out);
        writer_end_row(out);
        writer_relieve(out);
    }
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
    evaluator.write_names = long_form ? NULL : write_columns;
    evaluator.write_rows = long_form ? write_long : write_dense;
    return evaluate(&evaluator, &config, files);
}
