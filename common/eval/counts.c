#include "eval/counts.h"

#include "base/memory.h"
#include "eval/config.h"
#include "eval/predictions.h"
#include "eval/roles.h"
#include "eval/scores.h"
#include "text/positive.h"

#include <stdlib.h>

/* So many cells are worth a look at whether the predictions are scores, before memory fills. */
enum { SUSPICIOUS_CELLS = 1 << 15 };

static bool is_thresholded(const struct predictions *predictions)
{
    return !isnan(predictions->config->threshold);
}

/* Keeps only the positive class's scores in use, as the first of the predictions' values. */
static void bind_positive_score(struct predictions *predictions)
{
    struct scan_plan *plan = &predictions->table.plan;
    scores_bind(predictions);
    const struct scores *scores = predictions->scores;
    size_t count = plan->count - predictions->first, place = 0;
    if (!scores->named && count > 1)
        die_usage("--threshold needs one column of scores, that of the positive class");
    if (scores->named && scores->series > 1) {
        const char *named = predictions->config->positive;
        size_t series =
            named ? scores_series_of(scores, labels_add(predictions->labels, named, false))
                  : positive_find(predictions->labels, scores->labels, scores->series, NULL);
        if (series == NOT_FOUND && !named)
            positive_demand(predictions->labels, scores->labels, scores->series, "--threshold");
        while (place < count && scores->present[place] != series)
            place++;
    }
    if (place < count)
        plan->readers[predictions->first] = plan->readers[predictions->first + place];
    plan->count = predictions->first + (place < count);
}

void counts_bind(struct predictions *predictions)
{
    options_require(predictions->config->score, "--score", is_thresholded(predictions),
                    "--threshold");
    if (is_thresholded(predictions))
        bind_positive_score(predictions);
    else
        table_use(&predictions->table, roles_prediction_column(predictions), VALUE_LABEL,
                  predictions->labels);
}

/* A label; or with --threshold, 1 for positive and 0 for negative. */
static ALWAYS_INLINE uint32_t predicted(const struct predictions *predictions,
                                        const double *prediction)
{
    if (is_thresholded(predictions))
        return (predictions->count ? *prediction : 0) >= predictions->config->threshold;
    return (uint32_t)*prediction;
}

/* New arrays of a flag for each label. */
static void find_labels(const struct predictions *predictions, bool **actual, bool **named)
{
    *actual = allocate(labels_count(predictions->labels) + 1, sizeof **actual);
    *named = allocate(labels_count(predictions->labels) + 1, sizeof **named);
    for (size_t group = 0; group < predictions->groups; group++) {
        const struct cells *cells = predictions->states[group];
        for (size_t i = 0; cells && i < cells->count; i++) {
            (*actual)[cells->at[i].truth] = true;
            if (!is_thresholded(predictions))
                (*named)[cells->at[i].prediction] = true;
        }
    }
}

static void refuse_fractions(const struct predictions *predictions, size_t allowed)
{
    bool *actual, *named;
    find_labels(predictions, &actual, &named);
    for (size_t id = 0; id < labels_count(predictions->labels); id++) {
        double value = labels_value(predictions->labels, id);
        if (named[id] && !actual[id] && value > floor(value) && allowed-- == 0)
            die("the prediction %s is a fraction and no label of the truth; for scores give "
                "--threshold or use nn-roc, and for numeric targets use nn-regress",
                labels_text(predictions->labels, id));
    }
    free(actual);
    free(named);
}

void counts_add(const struct predictions *predictions, void *state, const struct block *block)
{
    const struct block rows = *block;
    if (!rows.rival && !rows.weight && !is_thresholded(predictions)) {
        for (size_t at = 0; at < rows.rows * rows.stride; at += rows.stride)
            cells_add(state, (struct cell){(uint32_t)rows.truth[at], (uint32_t)rows.prediction[at]},
                      1);
        return;
    }
    for (size_t i = 0, at = 0; i < rows.rows; i++, at += rows.stride) {
        struct cell cell = {(uint32_t)rows.truth[at], predicted(predictions, rows.prediction + at),
                            rows.rival ? predicted(predictions->rival, rows.rival + at) : 0};
        cells_add(state, cell, block_weight(&rows, i));
    }
}

void counts_merge(void *into, void *from)
{
    cells_merge(into, from);
}

void counts_trim(const struct predictions *predictions, void *state)
{
    struct cells *cells = state;
    if (cells->count < SUSPICIOUS_CELLS || cells->checked)
        return;
    refuse_fractions(predictions, MAX_CLASSES);
    cells->checked = true;
}

/* Unless there are two, the classes become the positive one and "not:" it. `places` then gives the
 * new class of each label. */
static void keep_two_classes(struct predictions *predictions, uint32_t *places)
{
    predictions_demand_positive(predictions, "--threshold");
    scores_check_owner(predictions);
    if (predictions->scores->named &&
        scores_series_of(predictions->scores, predictions->classes[predictions->positive]) ==
            NOT_FOUND)
        die("the positive class, %.80s, has no column of scores",
            predictions_class(predictions, predictions->positive));
    if (predictions->class_count == 2)
        return;
    struct buffer name = {0};
    size_t positive = predictions->classes[predictions->positive];
    for (size_t i = 0; i < predictions->class_count; i++)
        places[predictions->classes[i]] = i != predictions->positive;
    buffer_add_text(&name, "not:");
    buffer_add_text(&name, labels_text(predictions->labels, positive));
    size_t pair[] = {positive, labels_add(predictions->labels, buffer_text(&name), false)};
    buffer_free(&name);
    free(predictions->classes);
    predictions->classes = duplicate(pair, predictions->class_count = 2, sizeof *pair);
    predictions->positive = 0;
}

static void renumber(const struct predictions *predictions, struct cells *cells,
                     const uint32_t *places)
{
    for (struct cell *cell = cells->at; cell < cells->at + cells->count; cell++) {
        cell->truth = places[cell->truth];
        cell->prediction = is_thresholded(predictions) ? cell->prediction == predictions->positive
                                                       : places[cell->prediction];
    }
}

static void warn_alike(const struct predictions *predictions, const bool *chosen)
{
    size_t count, *ids = labels_sorted(predictions->labels, chosen, &count);
    labels_warn_alike(predictions->labels, ids, count);
    free(ids);
}

void counts_finish(struct predictions *predictions, enum counts_use use)
{
    bool *actual, *named;
    find_labels(predictions, &actual, &named);
    if (use != COUNTS_CLUSTERS)
        refuse_fractions(predictions, 0);
    for (size_t id = 0; id < labels_count(predictions->labels); id++)
        named[id] |=
            is_thresholded(predictions) && id < predictions->declaring && predictions->declared[id];
    bool *present = duplicate(actual, labels_count(predictions->labels), sizeof *present);
    for (size_t id = 0; id < labels_count(predictions->labels); id++)
        present[id] |= named[id];
    uint32_t *places = predictions_set_classes(predictions, present);
    if (use == COUNTS_CLUSTERS) {
        warn_alike(predictions, actual);
        warn_alike(predictions, named);
    } else {
        labels_warn_alike(predictions->labels, predictions->classes, predictions->class_count);
        predictions_check_overlap(predictions, actual, named, use == COUNTS_SCORED);
    }
    predictions->positive = positive_find(predictions->labels, predictions->classes,
                                          predictions->class_count, predictions->config->positive);
    if (is_thresholded(predictions))
        keep_two_classes(predictions, places);
    for (size_t group = 0; group < predictions->groups; group++)
        if (predictions->states[group])
            renumber(predictions, predictions->states[group], places);
    free(places);
    free(present);
    free(actual);
    free(named);
}

void *counts_analyse(const struct predictions *predictions, const void *state,
                     const double *weights)
{
    const struct cells *cells = state;
    return tally_from(cells, weights ? weights : cells->weights,
                      (struct tally_rules){.classes = predictions->class_count,
                                           .positive = predictions->positive,
                                           .beta = 1});
}

double counts_apply(union formula formula, void *analysis)
{
    return formula.tally(analysis);
}

/* In class order, so that rows in any order, and their matrix, give one interval. */
struct population counts_population(const void *state)
{
    const struct cells *cells = state;
    return (struct population){
        .count = cells->count, .weights = cells->weights, .order = cells_order(cells)};
}
