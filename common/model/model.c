#include "model/model.h"

#include "base/memory.h"

#include <stdlib.h>

void model_add(struct model *model, struct committee committee)
{
    model->committees = grow(model->committees, model->committee_count, sizeof committee);
    model->committees[model->committee_count++] = committee;
}

void model_add_intervals(struct model *model, struct intervals intervals)
{
    model->intervals = grow(model->intervals, model->interval_count, sizeof intervals);
    model->intervals[model->interval_count++] = intervals;
}

void model_drop_intervals(struct model *model)
{
    for (size_t i = 0; i < model->interval_count; i++)
        intervals_free(&model->intervals[i]);
    free(model->intervals);
    model->intervals = NULL;
    model->interval_count = 0;
}

static void drop_weightless_committees(struct model *model)
{
    size_t kept = 0;
    for (struct committee *committee = model->committees;
         committee < model->committees + model->committee_count; committee++) {
        if (committee->members->weight > 0)
            model->committees[kept++] = *committee;
        else
            committee_free(committee);
    }
    model->committee_count = kept;
}

/* In the first committee's order if it has them all, else in label order. */
static struct vocabulary list_classes(const struct model *model, size_t target)
{
    const struct vocabulary *first = &model->committees->heads[target].classes;
    struct vocabulary classes = {.labels = first->labels};
    bool *known = allocate(labels_count(first->labels), sizeof *known);
    for (size_t c = 0; c < model->committee_count; c++) {
        const struct vocabulary *own = &model->committees[c].heads[target].classes;
        for (size_t i = 0; i < own->count; i++)
            known[own->ids[i]] = true;
    }
    classes.ids = labels_sorted(first->labels, known, &classes.count);
    if (classes.count == first->count)
        memcpy(classes.ids, first->ids, first->count * sizeof *first->ids);
    vocabulary_index(&classes);
    free(known);
    return classes;
}

static struct output describe_output(const struct model *model, size_t target)
{
    struct output output = {.column = schema_target(&model->schema, target),
                            .probabilities = true,
                            .spread = model->committees->heads[target].scaler.scale,
                            .least = INFINITY};
    for (size_t c = 0; c < model->committee_count; c++) {
        const struct head *head = &model->committees[c].heads[target];
        output.probabilities &= head_gives_probabilities(head);
        output.least = MIN(output.least, head->floored ? head->floor : -INFINITY);
    }
    if (schema_task(&model->schema) == TASK_CLASSIFY)
        output.classes = list_classes(model, target);
    return output;
}

static void free_outputs(struct model *model)
{
    for (size_t t = 0; model->outputs && t < model->schema.target_count; t++)
        vocabulary_free(&model->outputs[t].classes);
    free(model->outputs);
}

void model_complete(struct model *model)
{
    drop_weightless_committees(model);
    committees_normalise(model->committees, model->committee_count);
    model->networks = 0;
    for (size_t c = 0; c < model->committee_count; c++)
        model->networks += model->committees[c].count;
    free_outputs(model);
    model->outputs = allocate(model->schema.target_count, sizeof *model->outputs);
    for (size_t t = 0; t < model->schema.target_count; t++)
        model->outputs[t] = describe_output(model, t);
    for (size_t i = 0; i < model->schema.count; i++) {
        struct column *column = &model->schema.columns[i];
        bool is_used = column->role == ROLE_INPUT || column->role == ROLE_TARGET;
        column->has_decimals =
            is_used && column->type == TYPE_NUMBER && summary_has_decimals(&model->summary, column);
    }
}

void model_free(struct model *model)
{
    model_drop_intervals(model);
    for (size_t g = 0; g < model->committee_count; g++)
        committee_free(&model->committees[g]);
    free_outputs(model);
    summary_free(&model->summary);
    free(model->committees);
}
