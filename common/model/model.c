#include "model/model.h"

#include "base/memory.h"

#include <stdlib.h>

void model_add(struct model *model, struct member member)
{
    model->members = grow(model->members, model->count, sizeof member);
    model->members[model->count++] = member;
}

void model_add_intervals(struct model *model, struct intervals intervals)
{
    model->intervals = grow(model->intervals, model->interval_count, sizeof intervals);
    model->intervals[model->interval_count++] = intervals;
}

void model_drop_intervals(struct model *model)
{
    for (size_t i = 0; i < model->interval_count; i++) {
        network_free(&model->intervals[i].noise.network);
        free(model->intervals[i].conformal.scores);
    }
    free(model->intervals);
    model->intervals = NULL;
    model->interval_count = 0;
}

/* Keeps the members whose weight is above `min_weight`, and frees the others. */
static void keep_members(struct model *model, double min_weight)
{
    size_t kept = 0;
    for (size_t i = 0; i < model->count; i++) {
        struct member member = model->members[i];
        if (member.weight > min_weight) {
            model->members[kept++] = member;
            continue;
        }
        network_free(&member.network);
        head_free(&member.head);
        if ((kept && model->members[kept - 1].encoder == member.encoder) ||
            (i + 1 < model->count && model->members[i + 1].encoder == member.encoder))
            continue;
        encoder_free(member.encoder);
        free(member.encoder);
    }
    model->count = kept;
}

/* In the first member's order if it has them all, else in label order. */
static void list_classes(struct model *model)
{
    const struct vocabulary *first = &model->members->head.classes;
    struct vocabulary *classes = &model->classes;
    bool *known = allocate(labels_count(first->labels), sizeof *known);
    for (const struct member *m = model->members; m < model->members + model->count; m++)
        for (size_t i = 0; i < m->head.classes.count; i++)
            known[m->head.classes.ids[i]] = true;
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
    double total = 0;
    keep_members(model, 0);
    model->probabilities = true;
    for (size_t i = 0; i < model->count; i++) {
        total += model->members[i].weight;
        model->probabilities &= head_gives_probabilities(&model->members[i].head);
    }
    /* A sum that is 1 but for rounding stays, so that a model reads back as it was written. */
    for (size_t i = 0; i < model->count && fabs(total - 1) > 1e-12; i++)
        model->members[i].weight /= total;
    if (schema_task(&model->schema) == TASK_CLASSIFY)
        list_classes(model);
}

void model_free(struct model *model)
{
    model_drop_intervals(model);
    keep_members(model, INFINITY);
    vocabulary_free(&model->classes);
    free(model->members);
}
