/* The options that evaluators share. */
#ifndef EVAL_CONFIG_H
#define EVAL_CONFIG_H

#include "table/table.h"
#include "text/writer.h"

struct eval_config {
    struct table_config input;
    struct writer_config output;

    const char *truth, *prediction, *truth_file, *id, *weight, *by;
    bool by_file, skip_missing;

    const char *get;
    bool mean;
    struct list require;

    bool ci;
    const char *versus, *unit;
    double level;
    long resamples, seed;

    const char *score, *positive, *labels, *ignore;
    bool labels_are_columns; /* --labels gives the class of each column of scores */
    bool matrix, missing_as_wrong;
    char set_separator; /* between the labels of a set, or 0 if a field is one label */
    double threshold;
    double beta, zero_division; /* of F; and the value of 0/0 */
};

#define EVAL_DEFAULTS                                                                              \
    .output.digits = REPORT_DIGITS, .level = 0.95, .resamples = 2000, .seed = 1, .threshold = NAN, \
    .beta = 1

struct option_group eval_row_options(struct eval_config *config);     /* for every evaluator */
struct option_group eval_summary_options(struct eval_config *config); /* --get, --mean, --require */
struct option_group eval_interval_options(struct eval_config *config); /* --ci, --versus, --unit */
struct option_group eval_score_options(struct eval_config *config);    /* --score, --positive */
struct option_group eval_count_options(struct eval_config *config);    /* --matrix, --threshold */

/* Whether an option was given that only a summary can answer. */
bool eval_wants_summary(const struct eval_config *config);

/* Whether an option names a column, or needs single rows. A matrix has neither. */
bool eval_names_columns(const struct eval_config *config);
bool eval_needs_rows(const struct eval_config *config);

/* Bad usage if the options contradict each other. */
void eval_check_config(const struct eval_config *config, struct operands files);

#endif
