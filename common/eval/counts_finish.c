/* Turns the labels in the counts into classes, and checks that they make sense as classes. */
#include "eval/counts.h"

#include "base/memory.h"
#include "base/sort.h"
#include "eval/scores.h"
#include "text/positive.h"

#include <stdlib.h>

static bool is_thresholded(const struct evaluation *evaluation)
{
    return !isnan(evaluation->config->threshold);
}

static void mark_labels(struct evaluation *evaluation)
{
    for (size_t group = 0; group < evaluation->group_count; group++) {
        const struct cells *cells = &((const struct counts *)evaluation->states[group])->cells;
        for (const struct cell *cell = cells->at; cell < cells->at + cells->count; cell++) {
            classes_mark(&evaluation->classes, cell->truth, IN_TRUTH);
            if (!is_thresholded(evaluation) && cell->prediction < COUNTS_SERIES)
                classes_mark(&evaluation->classes, cell->prediction, IN_PREDICTIONS);
        }
    }
}

void counts_refuse_fractions(struct evaluation *evaluation, size_t allowed)
{
    const struct classes *classes = &evaluation->classes;
    mark_labels(evaluation);
    for (size_t id = 0; id < classes->marked; id++) {
        double value = labels_value(classes->labels, id);
        if (classes_has(classes, id, IN_PREDICTIONS) && !classes_has(classes, id, IN_TRUTH) &&
            value > floor(value) && allowed-- == 0)
            die("the prediction %s is a fraction, and the truth has no such label; for scores give "
                "--threshold or use nn-roc, and for numeric targets use nn-regress",
                labels_text(classes->labels, id));
    }
}

/* Replaces each series that had the highest score by its label. */
static void name_winners(struct evaluation *evaluation)
{
    scores_assign(evaluation);
    for (size_t group = 0; group < evaluation->group_count; group++) {
        const struct cells *cells = &((const struct counts *)evaluation->states[group])->cells;
        for (struct cell *cell = cells->at; cell < cells->at + cells->count; cell++)
            if (cell->prediction >= COUNTS_SERIES && cell->prediction != CELL_NO_ANSWER)
                cell->prediction =
                    (uint32_t)evaluation->scores->labels[cell->prediction - COUNTS_SERIES];
    }
    mark_labels(evaluation);
}

static void warn_alike(const struct classes *classes, unsigned side)
{
    size_t count, *ids = classes_marked(classes, side, &count);
    labels_warn_alike(classes->labels, ids, count);
    free(ids);
}

static void apply_threshold(struct evaluation *evaluation)
{
    const struct scores *scores = evaluation->scores;
    struct classes *classes = &evaluation->classes;
    if (scores->series == 1)
        scores_check_single(evaluation, "--threshold");
    classes_demand_positive(classes, "--threshold");
    if (scores->named && scores_series_of(scores, classes->ids[classes->positive]) == NOT_FOUND)
        die("the positive class, %.80s, has no column of scores",
            classes_name(classes, classes->positive));
    if (classes->count != 2)
        classes_keep_two(classes);
}

void counts_set_classes(struct counts *counts, uint64_t *classes, size_t count)
{
    counts->classes = sort_order(classes, count);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || classes[i] != classes[i - 1])
            counts->classes[counts->class_count++] = (uint32_t)classes[i];
    counts->classes = resize(counts->classes, counts->class_count + 1, sizeof *counts->classes);
    free(classes);
}

static uint32_t predicted_class(const struct evaluation *evaluation, uint32_t prediction)
{
    const struct classes *classes = &evaluation->classes;
    if (prediction == CELL_NO_ANSWER)
        return (uint32_t)classes->count;
    return is_thresholded(evaluation) ? prediction == classes->positive
                                      : classes->of_label[prediction];
}

static void renumber(const struct evaluation *evaluation, struct counts *counts)
{
    struct cell *cells = counts->cells.at;
    size_t count = counts->cells.count;
    uint64_t *classes = allocate(count, 2 * sizeof *classes);
    for (size_t i = 0; i < count; i++) {
        classes[2 * i] = cells[i].truth = evaluation->classes.of_label[cells[i].truth];
        classes[2 * i + 1] = cells[i].prediction = predicted_class(evaluation, cells[i].prediction);
    }
    counts_set_classes(counts, classes, 2 * count);
    for (size_t i = 0; i < count; i++) {
        cells[i].truth = counts_own(counts, cells[i].truth);
        cells[i].prediction = counts_own(counts, cells[i].prediction);
    }
}

void counts_finish(struct evaluation *evaluation, enum counts_use use)
{
    struct classes *classes = &evaluation->classes;
    bool any_label_is_fine = use == COUNTS_CLUSTERS || (use == COUNTS_SCORED && classes->listed);
    counts_refuse_fractions(evaluation, any_label_is_fine ? SIZE_MAX : 0);
    if (is_thresholded(evaluation))
        scores_mark(evaluation);
    else if (evaluation->scores)
        name_winners(evaluation);
    classes_from_marks(classes);
    if (use == COUNTS_CLUSTERS) {
        warn_alike(classes, IN_TRUTH);
        warn_alike(classes, IN_PREDICTIONS);
    } else {
        classes_check_labels(classes, use == COUNTS_SCORED);
    }
    classes_check_listed(classes, use == COUNTS_SCORED);

    /* A pair such as no and yes is still a pair beside answers that are not reported. */
    classes->positive =
        positive_find(classes->labels, classes->ids, classes->count, evaluation->config->positive);
    if (classes->positive == NOT_FOUND)
        classes->positive = positive_find(classes->labels, classes->ids, classes->reported, NULL);
    if (is_thresholded(evaluation))
        apply_threshold(evaluation);
    for (size_t group = 0; group < evaluation->group_count; group++)
        renumber(evaluation, evaluation->states[group]);
}
