/* The options that evaluators share. */
#ifndef EVAL_SETTINGS_H
#define EVAL_SETTINGS_H

#include "cli/options.h"

struct eval_settings {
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

extern const struct option eval_row_options[];      /* for every evaluator */
extern const struct option eval_summary_options[];  /* --get */
extern const struct option eval_interval_options[]; /* --ci, --versus */
extern const struct option eval_score_options[];    /* --score, --positive */
extern const struct option eval_count_options[];    /* --matrix, --threshold */

/* Whether an option was given that only a summary can answer. */
bool eval_wants_summary(void);

/* Bad usage if the options contradict each other. */
void eval_check_settings(struct operands files);

#endif
