#include "eval/rank_classes.h"

#include "base/memory.h"
#include "eval/predictions.h"
#include "eval/score_classes.h"
#include "text/positive.h"

#include <stdlib.h>

enum { MAX_STRATA = 1000 };

/* A new array of a flag for each label. */
static bool *find_truths(const struct predictions *predictions)
{
    bool *actual = allocate(labels_count(predictions->labels), sizeof *actual);
    for (size_t group = 0; group < predictions->groups; group++) {
        const struct ranks *ranks = predictions->states[group];
        for (size_t i = 0; ranks && i < ranks->rows.count; i++)
            actual[ranks->rows.truth[i]] = true;
    }
    return actual;
}

/* Returns whether the truth has just one class. A single column of scores then needs to be told the
 * other: 0 for 1, or that of --positive. */
static bool complete_classes(struct predictions *predictions, const bool *actual, bool needs_two)
{
    size_t count, *ids = labels_sorted(predictions->labels, actual, &count);
    const char *only = labels_text(predictions->labels, ids[0]),
               *positive = predictions->config->positive;
    const char *other = positive ? positive : positive_partner(only);
    free(ids);
    if (count == 1 && needs_two)
        die("the truth has only the class %.80s, and a ROC curve needs two; --get log_loss,brier "
            "needs only one",
            only);
    if (count == 1 && other && predictions->scores->series == 1 && !predictions->scores->named) {
        size_t id = labels_find(predictions->labels, other, false);
        if (positive && (id == NOT_FOUND || !actual[id]))
            note("every row is of the class %.80s, and none of %.80s", only, positive);
        predictions_declare(predictions, labels_add(predictions->labels, other, false));
    }
    return count == 1;
}

static void refuse_labels_as_scores(const struct predictions *predictions, const bool *actual)
{
    struct dict values = {0};
    for (size_t id = 0; id < labels_count(predictions->labels); id++) {
        uint64_t key = sort_key(labels_value(predictions->labels, id));
        if (actual[id] && dict_find(&values, (char *)&key, sizeof key) == NOT_FOUND)
            dict_add(&values, (char *)&key, sizeof key, 0);
    }
    for (size_t group = 0; group < predictions->groups; group++) {
        const struct ranks *ranks = predictions->states[group];
        for (size_t i = 0; ranks && i < ranks->rows.count; i++) {
            uint64_t key = sort_key(ranks->rows.scores[0][i]);
            if (dict_find(&values, (char *)&key, sizeof key) == NOT_FOUND) {
                dict_free(&values);
                return;
            }
        }
    }
    die("the scores hold only the truth's labels; evaluate labels with nn-prf, or name the "
        "column with --score");
}

static void warn_of_unscored(const struct predictions *predictions, const bool *scored)
{
    size_t *ids = allocate(predictions->class_count, sizeof *ids), count = 0;
    for (size_t i = 0; i < predictions->class_count; i++)
        if (!scored[predictions->classes[i]] &&
            (predictions->scores->series > 1 || i == predictions->positive))
            ids[count++] = predictions->classes[i];
    if (count)
        warning("these classes have no column of scores, and score 0: %s",
                labels_list(predictions->labels, ids, count));
    free(ids);
}

static void renumber(const struct predictions *predictions, struct ranks *ranks,
                     const uint32_t *places)
{
    double **by_class = allocate(predictions->class_count, sizeof *by_class);
    for (size_t i = 0; i < ranks->series; i++)
        by_class[places[predictions->scores->labels[i]]] = ranks->rows.scores[i];
    free(ranks->rows.scores);
    ranks->rows.scores = by_class;
    for (size_t i = 0; i < ranks->rows.count; i++)
        ranks->rows.truth[i] = places[ranks->rows.truth[i]];
}

static void check_series(struct predictions *predictions, const bool *actual)
{
    struct scores *scores = predictions->scores;
    bool *scored = allocate(labels_count(predictions->labels), sizeof *scored);
    if (scores->series == 1)
        score_classes_check_single(predictions, "a single column of scores");
    if (scores->series == 1 && !scores->named)
        scores->labels[0] = predictions->classes[predictions->positive];
    for (size_t i = 0; i < scores->series; i++)
        scored[scores->labels[i]] = true;
    predictions_check_overlap(predictions, actual, scored, true);
    warn_of_unscored(predictions, scored);
    free(scored);
}

/* Returns a new array of each label's place among the classes. */
static uint32_t *set_classes(struct predictions *predictions, bool needs_two)
{
    size_t known = labels_count(predictions->labels);
    bool *actual = find_truths(predictions);
    score_classes_assign(predictions, actual);
    size_t labels = labels_count(predictions->labels) + 1; /* with room for the other class */
    actual = resize(actual, labels, sizeof *actual);
    memset(actual + known, 0, (labels - known) * sizeof *actual);
    if (!complete_classes(predictions, actual, needs_two) && predictions->scores->assumed)
        refuse_labels_as_scores(predictions, actual);
    score_classes_declare(predictions);
    uint32_t *places = predictions_set_classes(predictions, actual);
    predictions_warn_unlisted(predictions);
    labels_warn_alike(predictions->labels, predictions->classes, predictions->class_count);
    free(actual);
    return places;
}

void rank_classes_finish(struct predictions *predictions, bool every_class, bool needs_two)
{
    const char *positive = predictions->config->positive;
    bool single = predictions->scores->series == 1;
    uint32_t *places = set_classes(predictions, needs_two);
    bool *actual = find_truths(predictions);
    if (!every_class || single || positive)
        predictions->positive = positive_find(predictions->labels, predictions->classes,
                                              predictions->class_count, positive);
    check_series(predictions, actual);

    /* No figure tells the other classes apart, and each would cost every group. */
    if (single && predictions->class_count > MAX_STRATA &&
        predictions->scores->labels[0] == predictions->classes[predictions->positive])
        predictions_keep_two(predictions, places);
    for (size_t group = 0; group < predictions->groups; group++)
        if (predictions->states[group])
            renumber(predictions, predictions->states[group], places);
    free(places);
    free(actual);
}
