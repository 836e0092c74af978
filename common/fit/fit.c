#include "fit/fit.h"

#include "fit/descent.h"
#include "fit/perceptron.h"
#include "fit/ridge.h"

static struct fit_result (*const solvers[])(const struct problem *) = {
    [SOLVER_DESCENT] = descent_fit,
    [SOLVER_RIDGE] = ridge_fit,
    [SOLVER_PERCEPTRON] = perceptron_fit,
};

static void match_totals(struct network *network, const struct committee *committee,
                         struct subset rows)
{
    struct examples all = {0};
    for (const struct head *head = committee->heads;
         head < committee->heads + committee->head_count; head++) {
        if (head->loss != LOSS_POISSON)
            continue;
        if (!all.committee) {
            all = examples_new(committee, rows, false);
            examples_forward(&all, network);
        }
        head_correct(head, network, head->ops->calibrate(head, &all.loss_input));
    }
    examples_free(&all);
}

static struct examples start_examples(const struct committee *committee, struct subset rows,
                                      const struct train_config *config)
{
    struct examples examples = examples_new(committee, rows, config->balance);
    size_t targets = committee->head_count;
    for (size_t cell = 0; cell < rows.count * targets && config->precisions; cell++)
        examples.loss_input.weights[cell] *=
            config->precisions[rows.rows[cell / targets] * targets + cell % targets];
    return examples;
}

struct fit_result fit(struct problem problem, const struct committee *committee, struct split split,
                      struct subset all)
{
    const struct train_config *config = problem.config;
    struct examples train_set = start_examples(committee, split.train_set, config);
    struct examples validation = start_examples(committee, split.validation, config);
    for (size_t i = 0; i < problem.network->depth; i++)
        problem.network->layers[i].unit = 0;
    if (config->epochs > 3) {
        examples_cache(&train_set, problem.network);
        examples_cache(&validation, problem.network);
    }
    problem.bounds = committee_bounds(committee, problem.network);
    problem.train_set = &train_set;
    problem.validation = validation.rows.count ? &validation : NULL;

    struct fit_result result = solvers[config->solver](&problem);
    if (config->rounded && network_is_finite(problem.network))
        network_round(problem.network);
    if (result.status == FIT_OK)
        match_totals(problem.network, committee, all);
    if (!network_is_finite(problem.network))
        result.status = FIT_DIVERGED;

    train_log_finish(problem.log);
    bounds_free(&problem.bounds);
    examples_free(&validation);
    examples_free(&train_set);
    return result;
}
