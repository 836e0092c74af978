/* nn-split: the training or the test lines of a table. */
#include "base/file.h"
#include "data/folds.h"
#include "data/load.h"

#include <stdlib.h>

enum { DEFAULT_FOLDS = 5, MUCH = 1 << 18 };

static long fold = UNSET;

static const struct option options[] = {
    {"folds", 0, "K", "the number of folds (default 5)", .integer = &fold_settings.folds, .min = 2,
     .max = INFINITY},
    {"fold", 0, "I", "the fold that is the test part (default 1)", .integer = &fold, .min = 1,
     .max = INFINITY},
    {"fraction", 0, "F", "the test part is this share of the rows", .real = &fold_settings.fraction,
     .max = 1, .above = true, .below = true},
    {0},
};

static struct operands parse_options(int argc, char **argv)
{
    const struct command command = {
        .name = "nn-split",
        .operands = "train|test [FILE]",
        .purpose = "Copy the training or the test lines of a table.",
        .example = "nn-split train data.csv | nn-train | nn-predict <(nn-split test data.csv)",
        .groups = {{"Options", options},
                   {"Options", fold_options},
                   {"Options", load_target_options},
                   table_options(&load_settings.input)},
    };
    return options_parse(&command, argc, argv);
}

int main(int argc, char **argv)
{
    struct operands operands = parse_options(argc, argv);
    bool test = operands.count && !strcmp(operands.at[0], "test");
    if (!operands.count || operands.count > 2 || (!test && strcmp(operands.at[0], "train") != 0))
        die_usage("name the part, train or test, and at most one file");
    options_exclude(!isnan(fold_settings.fraction), "--fraction",
                    fold_settings.folds != UNSET || fold != UNSET, "--folds or --fold");
    fold_settings.folds = fold_settings.folds == UNSET ? DEFAULT_FOLDS : fold_settings.folds;
    fold = fold == UNSET ? 1 : fold;
    if (fold > fold_settings.folds)
        die_usage("--fold %ld is not one of the %ld folds", fold, fold_settings.folds);

    load_settings.lines = true;
    struct examples examples =
        load_examples((struct operands){operands.at + 1, operands.count - 1});
    size_t *folds = folds_assign(&examples, NULL, fold_settings);
    struct buffer out = examples.kept_names.text;
    for (size_t row = 0, start = 0; row < examples.rows; start = examples.kept_ends[row++]) {
        if ((folds[row] + 1 == (size_t)fold) == test)
            buffer_add(&out, examples.kept.text.data + start, examples.kept_ends[row] - start);
        if (out.length >= MUCH)
            file_write_stdout(&out);
    }
    file_write_stdout(&out);
    free(folds);
}
