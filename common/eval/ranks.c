#include "eval/ranks.h"

#include "base/memory.h"
#include "eval/scores.h"
#include "eval/settings.h"
#include "eval/side.h"
#include "text/positive.h"

#include <stdlib.h>

/* A little above 0.001, so that 0.333 + 0.333 + 0.333 is within it. */
#define SUM_TOLERANCE 0.001000001

static void add_series(struct ranks *ranks, size_t series)
{
    ranks->rows.scores = resize(ranks->rows.scores, series, sizeof *ranks->rows.scores);
    while (ranks->series < series)
        ranks->rows.scores[ranks->series++] = allocate(ranks->capacity, sizeof(double));
}

/* In small steps: the room that is never used counts against a cap on memory. */
static void enlarge(struct ranks *ranks)
{
    struct scored_rows *rows = &ranks->rows;
    if (rows->count == SORT_MAX_ITEMS)
        die("more rows than the limit of 2^32 - 1 that can be ranked");
    ranks->capacity = MIN(ranks->capacity + ranks->capacity / 8 + 16, SORT_MAX_ITEMS);
    rows->truth = resize(rows->truth, ranks->capacity, sizeof *rows->truth);
    if (eval_settings.weight)
        rows->weights = resize(rows->weights, ranks->capacity, sizeof *rows->weights);
    for (size_t i = 0; i < ranks->series; i++)
        rows->scores[i] = resize(rows->scores[i], ranks->capacity, sizeof(double));
}

void ranks_add(struct side *side, void *state, const struct outcome *outcome)
{
    struct ranks *ranks = state;
    struct scored_rows *rows = &ranks->rows;
    const struct scores *scores = side->scores;
    if (ranks->series < scores->series)
        add_series(ranks, scores->series);
    if (rows->count == ranks->capacity)
        enlarge(ranks);

    size_t row = rows->count++;
    double sum = 0;
    rows->truth[row] = (uint32_t)outcome->truth;
    if (rows->weights)
        rows->weights[row] = outcome->weight;
    for (size_t i = 0; i < ranks->series && side->count < ranks->series; i++)
        rows->scores[i][row] = 0;
    for (size_t i = 0; i < side->count; i++) {
        double score = rows->scores[scores->present[i]][row] = outcome->prediction[i];
        ranks->improper |= (score < 0) | (score > 1);
        sum += score;
    }
    ranks->improper |= side->count > 1 && fabs(sum - 1) > SUM_TOLERANCE;
}

/* A new array of a flag for each label. */
static bool *find_truths(const struct side *side)
{
    bool *actual = allocate(labels_count(side->labels), sizeof *actual);
    size_t count;
    for (size_t group = 0; group < side->groups; group++) {
        const struct ranks *ranks = side->states[group];
        for (size_t i = 0; ranks && i < ranks->rows.count; i++)
            actual[ranks->rows.truth[i]] = true;
    }
    size_t *ids = labels_sorted(side->labels, actual, &count);
    if (count < 2)
        die("the truth has only the class %.80s, and a ROC curve needs two",
            labels_text(side->labels, ids[0]));
    free(ids);
    return actual;
}

static void refuse_labels_as_scores(const struct side *side, const bool *actual)
{
    struct dict values = {0};
    for (size_t id = 0; id < labels_count(side->labels); id++) {
        uint64_t key = sort_key(labels_value(side->labels, id));
        if (actual[id] && dict_find(&values, (char *)&key, sizeof key) == NOT_FOUND)
            dict_add(&values, (char *)&key, sizeof key, 0);
    }
    for (size_t group = 0; group < side->groups; group++) {
        const struct ranks *ranks = side->states[group];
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

/* Says which class each series is for, where its column did not. */
static void name_series(struct side *side)
{
    struct scores *scores = side->scores;
    if (scores->series == 1)
        side_demand_positive(side, "a single column of scores");
    if (scores->named)
        return;
    if (scores->series > 1 && scores->series != side->class_count)
        die("%zu columns of scores, but %zu classes: %s; --labels gives the class of each column",
            scores->series, side->class_count,
            labels_list(side->labels, side->classes, side->class_count));
    for (size_t i = 0; i < scores->series; i++)
        scores->labels[i] = side->classes[scores->series == 1 ? side->positive : i];
}

static void warn_of_unscored(const struct side *side, const bool *scored)
{
    size_t *ids = allocate(side->class_count, sizeof *ids), count = 0;
    for (size_t i = 0; i < side->class_count; i++)
        if (!scored[side->classes[i]] && (side->scores->series > 1 || i == side->positive))
            ids[count++] = side->classes[i];
    if (count)
        warning("these classes have no column of scores, and score 0: %s",
                labels_list(side->labels, ids, count));
    free(ids);
}

static void renumber(const struct side *side, struct ranks *ranks, const uint32_t *places)
{
    double **by_class = allocate(side->class_count, sizeof *by_class);
    for (size_t i = 0; i < ranks->series; i++)
        by_class[places[side->scores->labels[i]]] = ranks->rows.scores[i];
    free(ranks->rows.scores);
    ranks->rows.scores = by_class;
    for (size_t i = 0; i < ranks->rows.count; i++)
        ranks->rows.truth[i] = places[ranks->rows.truth[i]];
}

bool ranks_settle(struct side *side, bool every_class)
{
    const struct scores *scores = side->scores;
    size_t labels = labels_count(side->labels);
    bool *actual = find_truths(side), *present = duplicate(actual, labels, sizeof *present);
    bool *scored = allocate(labels, sizeof *scored), proper = !scores->raw;
    if (scores->assumed)
        refuse_labels_as_scores(side, actual);
    uint32_t *places = side_set_classes(side, present);
    labels_warn_alike(side->labels, side->classes, side->class_count);
    if (!every_class || scores->series == 1 || eval_settings.positive)
        side->positive =
            positive_find(side->labels, side->classes, side->class_count, eval_settings.positive);

    name_series(side);
    scores_check_owner(side);
    for (size_t i = 0; i < scores->series; i++)
        scored[scores->labels[i]] = true;
    side_check_overlap(side, actual, scored, true);
    warn_of_unscored(side, scored);
    for (size_t group = 0; group < side->groups; group++) {
        struct ranks *ranks = side->states[group];
        if (ranks) {
            renumber(side, ranks, places);
            proper &= !ranks->improper;
        }
    }
    free(places);
    free(scored);
    free(present);
    free(actual);
    return proper;
}

void ranks_sort(struct side *side, struct roc_rules rules)
{
    for (size_t group = 0; group < side->groups; group++) {
        struct ranks *ranks = side->states[group];
        if (ranks)
            roc_rank(&ranks->rows, rules);
    }
}

void *ranks_analyse(const struct side *side, const void *state, const double *weights)
{
    const struct ranks *ranks = state;
    (void)side;
    return roc_from(&ranks->rows, weights ? weights : ranks->rows.weights);
}

double ranks_apply(union formula formula, void *analysis)
{
    return formula.roc(analysis);
}

struct units ranks_units(const void *state)
{
    const struct scored_rows *rows = &((const struct ranks *)state)->rows;
    uint64_t *keys = allocate(rows->count, sizeof *keys);
    for (size_t i = 0; i < rows->count; i++)
        keys[i] = rows->truth[i];
    struct units units = {rows->count, rows->weights, sort_order(keys, rows->count), rows->truth};
    free(keys);
    return units;
}

static bool has_two_sides(const struct subject *subject)
{
    return subject->side->positive != NOT_FOUND || subject->side->class_count == 2;
}

bool ranks_infer(const struct measure *measure, const struct subject *subject,
                 const struct subject *other, struct interval *interval)
{
    if (measure->formula.roc != roc_auc || !has_two_sides(subject) ||
        (other && !has_two_sides(other)))
        return false;
    const struct roc *roc = subject->analysis, *rival = other ? other->analysis : NULL;
    *interval = interval_normal(roc_auc(roc) - (rival ? roc_auc(rival) : 0),
                                roc_auc_variance(roc, rival), eval_settings.level);
    if (!rival && interval->low < 0)
        interval->low = 0;
    if (!rival && interval->high > 1)
        interval->high = 1;
    return true;
}
