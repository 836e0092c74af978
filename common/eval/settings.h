/* The options that evaluators share. */
#ifndef EVAL_SETTINGS_H
#define EVAL_SETTINGS_H

#include "table/table.h"
#include "text/writer.h"

struct eval_settings {
    struct table_config input;
    struct writer_config output;

    const char *truth, *prediction, *truth_file, *weight, *by;
    bool by_file, skip_missing;

    const char *get;

    bool ci;
    const char *versus;
    double level;
    long resamples, seed;

    const char *score, *positive, *labels, *ignore;
    bool matrix;
    double threshold;
};

extern struct eval_settings eval_settings;

struct option_group eval_row_options(struct eval_settings *config);      /* for every evaluator */
struct option_group eval_summary_options(struct eval_settings *config);  /* --get */
struct option_group eval_interval_options(struct eval_settings *config); /* --ci, --versus */
struct option_group eval_score_options(struct eval_settings *config);    /* --score, --positive */
struct option_group eval_count_options(struct eval_settings *config);    /* --matrix, --threshold */

/* Whether an option was given that only a summary can answer. */
bool eval_wants_summary(void);

/* Bad usage if the options contradict each other. */
void eval_check_settings(struct operands files);

#endif
