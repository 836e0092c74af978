#include "fit/problem.h"

#include "base/memory.h"

double problem_end_epoch(const struct problem *problem, size_t epoch, double loss,
                         struct best_epoch *best)
{
    struct examples *validation = problem->validation;
    if (validation)
        examples_forward(validation, problem->network);
    if (epoch > 0)
        train_log_epoch(problem->log, loss, validation);
    if (!validation)
        return 0;
    double judged = examples_loss(validation, problem->config->judged_calibrated);
    if (!isfinite(judged))
        return judged;
    double noise = 1 / sqrt((double)validation->rows.count);
    if (!best->parameters || judged < best->gain_loss * (1 - problem->config->min_gain * noise)) {
        best->gain_epoch = epoch;
        best->gain_loss = judged;
    }
    if (!best->parameters || judged < best->loss * (1 + problem->config->tolerance * noise)) {
        best->loss = best->parameters ? MIN(judged, best->loss) : judged;
        network_save(problem->network, &best->parameters);
    }
    return judged;
}
