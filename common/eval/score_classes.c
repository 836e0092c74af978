#include "eval/score_classes.h"

#include "base/memory.h"
#include "eval/predictions.h"

#include <stdlib.h>

enum { MAX_AFFIX = 32 };

/* The bytes to cut from the ends of each name, as from "prob_cat" or "P(cat)". */
struct affixes {
    size_t prefix, suffix;
};

static struct affixes common_affixes(const struct scores *scores)
{
    const char *first = scores->names[0], *first_end = first + strlen(first);
    struct affixes common = {MAX_AFFIX, MAX_AFFIX};
    for (size_t i = 0; i < scores->series; i++) {
        const char *name = scores->names[i], *end = name + strlen(name);
        size_t prefix = 0, suffix = 0, length = (size_t)(end - name);
        while (prefix < MIN(common.prefix, length) && name[prefix] == first[prefix])
            prefix++;
        while (suffix < MIN(common.suffix, length) &&
               *(end - suffix - 1) == *(first_end - suffix - 1))
            suffix++;
        common = (struct affixes){prefix, suffix};
    }
    return common;
}

/* Fills `stems` with the names without their affixes. Returns whether those are classes: all are
 * true classes, or all true classes are among them. */
static bool try_affixes(const struct predictions *predictions, struct affixes cut,
                        const bool *actual, struct labels *stems)
{
    const struct scores *scores = predictions->scores;
    size_t found = 0, classes = 0;
    labels_free(stems);
    for (size_t i = 0; i < scores->series; i++) {
        size_t length = strlen(scores->names[i]);
        if (length <= cut.prefix + cut.suffix)
            return false;
        char *stem =
            duplicate_text(scores->names[i] + cut.prefix, length - cut.prefix - cut.suffix);
        size_t label = labels_find(predictions->labels, stem, false);
        found += label != NOT_FOUND && actual[label];
        labels_add(stems, stem, false);
        free(stem);
    }
    for (size_t id = 0; id < labels_count(predictions->labels); id++)
        classes += actual[id];
    return labels_count(stems) == scores->series && (found == scores->series || found == classes);
}

static bool assign_by_names(struct predictions *predictions, const bool *actual)
{
    struct scores *scores = predictions->scores;
    struct affixes common = common_affixes(scores);
    struct labels stems = {0};
    bool found = false;
    for (size_t prefix = 0; prefix <= common.prefix && !found; prefix++)
        for (size_t suffix = 0; suffix <= common.suffix && !found; suffix++)
            found = try_affixes(predictions, (struct affixes){prefix, suffix}, actual, &stems);
    for (size_t i = 0; i < scores->series && found; i++)
        scores->labels[i] = labels_add(predictions->labels, labels_text(&stems, i), false);
    labels_free(&stems);
    return found;
}

/* Those of --labels come first if `as_listed`. */
static void assign_by_order(struct predictions *predictions, const bool *actual, bool as_listed)
{
    struct scores *scores = predictions->scores;
    size_t first = as_listed ? predictions->listed : 0, count;
    bool *rest = duplicate(actual, labels_count(predictions->labels), sizeof *rest);
    for (size_t id = 0; id < predictions->listed; id++)
        rest[id] = !as_listed;
    size_t *ids = labels_sorted(predictions->labels, rest, &count);
    memmove(ids + first, ids, count * sizeof *ids);
    for (size_t id = 0; id < first; id++)
        ids[id] = id;
    if (scores->series != first + count)
        die("%zu columns of scores, but %zu class%s: %s; --labels gives the class of each column",
            scores->series, first + count, first + count == 1 ? "" : "es",
            labels_list(predictions->labels, ids, first + count));
    memcpy(scores->labels, ids, scores->series * sizeof *ids);
    free(ids);
    free(rest);
}

void score_classes_assign(struct predictions *predictions, const bool *actual)
{
    const struct scores *scores = predictions->scores;
    bool told = predictions->listed && predictions->config->labels_are_columns;
    bool as_listed = told || predictions->listed == scores->series;
    if (scores->named || scores->series == 1 ||
        (!told && scores->names[0] && assign_by_names(predictions, actual)))
        return;
    assign_by_order(predictions, actual, as_listed);
    if (scores->names[0] && !as_listed)
        warning("the columns of scores are not named for the classes, and are taken in label "
                "order: \"%.80s\" for %.80s, \"%.80s\" for %.80s%s; give --labels, or evaluate one "
                "column at a time",
                scores->names[0], labels_text(predictions->labels, scores->labels[0]),
                scores->names[1], labels_text(predictions->labels, scores->labels[1]),
                scores->series > 2 ? ", ..." : "");
}

void score_classes_declare(struct predictions *predictions)
{
    for (size_t i = 0; i < predictions->scores->series; i++)
        if (predictions->scores->labels[i] != NOT_FOUND)
            predictions_declare(predictions, predictions->scores->labels[i]);
}

/* The class that a single column is named for, or NULL. pandas names any lone column 0. */
static const char *owner_of(const struct predictions *predictions)
{
    const char *name = predictions->scores->names[0];
    if (!name || scores_class_in(name))
        return scores_class_in(name);
    size_t label = labels_find(predictions->labels, name, false);
    for (size_t i = 0; i < predictions->class_count && predictions->table.first_width > 1; i++)
        if (predictions->classes[i] == label)
            return name;
    return NULL;
}

void score_classes_check_single(const struct predictions *predictions, const char *what)
{
    const char *owner = owner_of(predictions);
    if (owner && predictions->scores->assumed && predictions->positive == NOT_FOUND)
        die_usage("the column \"%.80s\" is named for a class; give --score with the column of each "
                  "class, or --positive",
                  owner);
    predictions_demand_positive(predictions, what);
    if (owner && !predictions->scores->named &&
        labels_find(predictions->labels, owner, false) !=
            predictions->classes[predictions->positive])
        warning("the scores are named for the class %.80s, but are taken as those of %.80s; "
                "--positive chooses",
                owner, predictions_class(predictions, predictions->positive));
}
