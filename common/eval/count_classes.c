#include "eval/count_classes.h"

#include "base/memory.h"
#include "eval/predictions.h"
#include "eval/score_classes.h"
#include "text/positive.h"

#include <stdlib.h>

/* So many cells are worth a look at whether the predictions are scores, before memory fills. */
enum { SUSPICIOUS_CELLS = 1 << 15 };

/* A flag for each label. */
struct occurrences {
    bool *actual, *predicted;
};

static bool is_thresholded(const struct predictions *predictions)
{
    return !isnan(predictions->config->threshold);
}

static struct occurrences find_labels(const struct predictions *predictions)
{
    size_t labels = labels_count(predictions->labels);
    struct occurrences found = {allocate(labels, sizeof(bool)), allocate(labels, sizeof(bool))};
    for (size_t group = 0; group < predictions->groups; group++) {
        const struct counts *counts = predictions->states[group];
        for (size_t i = 0; counts && i < counts->cells.count; i++) {
            struct cell cell = counts->cells.at[i];
            found.actual[cell.truth] = true;
            if (!is_thresholded(predictions) && cell.prediction < COUNTS_SERIES)
                found.predicted[cell.prediction] = true;
        }
    }
    return found;
}

static void free_occurrences(struct occurrences found)
{
    free(found.actual);
    free(found.predicted);
}

static void refuse_fractions(const struct predictions *predictions, size_t allowed)
{
    struct occurrences found = find_labels(predictions);
    for (size_t id = 0; id < labels_count(predictions->labels); id++) {
        double value = labels_value(predictions->labels, id);
        if (found.predicted[id] && !found.actual[id] && value > floor(value) && allowed-- == 0)
            die("the prediction %s is a fraction and no label of the truth; for scores give "
                "--threshold or use nn-roc, and for numeric targets use nn-regress",
                labels_text(predictions->labels, id));
    }
    free_occurrences(found);
}

void count_classes_trim(const struct predictions *predictions, void *state)
{
    struct counts *counts = state;
    if (counts->cells.count < SUSPICIOUS_CELLS || counts->checked)
        return;
    refuse_fractions(predictions, MAX_CLASSES);
    counts->checked = true;
}

/* Replaces the series that had the highest score by its label. */
static void name_winners(struct predictions *predictions)
{
    struct occurrences found = find_labels(predictions);
    score_classes_assign(predictions, found.actual);
    free_occurrences(found);
    for (size_t group = 0; group < predictions->groups; group++) {
        struct counts *counts = predictions->states[group];
        for (size_t i = 0; counts && i < counts->cells.count; i++) {
            uint32_t *winner = &counts->cells.at[i].prediction;
            if (*winner >= COUNTS_SERIES && *winner != CELL_NO_ANSWER)
                *winner = (uint32_t)predictions->scores->labels[*winner - COUNTS_SERIES];
        }
    }
}

static void warn_alike(const struct predictions *predictions, const bool *chosen)
{
    size_t count, *ids = labels_sorted(predictions->labels, chosen, &count);
    labels_warn_alike(predictions->labels, ids, count);
    free(ids);
}

void count_classes_limit(struct predictions *predictions, const bool *actual, const bool *predicted)
{
    char *unlisted = predictions_unlisted(predictions);
    if (unlisted)
        note("these are not in --labels, so they get no row and no part in the means: %s",
             unlisted);
    free(unlisted);
    for (size_t id = 0; id < predictions->listed; id++) {
        if (!actual[id] && !predicted[id] &&
            !(id < predictions->declaring && predictions->declared[id])) {
            warning("--labels names \"%.80s\", which no row has, but which counts in the means",
                    labels_text(predictions->labels, id));
            break;
        }
    }
    if (predictions->listed)
        predictions->reported = predictions->listed;
}

/* A pair such as no and yes is still one beside answers that are not reported. */
static void find_positive(struct predictions *predictions)
{
    const char *named = predictions->config->positive;
    predictions->positive =
        positive_find(predictions->labels, predictions->classes, predictions->class_count, named);
    if (predictions->positive == NOT_FOUND)
        predictions->positive =
            positive_find(predictions->labels, predictions->classes, predictions->reported, NULL);
}

static void apply_threshold(struct predictions *predictions, uint32_t *places)
{
    const struct scores *scores = predictions->scores;
    if (scores->series == 1)
        score_classes_check_single(predictions, "--threshold");
    predictions_demand_positive(predictions, "--threshold");
    if (scores->named &&
        scores_series_of(scores, predictions->classes[predictions->positive]) == NOT_FOUND)
        die("the positive class, %.80s, has no column of scores",
            predictions_class(predictions, predictions->positive));
    if (predictions->class_count != 2)
        predictions_keep_two(predictions, places);
}

static uint32_t predicted_class(const struct predictions *predictions, uint32_t prediction,
                                const uint32_t *places)
{
    if (prediction == CELL_NO_ANSWER)
        return (uint32_t)predictions->class_count;
    return is_thresholded(predictions) ? prediction == predictions->positive : places[prediction];
}

static void renumber(const struct predictions *predictions, struct counts *counts,
                     const uint32_t *places)
{
    struct cell *cells = counts->cells.at;
    size_t count = counts->cells.count;
    uint64_t *classes = allocate(count, 2 * sizeof *classes);
    for (size_t i = 0; i < count; i++) {
        classes[2 * i] = cells[i].truth = places[cells[i].truth];
        classes[2 * i + 1] = cells[i].prediction =
            predicted_class(predictions, cells[i].prediction, places);
    }
    counts_set_classes(counts, classes, 2 * count);
    for (size_t i = 0; i < count; i++) {
        cells[i].truth = counts_own(counts, cells[i].truth);
        cells[i].prediction = counts_own(counts, cells[i].prediction);
    }
}

/* Returns a new array of each label's place among the classes. */
static uint32_t *set_classes(struct predictions *predictions, enum counts_use use)
{
    struct occurrences found = find_labels(predictions);
    bool *present = duplicate(found.actual, labels_count(predictions->labels), sizeof *present);
    for (size_t id = 0; id < labels_count(predictions->labels); id++) {
        if (is_thresholded(predictions) && id < predictions->declaring)
            found.predicted[id] = predictions->declared[id];
        present[id] |= found.predicted[id];
    }
    uint32_t *places = predictions_set_classes(predictions, present);
    if (use == COUNTS_CLUSTERS) {
        warn_alike(predictions, found.actual);
        warn_alike(predictions, found.predicted);
    } else {
        labels_warn_alike(predictions->labels, predictions->classes, predictions->class_count);
        predictions_check_overlap(predictions, found.actual, found.predicted, use == COUNTS_SCORED);
    }
    if (use == COUNTS_SCORED)
        count_classes_limit(predictions, found.actual, found.predicted);
    else
        predictions_warn_unlisted(predictions);
    free(present);
    free_occurrences(found);
    return places;
}

void count_classes_finish(struct predictions *predictions, enum counts_use use)
{
    bool strays_are_wrong = use == COUNTS_SCORED && predictions->listed;
    if (use != COUNTS_CLUSTERS && !strays_are_wrong)
        refuse_fractions(predictions, 0);
    if (is_thresholded(predictions))
        score_classes_declare(predictions);
    else if (predictions->scores)
        name_winners(predictions);
    uint32_t *places = set_classes(predictions, use);
    find_positive(predictions);
    if (is_thresholded(predictions))
        apply_threshold(predictions, places);
    for (size_t group = 0; group < predictions->groups; group++)
        if (predictions->states[group])
            renumber(predictions, predictions->states[group], places);
    free(places);
}
