#include "eval/ranks.h"

#include "base/memory.h"
#include "eval/score_classes.h"
#include "text/positive.h"
#include "text/sets.h"

#include <stdlib.h>

/* The sum of a row's probabilities may always be this far from 1. Rounding may explain more, up to
 * the second figure. */
#define MIN_TOLERANCE 0.001
#define MAX_TOLERANCE 0.15
#define SLACK 1e-9

enum { MAX_STRATA = 1000, MAX_DIGITS = 9 };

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
    if (weighted && !rows->weights) { /* an earlier file may have had no weights */
        rows->weights = allocate(ranks->capacity, sizeof *rows->weights);
        for (size_t i = 0; i < rows->count; i++)
            rows->weights[i] = 1;
    }
    if (rows->count + more <= ranks->capacity)
        return;
    if (rows->count + more > SORT_MAX_ITEMS)
        die("more rows than the limit of 2^32 - 1 that can be ranked");
    ranks->capacity = MIN(rows->count + rows->count / 8 + more + 3, SORT_MAX_ITEMS);
    rows->truth = resize(rows->truth, ranks->capacity, sizeof *rows->truth);
    if (rows->weights)
        rows->weights = resize(rows->weights, ranks->capacity, sizeof *rows->weights);
    for (size_t i = 0; i < ranks->series; i++)
        rows->scores[i] = resize(rows->scores[i], ranks->capacity, sizeof(double));
}

static void note_range(struct ranks *ranks, const struct block *block, size_t count)
{
    bool inside = true;
    double gap = ranks->gap;
    for (size_t row = 0; row < block->rows; row++) {
        const double *scores = block->prediction + row * block->stride;
        double sum = 0;
        for (size_t i = 0; i < count; i++) {
            inside &= (scores[i] >= 0) & (scores[i] <= 1);
            sum += scores[i];
        }
        gap = MAX(gap, fabs(sum - 1));
    }
    ranks->outside = !inside;
    ranks->gap = gap;
}

static void add(struct evaluation *evaluation, void *state, const struct block *block)
{
    struct ranks *ranks = state;
    struct scored_rows *rows = &ranks->rows;
    size_t start = rows->count, count = block->rows, stride = block->stride;
    add_series(ranks, evaluation->scores->series);
    reserve(ranks, count, block->weight);
    rows->count += count;
    for (size_t row = 0; row < count; row++)
        rows->truth[start + row] = (uint32_t)block->truth[row * stride];
    for (size_t row = 0; row < count && rows->weights; row++)
        rows->weights[start + row] = block_weight(block, row);
    for (size_t i = 0; i < ranks->series && evaluation->width < ranks->series; i++)
        memset(rows->scores[i] + start, 0, count * sizeof(double));
    for (size_t i = 0; i < evaluation->width; i++) {
        double *scores = rows->scores[evaluation->scores->present[i]] + start;
        for (size_t row = 0; row < count; row++)
            scores[row] = block->prediction[row * stride + i];
    }
    for (size_t row = 0; row < count && block->items; row++)
        block->items[row] = (uint32_t)(start + row);
    if (!ranks->outside)
        note_range(ranks, block, evaluation->width);
}

static void *analyse(const struct evaluation *evaluation, const void *state, const double *weights)
{
    const struct ranks *ranks = state;
    (void)evaluation;
    return roc_from(&ranks->rows, weights ? weights : ranks->rows.weights);
}

static struct population population(const void *state)
{
    const struct scored_rows *rows = &((const struct ranks *)state)->rows;
    uint64_t *keys = allocate(rows->count, sizeof *keys);
    for (size_t i = 0; i < rows->count; i++)
        keys[i] = rows->truth[i];
    struct population items = {.count = rows->count,
                               .weights = rows->weights,
                               .order = sort_order(keys, rows->count),
                               .strata = rows->truth};
    free(keys);
    return items;
}

static bool is_binary(const struct result *result)
{
    return result->evaluation->classes.positive != NOT_FOUND ||
           result->evaluation->classes.count == 2;
}

/* DeLong's method, for the AUC of two classes. */
static bool infer(const struct measure *measure, const struct result *result,
                  const struct result *other, struct interval *interval)
{
    if (measure->field != offsetof(struct roc, auc) || !is_binary(result) ||
        (other && !is_binary(other)))
        return false;
    const struct roc *roc = result->analysis, *rival = other ? other->analysis : NULL;
    *interval = interval_normal(roc->auc - (rival ? rival->auc : 0), roc_auc_variance(roc, rival),
                                result->evaluation->config->level);
    if (!rival && interval->low < 0)
        interval->low = 0;
    if (!rival && interval->high > 1)
        interval->high = 1;
    return true;
}

struct evaluator ranks_evaluator(void)
{
    return (struct evaluator){.state_size = sizeof(struct ranks),
                              .bind = scores_bind,
                              .add = add,
                              .analyse = analyse,
                              .population = population,
                              .infer = infer};
}

static struct scored_rows *rows_of(const struct evaluation *evaluation, size_t group)
{
    return &((struct ranks *)evaluation->states[group])->rows;
}

/* If the truth has one class, a single column of scores needs the other too: 0 for 1, or that of
 * --positive. */
static void add_other_class(struct evaluation *evaluation, size_t only, bool needs_two)
{
    struct classes *classes = &evaluation->classes;
    const char *name = labels_text(classes->labels, only), *positive = evaluation->config->positive;
    const char *other = positive ? positive : positive_partner(name);
    if (needs_two)
        die("the truth has only the class %.80s, and a ROC curve needs two; --get log_loss,brier "
            "needs only one",
            name);
    if (!other || evaluation->scores->series > 1 || evaluation->scores->named)
        return;
    size_t id = labels_add(classes->labels, other, false);
    if (positive && id != only)
        note("every row is of the class %.80s, and none of %.80s", name, positive);
    classes_mark(classes, id, DECLARED);
}

static void refuse_labels_as_scores(const struct evaluation *evaluation)
{
    const struct classes *classes = &evaluation->classes;
    for (size_t group = 0; group < evaluation->group_count; group++) {
        const struct scored_rows *rows = rows_of(evaluation, group);
        for (size_t i = 0; i < rows->count; i++)
            if (!classes_has(classes, labels_find_number(classes->labels, rows->scores[0][i]),
                             IN_TRUTH))
                return;
    }
    die("the scores hold only the truth's labels; evaluate labels with nn-prf, or name the "
        "column with --score");
}

static void settle_classes(struct evaluation *evaluation, bool needs_two)
{
    struct classes *classes = &evaluation->classes;
    size_t unmarked = labels_count(classes->labels); /* or fewer */
    for (size_t group = 0; group < evaluation->group_count; group++) {
        const struct scored_rows *rows = rows_of(evaluation, group);
        for (size_t i = 0; i < rows->count && unmarked; i++) {
            if (classes_has(classes, rows->truth[i], IN_TRUTH))
                continue;
            classes_mark(classes, rows->truth[i], IN_TRUTH);
            unmarked--;
        }
    }
    score_classes_assign(evaluation);
    size_t count, *truths = classes_marked(classes, IN_TRUTH, &count);
    if (count == 1)
        add_other_class(evaluation, truths[0], needs_two);
    else if (evaluation->scores->assumed)
        refuse_labels_as_scores(evaluation);
    free(truths);
    score_classes_mark(evaluation);
    classes_from_marks(classes);
    classes_check_listed(classes, false);
}

/* A row whose set holds the scored class would count as a row of another class. */
static void refuse_set(const char *set)
{
    if (set)
        die("the truth \"%.80s\" is a set of tags, but scores are judged against one class in each "
            "row; evaluate tags with nn-prf --multi-label",
            set);
}

static void warn_of_unscored(const struct classes *classes, bool single)
{
    size_t *ids = allocate(classes->count, sizeof *ids), count = 0;
    for (size_t i = 0; i < classes->count; i++)
        if (!classes_has(classes, classes->ids[i], IN_PREDICTIONS) &&
            (!single || i == classes->positive))
            ids[count++] = classes->ids[i];
    refuse_set(count ? sets_find_example(classes->labels) : NULL);
    if (count)
        warning("these classes have no column of scores, and score 0: %s",
                labels_list(classes->labels, ids, count));
    free(ids);
}

static void renumber(const struct evaluation *evaluation, struct ranks *ranks)
{
    const uint32_t *class_of = evaluation->classes.of_label;
    double **by_class = allocate(evaluation->classes.count, sizeof *by_class);
    for (size_t i = 0; i < ranks->series; i++)
        by_class[class_of[evaluation->scores->labels[i]]] = ranks->rows.scores[i];
    free(ranks->rows.scores);
    ranks->rows.scores = by_class;
    uint32_t *truth = ranks->rows.truth;
    for (size_t i = 0, count = ranks->rows.count; i < count; i++)
        truth[i] = class_of[truth[i]];
}

/* Counts the classes that some row has or gives a chance, up to 3. Lists the first two. */
static size_t own_classes(const struct scored_rows *rows, size_t classes, uint32_t own[2])
{
    size_t count = 0;
    for (uint32_t class = 0; class < classes && count < 3; class++) {
        bool used = false;
        for (size_t i = 0; i < rows->count && !used; i++)
            used = rows->truth[i] == class || (rows->scores[class] && rows->scores[class][i] != 0);
        if (used && count++ < 2)
            own[count - 1] = class;
    }
    return count;
}

void ranks_finish(struct evaluation *evaluation, bool every_class, bool needs_two)
{
    struct classes *classes = &evaluation->classes;
    struct scores *scores = evaluation->scores;
    const char *positive = evaluation->config->positive;
    bool single = scores->series == 1;
    settle_classes(evaluation, needs_two);
    if (!every_class || single || positive)
        classes->positive = positive_find(classes->labels, classes->ids, classes->count, positive);
    if (single)
        score_classes_check_single(evaluation, "a single column of scores");
    if (single && !scores->named) {
        scores->labels[0] = classes->ids[classes->positive];
        score_classes_mark(evaluation);
    }
    classes_check_labels(classes, true);
    if (single)
        refuse_set(
            sets_find_holder(classes->labels, labels_text(classes->labels, scores->labels[0])));
    warn_of_unscored(classes, single);

    /* No figure tells the other classes apart, and each would cost time in every group. */
    if (single && classes->count > MAX_STRATA &&
        scores->labels[0] == classes->ids[classes->positive])
        classes_keep_two(classes);
    for (size_t group = 0; group < evaluation->group_count; group++) {
        uint32_t own[2];
        renumber(evaluation, evaluation->states[group]);
        if (!every_class && scores->named && (group == 0 || classes->positives))
            classes_pair(classes, group, evaluation->group_count, own,
                         own_classes(rows_of(evaluation, group), classes->count, own));
    }
}

/* The most digits that any score has. */
struct precision {
    int decimals, significant;
};

static void count_digits(struct precision *precision, double score)
{
    int decimals = 0, significant = 0;
    for (; significant < MAX_DIGITS && fabs(score - round(score)) > score * 1e-13; decimals++) {
        score *= 10;
        significant += score >= 1 - SLACK;
    }
    precision->decimals = MAX(precision->decimals, decimals);
    precision->significant = MAX(precision->significant, significant);
}

/* How far rounding can move a sum: by half a last decimal for each score, or by half a last
 * significant digit of the whole. */
static double rounding(const struct evaluation *evaluation)
{
    struct precision precision = {1, 1};
    for (size_t group = 0; group < evaluation->group_count; group++) {
        const struct scored_rows *rows = rows_of(evaluation, group);
        for (size_t class = 0; class < evaluation->classes.count; class++)
            for (size_t i = 0; rows->scores[class] && i < rows->count; i++)
                count_digits(&precision, rows->scores[class][i]);
    }
    double by_decimals = (double)evaluation->scores->series * pow(10, -precision.decimals) / 2;
    bool floating = precision.significant > 1 && precision.decimals > precision.significant;
    double by_digits = floating ? pow(10, 1 - precision.significant) / 2 : 0;
    return MIN(MAX(by_decimals, by_digits), MAX_TOLERANCE) - SLACK;
}

const char *ranks_doubt_probabilities(const struct evaluation *evaluation)
{
    double gap = 0;
    if (evaluation->scores->raw)
        return "columns named score: do not hold probabilities";
    for (size_t group = 0; group < evaluation->group_count; group++) {
        const struct ranks *ranks = evaluation->states[group];
        if (ranks->outside)
            return "some scores are not from 0 to 1";
        gap = MAX(gap, ranks->gap);
    }
    if (evaluation->scores->series > 1 && gap > MIN_TOLERANCE + SLACK && gap > rounding(evaluation))
        return "the scores of some rows do not sum to 1, even allowing for rounding";
    return NULL;
}
