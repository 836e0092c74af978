#include "eval/predictions.h"

#include "base/memory.h"

#include "text/positive.h"

#include <stdlib.h>

static void start_state(struct predictions *predictions, size_t group)
{
    for (; predictions->groups <= group; predictions->states[predictions->groups++] = NULL)
        predictions->states =
            grow(predictions->states, predictions->groups, sizeof *predictions->states);
    predictions->states[group] = allocate(1, predictions->evaluator->state_size);
}

void *predictions_state(struct predictions *predictions, size_t group)
{
    if (group >= predictions->groups || !predictions->states[group])
        start_state(predictions, group);
    return predictions->states[group];
}

void predictions_add(struct predictions *predictions, size_t group, const struct block *block)
{
    void *state = predictions_state(predictions, group);
    predictions->evaluator->add(predictions, state, block);
    if (predictions->evaluator->trim)
        predictions->evaluator->trim(predictions, state);
}

void predictions_merge(struct predictions *predictions, size_t group, void *from)
{
    void *state = predictions_state(predictions, group);
    predictions->evaluator->merge(state, from);
    if (predictions->evaluator->trim)
        predictions->evaluator->trim(predictions, state);
}

void predictions_declare(struct predictions *predictions, size_t id)
{
    for (; predictions->declaring <= id; predictions->declared[predictions->declaring++] = false)
        predictions->declared =
            grow(predictions->declared, predictions->declaring, sizeof *predictions->declared);
    predictions->declared[id] = true;
}

static void append_class(struct predictions *predictions, size_t id)
{
    predictions->classes =
        grow(predictions->classes, predictions->class_count, sizeof *predictions->classes);
    predictions->classes[predictions->class_count++] = id;
}

uint32_t *predictions_set_classes(struct predictions *predictions, bool *present)
{
    size_t count;
    for (size_t id = 0; id < predictions->declaring; id++)
        present[id] |= predictions->declared[id];
    for (size_t id = 0; id < predictions->listed; id++) {
        append_class(predictions, id);
        present[id] = false;
    }
    size_t *rest = labels_sorted(predictions->labels, present, &count);

    for (size_t i = 0; i < count; i++)
        append_class(predictions, rest[i]);
    free(rest);
    predictions->reported = predictions->class_count;

    uint32_t *places = allocate(labels_count(predictions->labels), sizeof *places);
    for (size_t i = 0; i < predictions->class_count; i++)
        places[predictions->classes[i]] = (uint32_t)i;
    return places;
}

char *predictions_unlisted(const struct predictions *predictions)
{
    size_t listed = predictions->listed;
    if (!listed || listed >= predictions->class_count)
        return NULL;
    return labels_list(predictions->labels, predictions->classes + listed,
                       predictions->class_count - listed);
}

void predictions_warn_unlisted(const struct predictions *predictions)
{
    char *unlisted = predictions_unlisted(predictions);
    if (unlisted)
        warning("these classes are not in --labels, and come last: %s", unlisted);
    free(unlisted);
}

void predictions_keep_two(struct predictions *predictions, uint32_t *places)
{
    struct buffer name = {0};
    size_t positive = predictions->classes[predictions->positive];
    for (size_t i = 0; i < predictions->class_count; i++)
        places[predictions->classes[i]] = i != predictions->positive;
    buffer_add_text(&name, "not:");
    buffer_add_text(&name, labels_text(predictions->labels, positive));
    size_t pair[] = {positive, labels_add(predictions->labels, buffer_text(&name), false)};
    buffer_free(&name);
    free(predictions->classes);
    predictions->class_count = predictions->reported = COUNT(pair);
    predictions->classes = duplicate(pair, COUNT(pair), sizeof *pair);
    predictions->positive = 0;
}

void predictions_check_overlap(const struct predictions *predictions, const bool *actual,
                               const bool *predicted, bool fatal)
{
    size_t counts[2] = {0};
    for (size_t id = 0; id < labels_count(predictions->labels); id++) {
        if (actual[id] && predicted[id])
            return;
        counts[0] += actual[id];
        counts[1] += predicted[id];
    }
    if (counts[0] < 2 || counts[1] < 2)
        return;
    size_t *truths = labels_sorted(predictions->labels, actual, &counts[0]);
    size_t *guesses = labels_sorted(predictions->labels, predicted, &counts[1]);
    (fatal ? die
           : warning)("the truth (%.600s) and the predictions (%.600s) have no label in "
                      "common; check --truth and --prediction, or for clusters use nn-cluster",
                      labels_list(predictions->labels, truths, counts[0]),
                      labels_list(predictions->labels, guesses, counts[1]));
    free(truths);
    free(guesses);
}

void predictions_demand_positive(const struct predictions *predictions, const char *what)
{
    if (predictions->positive == NOT_FOUND)
        positive_demand(predictions->labels, predictions->classes, predictions->class_count, what);
}
