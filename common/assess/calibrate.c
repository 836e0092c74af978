#include "assess/calibrate.h"

#include "base/memory.h"
#include "fit/examples.h"

#include <stdlib.h>

/* A held-out row meets one network of a committee, but a new row meets them all, whose mean is less
 * sure and more often right. Their logits are multiplied by this as well. */
#define MEAN_CORRECTION 1.07f

/* New examples of the held-out rows, each with the logits of the network that held it out. */
static struct examples forward_held_out(const struct plan *plan, const struct committee *committee)
{
    struct subset rows = holdout_rows(&plan->holdout);
    struct examples all = examples_new(committee, rows, plan->request->balance);
    size_t width = committee_outputs(committee);
    all.loss_input.logits =
        (struct matrix_view){allocate(rows.count, width * sizeof(float)), width};
    for (size_t fold = 0, at = 0; at < rows.count; fold++) {
        struct split split = holdout_split(&plan->holdout, fold);
        struct examples part = all;
        part.rows = split.validation;
        part.loss_input.rows = part.rows.count;
        part.loss_input.logits = matrix_from(all.loss_input.logits, at);
        examples_forward(&part, &committee->members[fold].network);
        at += part.rows.count;
        split_free(split);
    }
    return all;
}

/* The targets are smoothed by one row's worth: without a wrong row, the best factor would be
 * infinite. */
struct correction *calibrate_committee(const struct plan *plan, const struct committee *committee)
{
    struct examples all = forward_held_out(plan, committee);
    struct correction *corrections = allocate(committee->head_count, sizeof *corrections);
    for (size_t t = 0; t < committee->head_count; t++) {
        struct head head = committee->heads[t];
        head.smoothing = 1 / (float)(2 + all.rows.count);
        corrections[t] = head.ops->calibrate(&head, &all.loss_input);
    }
    free(all.rows.rows);
    examples_free(&all);
    return corrections;
}

void calibrate_networks(struct plan *plan)
{
    for (size_t c = 0; c < plan->model.committee_count && !holdout_is_empty(&plan->holdout); c++) {
        struct committee *committee = &plan->model.committees[c];
        if (!plan->configs[c].calibrated || committee->members->weight == 0)
            continue;
        struct correction *corrections = calibrate_committee(plan, committee);
        bool is_mean = plan->holdout.count > 1 && committee->members->network.depth > 1;
        for (size_t t = 0; t < committee->head_count; t++) {
            corrections[t].factor *= is_mean && !committee->heads->tags ? MEAN_CORRECTION : 1;
            for (size_t i = 0; i < committee->count; i++)
                head_correct(&committee->heads[t], &committee->members[i].network, corrections[t]);
        }
        free(corrections);
    }
}
