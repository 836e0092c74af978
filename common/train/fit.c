#include "train/fit.h"

static struct fit_result (*const solvers[])(const struct problem *) = {
    [SOLVER_DESCENT] = descent_fit,
    [SOLVER_RIDGE] = ridge_fit,
    [SOLVER_PERCEPTRON] = perceptron_fit,
};

struct fit_result fit(struct member *member, struct split split, const struct train_config *config,
                      struct train_log *log)
{
    struct objective objective = {(enum loss)config->loss, (float)config->smoothing};
    struct examples train_set = examples_new(member, split.train_set, objective, config->balance);
    struct examples held_out = examples_new(member, split.validation, objective, config->balance);
    struct validation validation = validation_new(&held_out);
    struct problem problem = {.train_set = &train_set,
                              .validation = held_out.rows.count ? &validation : NULL,
                              .network = &member->network,
                              .config = config,
                              .log = log};
    struct fit_result result = solvers[config->solver](&problem);
    if (problem.validation)
        validation_run(&validation);
    result.logits = validation.logits;
    train_log_finish(log);
    examples_free(&held_out);
    examples_free(&train_set);
    return result;
}
