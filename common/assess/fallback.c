#include "assess/fallback.h"

#include "base/memory.h"

#include <stdlib.h>

#define MIN_GAIN 1 /* in standard errors */

struct fallback fallback_save(const struct plan *plan)
{
    const struct model *model = &plan->model;
    if (!plan->must_gain)
        return (struct fallback){0};
    struct committee *saved = duplicate(model->committees, model->committee_count, sizeof *saved);
    for (struct committee *copy = saved; copy < saved + model->committee_count; copy++) {
        copy->heads = duplicate(copy->heads, copy->head_count, sizeof *copy->heads);
        copy->members = duplicate(copy->members, copy->count, sizeof *copy->members);
        for (size_t i = 0; i < copy->count; i++)
            copy->members[i].network = network_copy(&copy->members[i].network);
    }
    return (struct fallback){saved, held_out_predict(plan, NOT_FOUND)};
}

static void free_copies(struct committee *copies, size_t count)
{
    for (struct committee *copy = copies; copy < copies + count; copy++) {
        for (size_t i = 0; i < copy->count; i++)
            network_free(&copy->members[i].network);
        free(copy->members);
        free(copy->heads);
    }
    free(copies);
}

void fallback_decide(struct plan *plan, struct fallback *fallback)
{
    struct model *model = &plan->model;
    if (!fallback->committees)
        return;
    struct held_out after = held_out_predict(plan, NOT_FOUND);
    plan->unchanged = !(held_out_gain(&after, &fallback->held_out, NOT_FOUND) > MIN_GAIN);
    free_copies(plan->unchanged ? model->committees : fallback->committees, model->committee_count);
    if (plan->unchanged) {
        model->committees = fallback->committees;
        warning("the model stays as it was: %s; to train it anyway, give --epochs",
                after.rows.count ? "training brought no clear gain on the rows that it did not use"
                                 : "there are too few rows to show that training helps");
    }
    held_out_free(&fallback->held_out);
    held_out_free(&after);
}
