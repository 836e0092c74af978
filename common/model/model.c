#include "model/model.h"

#include "base/memory.h"

#include <stdlib.h>

void group_add(struct group *group, struct member member)
{
    group->members = grow(group->members, group->count, sizeof member);
    group->members[group->count++] = member;
}

void group_free(struct group *group)
{
    for (size_t i = 0; i < group->count; i++)
        network_free(&group->members[i].network);
    free(group->members);
    if (!group->borrows_encoder)
        encoder_free(&group->encoder);
    head_free(&group->head);
}

void model_add(struct model *model, struct group group)
{
    model->groups = grow(model->groups, model->group_count, sizeof group);
    model->groups[model->group_count++] = group;
}

void model_add_intervals(struct model *model, struct intervals intervals)
{
    model->intervals = grow(model->intervals, model->interval_count, sizeof intervals);
    model->intervals[model->interval_count++] = intervals;
}

void model_drop_intervals(struct model *model)
{
    for (size_t i = 0; i < model->interval_count; i++) {
        group_free(&model->intervals[i].noise);
        conformal_free(&model->intervals[i].conformal);
    }
    free(model->intervals);
    model->intervals = NULL;
    model->interval_count = 0;
}

void groups_normalise(struct group *groups, size_t count)
{
    double total = 0;
    for (size_t g = 0; g < count; g++)
        for (size_t i = 0; i < groups[g].count; i++)
            total += groups[g].members[i].weight;
    /* A sum that is 1 but for rounding stays, so that a model reads back as it was written. */
    for (size_t g = 0; g < count && fabs(total - 1) > 1e-12; g++)
        for (size_t i = 0; i < groups[g].count; i++)
            groups[g].members[i].weight /= total;
}

static void drop_weightless_groups(struct model *model)
{
    size_t kept = 0;
    for (struct group *group = model->groups; group < model->groups + model->group_count; group++) {
        if (group->members->weight > 0)
            model->groups[kept++] = *group;
        else
            group_free(group);
    }
    model->group_count = kept;
}

/* In the first group's order if it has them all, else in label order. */
static void list_classes(struct model *model)
{
    const struct vocabulary *first = &model->groups->head.classes;
    struct vocabulary *classes = &model->classes;
    bool *known = allocate(labels_count(first->labels), sizeof *known);
    for (size_t g = 0; g < model->group_count; g++)
        for (size_t i = 0; i < model->groups[g].head.classes.count; i++)
            known[model->groups[g].head.classes.ids[i]] = true;
    vocabulary_free(classes);
    *classes = (struct vocabulary){.labels = first->labels};
    classes->ids = labels_sorted(first->labels, known, &classes->count);
    if (classes->count == first->count)
        memcpy(classes->ids, first->ids, first->count * sizeof *first->ids);
    vocabulary_index(classes);
    free(known);
}

void model_complete(struct model *model)
{
    drop_weightless_groups(model);
    groups_normalise(model->groups, model->group_count);
    model->networks = 0;
    model->probabilities = true;
    for (struct group *group = model->groups; group < model->groups + model->group_count; group++) {
        model->networks += group->count;
        model->probabilities &= head_gives_probabilities(&group->head);
    }
    model->scoring =
        model->probabilities ? &scorings[LOSS_CROSS_ENTROPY] : model->groups->head.kind->error;
    if (schema_task(&model->schema) == TASK_CLASSIFY)
        list_classes(model);
}

void model_free(struct model *model)
{
    model_drop_intervals(model);
    for (size_t g = 0; g < model->group_count; g++)
        group_free(&model->groups[g]);
    vocabulary_free(&model->classes);
    summary_free(&model->summary);
    free(model->groups);
}
