#include "eval/ranks.h"

#include "base/memory.h"
#include "eval/config.h"
#include "eval/predictions.h"
#include "eval/scores.h"
#include "text/positive.h"

#include <stdlib.h>

/* A little above 0.001, so that 0.333 + 0.333 + 0.333 is within it. */
#define SUM_TOLERANCE 0.001000001

static void add_series(struct ranks *ranks, size_t series)
{
    if (ranks->series >= series)
        return;
    ranks->rows.scores = resize(ranks->rows.scores, series, sizeof *ranks->rows.scores);
    while (ranks->series < series)
        ranks->rows.scores[ranks->series++] = allocate(ranks->capacity, sizeof(double));
}

/* In small steps: the room that is never used counts against a cap on memory. */
static void reserve(struct ranks *ranks, size_t more, bool weighted)
{
    struct scored_rows *rows = &ranks->rows;
    if (rows->count + more <= ranks->capacity)
        return;
    if (rows->count + more > SORT_MAX_ITEMS)
        die("more rows than the limit of 2^32 - 1 that can be ranked");
    ranks->capacity = MIN(rows->count + rows->count / 8 + more, SORT_MAX_ITEMS);
    rows->truth = resize(rows->truth, ranks->capacity, sizeof *rows->truth);
    if (weighted)
        rows->weights = resize(rows->weights, ranks->capacity, sizeof *rows->weights);
    for (size_t i = 0; i < ranks->series; i++)
        rows->scores[i] = resize(rows->scores[i], ranks->capacity, sizeof(double));
}

static bool are_probabilities(const struct block *block, size_t count)
{
    bool proper = true;
    for (size_t row = 0; row < block->rows; row++) {
        const double *scores = block->prediction + row * block->stride;
        double sum = 0;
        for (size_t i = 0; i < count; i++) {
            proper &= (scores[i] >= 0) & (scores[i] <= 1);
            sum += scores[i];
        }
        proper &= count == 1 || fabs(sum - 1) <= SUM_TOLERANCE;
    }
    return proper;
}

void ranks_add(const struct predictions *predictions, void *state, const struct block *block)
{
    struct ranks *ranks = state;
    struct scored_rows *rows = &ranks->rows;
    size_t start = rows->count, count = block->rows, stride = block->stride;
    add_series(ranks, predictions->scores->series);
    reserve(ranks, count, predictions->config->weight);
    rows->count += count;
    for (size_t row = 0; row < count; row++)
        rows->truth[start + row] = (uint32_t)block->truth[row * stride];
    for (size_t row = 0; row < count && rows->weights; row++)
        rows->weights[start + row] = block_weight(block, row);
    for (size_t i = 0; i < ranks->series && predictions->count < ranks->series; i++)
        memset(rows->scores[i] + start, 0, count * sizeof(double));
    for (size_t i = 0; i < predictions->count; i++) {
        double *scores = rows->scores[predictions->scores->present[i]] + start;
        for (size_t row = 0; row < count; row++)
            scores[row] = block->prediction[row * stride + i];
    }
    ranks->improper = ranks->improper || !are_probabilities(block, predictions->count);
}

void ranks_merge(void *into, void *from)
{
    struct ranks *ranks = into, *more = from;
    struct scored_rows *rows = &ranks->rows;
    size_t start = rows->count, count = more->rows.count;
    add_series(ranks, more->series);
    reserve(ranks, count, more->rows.weights);
    memcpy(rows->truth + start, more->rows.truth, count * sizeof *rows->truth);
    if (more->rows.weights)
        memcpy(rows->weights + start, more->rows.weights, count * sizeof *rows->weights);
    for (size_t i = 0; i < ranks->series; i++) {
        if (i < more->series)
            memcpy(rows->scores[i] + start, more->rows.scores[i], count * sizeof(double));
        else
            memset(rows->scores[i] + start, 0, count * sizeof(double));
    }
    rows->count += count;
    ranks->improper |= more->improper;
    more->rows.count = 0;
    more->improper = false;
}

/* A new array of a flag for each label. */
static bool *find_truths(const struct predictions *predictions)
{
    bool *actual = allocate(labels_count(predictions->labels), sizeof *actual);
    size_t count;
    for (size_t group = 0; group < predictions->groups; group++) {
        const struct ranks *ranks = predictions->states[group];
        for (size_t i = 0; ranks && i < ranks->rows.count; i++)
            actual[ranks->rows.truth[i]] = true;
    }
    size_t *ids = labels_sorted(predictions->labels, actual, &count);
    if (count < 2)
        die("the truth has only the class %.80s, and a ROC curve needs two",
            labels_text(predictions->labels, ids[0]));
    free(ids);
    return actual;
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

/* Says which class each series is for, where its column did not. */
static void name_series(struct predictions *predictions)
{
    struct scores *scores = predictions->scores;
    if (scores->series == 1)
        predictions_demand_positive(predictions, "a single column of scores");
    if (scores->named)
        return;
    if (scores->series > 1 && scores->series != predictions->class_count)
        die("%zu columns of scores, but %zu classes: %s; --labels gives the class of each column",
            scores->series, predictions->class_count,
            labels_list(predictions->labels, predictions->classes, predictions->class_count));
    for (size_t i = 0; i < scores->series; i++)
        scores->labels[i] = predictions->classes[scores->series == 1 ? predictions->positive : i];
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

bool ranks_finish(struct predictions *predictions, bool every_class)
{
    const struct scores *scores = predictions->scores;
    size_t labels = labels_count(predictions->labels);
    bool *actual = find_truths(predictions), *present = duplicate(actual, labels, sizeof *present);
    bool *scored = allocate(labels, sizeof *scored), proper = !scores->raw;
    if (scores->assumed)
        refuse_labels_as_scores(predictions, actual);
    uint32_t *places = predictions_set_classes(predictions, present);
    labels_warn_alike(predictions->labels, predictions->classes, predictions->class_count);
    if (!every_class || scores->series == 1 || predictions->config->positive)
        predictions->positive =
            positive_find(predictions->labels, predictions->classes, predictions->class_count,
                          predictions->config->positive);

    name_series(predictions);
    scores_check_owner(predictions);
    for (size_t i = 0; i < scores->series; i++)
        scored[scores->labels[i]] = true;
    predictions_check_overlap(predictions, actual, scored, true);
    warn_of_unscored(predictions, scored);
    for (size_t group = 0; group < predictions->groups; group++) {
        struct ranks *ranks = predictions->states[group];
        if (ranks) {
            renumber(predictions, ranks, places);
            proper &= !ranks->improper;
        }
    }
    free(places);
    free(scored);
    free(present);
    free(actual);
    return proper;
}

void ranks_sort(struct predictions *predictions, struct roc_rules rules)
{
    for (size_t group = 0; group < predictions->groups; group++) {
        struct ranks *ranks = predictions->states[group];
        if (ranks)
            roc_rank(&ranks->rows, rules);
    }
}

void *ranks_analyse(const struct predictions *predictions, const void *state, const double *weights)
{
    const struct ranks *ranks = state;
    (void)predictions;
    return roc_from(&ranks->rows, weights ? weights : ranks->rows.weights);
}

double ranks_apply(union formula formula, void *analysis)
{
    return formula.roc(analysis);
}

struct population ranks_population(const void *state)
{
    const struct scored_rows *rows = &((const struct ranks *)state)->rows;
    uint64_t *keys = allocate(rows->count, sizeof *keys);
    for (size_t i = 0; i < rows->count; i++)
        keys[i] = rows->truth[i];
    struct population population = {.count = rows->count,
                                    .weights = rows->weights,
                                    .order = sort_order(keys, rows->count),
                                    .strata = rows->truth};
    free(keys);
    return population;
}

static bool is_binary(const struct result *result)
{
    return result->predictions->positive != NOT_FOUND || result->predictions->class_count == 2;
}

bool ranks_infer(const struct measure *measure, const struct result *result,
                 const struct result *other, struct interval *interval)
{
    if (measure->formula.roc != roc_auc || !is_binary(result) || (other && !is_binary(other)))
        return false;
    const struct roc *roc = result->analysis, *rival = other ? other->analysis : NULL;
    *interval = interval_normal(roc_auc(roc) - (rival ? roc_auc(rival) : 0),
                                roc_auc_variance(roc, rival), result->predictions->config->level);
    if (!rival && interval->low < 0)
        interval->low = 0;
    if (!rival && interval->high > 1)
        interval->high = 1;
    return true;
}
