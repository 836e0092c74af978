#include "eval/score_classes.h"

#include "base/memory.h"
#include "eval/score_columns.h"
#include "eval/words.h"
#include "text/positive.h"

#include <stdlib.h>
#include <strings.h>

enum { MAX_AFFIX = 32 };

/* Takes the names for classes, once `prefix` and `suffix` bytes that they share are cut from them,
 * as from "P(cat)". False unless all are true classes, or all `classes` true classes are among
 * them. */
static bool try_affixes(struct evaluation *evaluation, size_t prefix, size_t suffix, size_t classes)
{
    struct scores *scores = evaluation->scores;
    const char *first = scores->names[0];
    struct labels stems = {.verbatim = true};
    size_t found = 0;
    for (size_t i = 0; i < scores->series && i == labels_count(&stems); i++) {
        const char *name = scores->names[i];
        size_t length = strlen(name);
        if (length <= prefix + suffix || strncmp(name, first, prefix) != 0 ||
            strcmp(name + length - suffix, first + strlen(first) - suffix) != 0)
            break;
        char *stem = duplicate_text(name + prefix, length - prefix - suffix);
        size_t label = labels_find(evaluation->classes.labels, stem, false);
        found += classes_has(&evaluation->classes, label, IN_TRUTH);
        labels_add(&stems, stem, false);
        free(stem);
    }
    bool fits =
        labels_count(&stems) == scores->series && (found == scores->series || found == classes);
    for (size_t i = 0; i < scores->series && fits; i++)
        scores->labels[i] = labels_add(evaluation->classes.labels, labels_text(&stems, i), false);
    labels_free(&stems);
    return fits;
}

/* The names may also end in another known pair: prob_neg and prob_pos, for 0 and 1. */
static bool assign_by_names(struct evaluation *evaluation)
{
    struct scores *scores = evaluation->scores;
    size_t count, *ids = classes_marked(&evaluation->classes, IN_TRUTH, &count);
    bool found = false;
    for (size_t prefix = 0; prefix <= MAX_AFFIX && !found; prefix++)
        for (size_t suffix = 0; suffix <= MAX_AFFIX && !found; suffix++)
            found = try_affixes(evaluation, prefix, suffix, count);
    size_t class = positive_find(evaluation->classes.labels, ids, count, NULL);
    size_t series = score_columns_positive(scores->names, scores->series, NULL);
    bool paired = !found && class != NOT_FOUND && series != NOT_FOUND;
    for (size_t i = 0; i < 2 && paired; i++)
        scores->labels[series ^ i] = ids[class ^ i];
    free(ids);
    return found || paired;
}

/* The classes are those of --labels and of the truth. The former come first if `as_listed`. */
static void assign_by_order(struct evaluation *evaluation, bool as_listed)
{
    const struct classes *classes = &evaluation->classes;
    struct scores *scores = evaluation->scores;
    size_t *ids = allocate(labels_count(classes->labels), sizeof *ids), count = 0;
    for (size_t id = 0; id < labels_count(classes->labels); id++)
        if (id < classes->listed || classes_has(classes, id, IN_TRUTH))
            ids[count++] = id;
    size_t first = as_listed ? classes->listed : 0;
    labels_sort(classes->labels, ids + first, count - first);
    if (scores->series != count)
        die("%zu columns of scores, but %zu class%s: %s; --labels gives the class of each column",
            scores->series, count, count == 1 ? "" : "es",
            labels_list(classes->labels, ids, count));
    memcpy(scores->labels, ids, count * sizeof *ids);
    free(ids);
}

void score_classes_assign(struct evaluation *evaluation)
{
    const struct scores *scores = evaluation->scores;
    bool told = evaluation->classes.listed && evaluation->config->labels_are_columns;
    bool as_listed = told || evaluation->classes.listed == scores->series;
    if (scores->named || scores->series == 1 ||
        (!told && scores->names[0] && assign_by_names(evaluation)))
        return;
    assign_by_order(evaluation, as_listed);
    if (scores->names[0] && !as_listed)
        (evaluation->config->score || evaluation->config->prediction ? warning : die)(
            "the columns of scores are not named for the classes, and label order gives \"%.80s\" "
            "for %.80s, \"%.80s\" for %.80s%s; give --labels, or evaluate one column at a time",
            scores->names[0], labels_text(evaluation->classes.labels, scores->labels[0]),
            scores->names[1], labels_text(evaluation->classes.labels, scores->labels[1]),
            scores->series > 2 ? ", ..." : "");
}

void score_classes_mark(struct evaluation *evaluation)
{
    for (size_t i = 0; i < evaluation->scores->series; i++)
        if (evaluation->scores->labels[i] != NOT_FOUND)
            classes_mark(&evaluation->classes, evaluation->scores->labels[i], IN_PREDICTIONS);
}

/* The class at the end of a single column's name, or NOT_FOUND. A number there may count models or
 * columns instead, as in score_0, so it needs a word for a probability. */
static size_t owner_of(const struct evaluation *evaluation)
{
    const struct classes *classes = &evaluation->classes;
    const char *name = evaluation->scores->names[0];
    if (!name)
        return NOT_FOUND;
    const char *ours = score_columns_class(name);
    unsigned sorts = words_of(name).sorts;
    size_t label = labels_find(classes->labels, ours ? ours : name, false);

    /* prob_no is the score of no, but prob_not_spam is not that of spam. */
    if (label == NOT_FOUND && sorts & (WORD_ANY_SCORE | WORD_PREDICTION) &&
        !strcasecmp(words_of(name).stem, words_of(words_last(name)).stem) && !strstr(name, "-1"))
        label = labels_find(classes->labels, words_last(name), false);
    if (!classes_has(classes, label, ANYWHERE) ||
        (!ours && !isnan(labels_value(classes->labels, label)) &&
         !(sorts & (WORD_PROBABILITY | WORD_P))))
        return NOT_FOUND;
    return classes->of_label[label];
}

void score_classes_check_single(struct evaluation *evaluation, const char *what)
{
    struct classes *classes = &evaluation->classes;
    size_t owner = owner_of(evaluation);
    if (owner == NOT_FOUND || owner == classes->positive) {
        classes_demand_positive(classes, what);
    } else if (evaluation->config->positive) {
        if (!evaluation->scores->named)
            (evaluation->scores->assumed ? die_usage : warning)(
                "the scores are named for the class %.80s, but the positive class is %.80s; "
                "--positive chooses the class",
                classes_name(classes, owner), classes_name(classes, classes->positive));
    } else {
        note("the positive class is %.80s, for which the scores are named",
             classes_name(classes, owner));
        classes->positive = owner;
    }
}
