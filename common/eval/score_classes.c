#include "eval/score_classes.h"

#include "base/memory.h"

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
static bool try_affixes(const struct evaluation *evaluation, struct affixes cut,
                        struct labels *stems)
{
    const struct scores *scores = evaluation->scores;
    size_t found = 0, classes = 0;
    labels_free(stems);
    for (size_t i = 0; i < scores->series; i++) {
        size_t length = strlen(scores->names[i]);
        if (length <= cut.prefix + cut.suffix)
            return false;
        char *stem =
            duplicate_text(scores->names[i] + cut.prefix, length - cut.prefix - cut.suffix);
        size_t label = labels_find(evaluation->classes.labels, stem, false);
        found += classes_has(&evaluation->classes, label, IN_TRUTH);
        labels_add(stems, stem, false);
        free(stem);
    }
    for (size_t id = 0; id < labels_count(evaluation->classes.labels); id++)
        classes += classes_has(&evaluation->classes, id, IN_TRUTH);
    return labels_count(stems) == scores->series && (found == scores->series || found == classes);
}

static bool assign_by_names(struct evaluation *evaluation)
{
    struct scores *scores = evaluation->scores;
    struct affixes common = common_affixes(scores);
    struct labels stems = {0};
    bool found = false;
    for (size_t prefix = 0; prefix <= common.prefix && !found; prefix++)
        for (size_t suffix = 0; suffix <= common.suffix && !found; suffix++)
            found = try_affixes(evaluation, (struct affixes){prefix, suffix}, &stems);
    for (size_t i = 0; i < scores->series && found; i++)
        scores->labels[i] = labels_add(evaluation->classes.labels, labels_text(&stems, i), false);
    labels_free(&stems);
    return found;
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
        warning("the columns of scores are not named for the classes, and are taken in label "
                "order: \"%.80s\" for %.80s, \"%.80s\" for %.80s%s; give --labels, or evaluate one "
                "column at a time",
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

/* The class that a single column is named for, or NULL. pandas names any lone column 0. */
static const char *owner_of(const struct evaluation *evaluation)
{
    const char *name = evaluation->scores->names[0];
    if (!name || scores_class_in(name))
        return scores_class_in(name);
    size_t label = labels_find(evaluation->classes.labels, name, false);
    for (size_t i = 0; i < evaluation->classes.count && table_first_width(&evaluation->table) > 1;
         i++)
        if (evaluation->classes.ids[i] == label)
            return name;
    return NULL;
}

void score_classes_check_single(const struct evaluation *evaluation, const char *what)
{
    const char *owner = owner_of(evaluation);
    if (owner && evaluation->scores->assumed && evaluation->classes.positive == NOT_FOUND)
        die_usage("the column \"%.80s\" is named for a class; give --score with the column of each "
                  "class, or --positive",
                  owner);
    classes_demand_positive(&evaluation->classes, what);
    if (owner && !evaluation->scores->named &&
        labels_find(evaluation->classes.labels, owner, false) !=
            evaluation->classes.ids[evaluation->classes.positive])
        warning("the scores are named for the class %.80s, but are taken as those of %.80s; "
                "--positive chooses the class",
                owner, classes_name(&evaluation->classes, evaluation->classes.positive));
}
