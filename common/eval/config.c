#include "eval/config.h"

#include <sys/stat.h>

struct option_group eval_row_options(struct eval_config *config)
{
    const struct option options[] = {
        {"truth", 't', "COL", "the true values (default: by name, else column 1)",
         .text = &config->truth},
        {"prediction", 'p', "COL", "the predictions (default: by name, else column 2)",
         .text = &config->prediction},
        {"truth-file", 0, "FILE", "read the true values from this file",
         .text = &config->truth_file},
        {"id", 0, "COLS", "match the rows of the files by these columns", .text = &config->id,
         .list = true},
        {"weight", 0, "COL", "how many times each row counts", .text = &config->weight},
        {"by", 0, "COLS", "give a report for each group of rows", .text = &config->by,
         .list = true},
        {"by-file", 0, NULL, "give a report for each file", .flag = &config->by_file},
        {"skip-missing", 0, NULL, "skip rows that have no prediction",
         .flag = &config->skip_missing},
        {0},
    };
    return options_group("Rows and columns", options);
}

struct option_group eval_summary_options(struct eval_config *config)
{
    const struct option options[] = {
        {"get", 'g', "NAME,...", "print only these measures, on one line", .text = &config->get,
         .list = true},
        {"mean", 0, NULL, "print the mean and sd over the groups or files", .flag = &config->mean},
        {"require", 0, "CONDITION", "exit with 3 unless it holds, as in 'n>=100'",
         .each = &config->require},
        {0},
    };
    return options_group("Summary", options);
}

struct option_group eval_interval_options(struct eval_config *config)
{
    const struct option options[] = {
        {"ci", 0, NULL, "add confidence intervals", .flag = &config->ci},
        {"versus", 0, "FILE", "compare with another model's predictions", .text = &config->versus},
        {"unit", 0, "COL", "rows with the same label here belong together", .text = &config->unit},
        {"level", 0, "P", "the confidence level", .real = &config->level, .max = 1, .above = true,
         .below = true},
        {"resamples", 0, "N", "how many samples the bootstrap draws", .integer = &config->resamples,
         .min = 1, .max = 1e7},
        {"seed", 0, "N", "the random seed of the bootstrap", .integer = &config->seed,
         .max = INFINITY},
        {0},
    };
    return options_group("Uncertainty", options);
}

struct option_group eval_score_options(struct eval_config *config)
{
    const struct option options[] = {
        {"score", 's', "COLS", "the scores (default: the p: or score: columns)",
         .text = &config->score, .list = true},
        {"positive", 0, "LABEL", "the positive class", .text = &config->positive},
        {0},
    };
    return options_group("Scores", options);
}

struct option_group eval_count_options(struct eval_config *config)
{
    const struct option options[] = {
        {"matrix", 0, NULL, "read a confusion matrix that you have typed", .flag = &config->matrix},
        {"threshold", 0, "T", "predict positive where the score is at least T",
         .real = &config->threshold},
        {0},
    };
    return options_group("Counts", options);
}

bool eval_wants_summary(const struct eval_config *config)
{
    return config->get || config->mean || config->ci || config->versus;
}

bool eval_names_columns(const struct eval_config *config)
{
    return config->truth || config->prediction || config->weight || config->by || config->id ||
           config->unit || config->score;
}

bool eval_needs_rows(const struct eval_config *config)
{
    return config->versus || config->truth_file || !isnan(config->threshold);
}

static void check_rereadable(const char *option, const char *path)
{
    struct stat status;
    if (path && (!strcmp(path, "-") || (stat(path, &status) == 0 && S_ISFIFO(status.st_mode))))
        die("--by-file reads the file of %s several times, so it cannot be stdin or a pipe",
            option);
}

void eval_check_config(const struct eval_config *config, struct operands files)
{
    options_one_stdin(files, (const char *[]){config->truth_file, config->versus}, 2);
    if (config->by_file && files.count > 1) {
        check_rereadable("--truth-file", config->truth_file);
        check_rereadable("--versus", config->versus);
    }
    options_exclude(config->by, "--by", config->by_file, "--by-file");
    options_require(config->mean, "--mean", config->by || config->by_file, "--by or --by-file");
    options_exclude(config->mean, "--mean", config->unit, "--unit");
    options_exclude(config->score, "--score", config->prediction, "--prediction");
    options_exclude(config->matrix, "--matrix", eval_needs_rows(config),
                    "--versus, --truth-file or --threshold");
    options_exclude(config->matrix, "--matrix", eval_names_columns(config),
                    "an option that names a column");
}
