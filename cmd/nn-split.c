/* nn-split: the training or the test lines of a table. */
#include "base/file.h"
#include "data/load.h"
#include "data/row_text.h"
#include "split/folds.h"

#include <stdlib.h>

enum { DEFAULT_FOLDS = 5, FLUSH_BYTES = 1 << 18 };

static struct load_config load = DEFAULT_LOAD_CONFIG;
static struct fold_config folds = DEFAULT_FOLD_CONFIG;
static long fold = UNSET;

static const struct option options[] = {
    {"folds", 0, "K", "the number of folds (default 5)", .integer = &folds.folds, .min = 2,
     .max = INFINITY},
    {"fold", 0, "I", "the fold that is the test part (default 1)", .integer = &fold, .min = 1,
     .max = INFINITY},
    {"fraction", 0, "F", "make this share of the rows the test part", .real = &folds.fraction,
     .max = 1, .above = true, .below = true},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    const struct command command = {
        .name = "nn-split",
        .operands = "train|test [FILE]",
        .purpose = "Copy the training or the test lines of a table.",
        .example = "nn-split --fraction 0.3 test iris.txt > test.txt",
        .main_options = {"fraction", "folds", "fold", "group", "ordered", "time", "split-seed",
                         "target"},
        .groups = {{"Folds", options},
                   fold_options(&folds, &load),
                   load_target_options(&load),
                   table_options(&load.table)},
    };
    return options_parse(&command, argc, argv);
}

static struct writer out; /* it only gathers lines as they were written */
static struct row_text lines;

static void keep_header(struct table *table)
{
    if (table_layout_number(table) > 1)
        table_die(table, NOT_FOUND, "the header changes, so the lines cannot share one");
    if (table_layout(table)->header)
        buffer_add_text(&out.text, table_layout(table)->header);
}

static void keep_line(const struct binder *binder, const double *values, void *context)
{
    size_t length;
    const char *record = table_record(binder->table, &length);
    (void)values;
    (void)context;
    writer_copy(&lines.all, record, length);
    row_text_end(&lines);
}

int main(int argc, char **argv)
{
    struct operands operands = parse_options(argc, argv);
    bool test = operands.count && !strcmp(operands.at[0], "test");
    if (!operands.count || operands.count > 2 || (!test && strcmp(operands.at[0], "train") != 0))
        die_usage("name the part, train or test, and at most one file");
    options_exclude(!isnan(folds.fraction), "--fraction",
                    folds.folds != UNSET || fold != UNSET || folds.forward,
                    "--folds, --fold or --forward");
    folds.folds = folds.folds == UNSET ? DEFAULT_FOLDS : folds.folds;
    fold = fold == UNSET ? 1 : fold;
    if (fold > folds.folds)
        die_usage("--fold %ld is not one of the %ld folds", fold, folds.folds);

    bool in_order = folds.ordered || folds.forward;
    options_require(load.time, "--time", in_order, "--ordered or --forward");
    load.extent = in_order ? LOAD_DATES : LOAD_LOOSELY;
    load.on_layout = keep_header;
    load.on_row = keep_line;
    struct dataset dataset =
        load_dataset((struct operands){operands.at + 1, operands.count - 1}, &load);
    struct subset all = dataset_all(&dataset);
    size_t *row_folds = folds_assign(all, folds);
    struct subset part = test ? folds_select(all, row_folds, (size_t)fold - 1, true)
                              : folds_train_set(all, row_folds, (size_t)fold - 1, folds);
    for (size_t i = 0; i < part.count; i++) {
        row_text_copy(&lines, part.rows[i], &out);
        if (out.text.length >= FLUSH_BYTES)
            file_write_stdout(&out.text);
    }
    file_write_stdout(&out.text);
    free(part.rows);
    free(all.rows);
    free(row_folds);
}
