#include "eval/classes.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/message.h"
#include "text/positive.h"

#include <math.h>
#include <stdlib.h>

void classes_keep_apart(struct labels *labels, char *const *names, size_t count, bool comma)
{
    struct labels merged = {.synonyms = true};
    for (size_t i = 0; i < count; i++) {
        size_t id = labels_add(&merged, names[i], comma);
        labels->verbatim |= isnan(labels_value(&merged, id)) || labels_has_zeros(names[i]) ||
                            !isnan(labels_boolean(names[i]));
    }
    labels->synonyms = false;
    for (size_t i = 0; i < count && labels_count(&merged) < count; i++)
        labels_add(labels, names[i], comma);
    labels->synonyms = true;
    labels_free(&merged);
}

void classes_mark(struct classes *classes, size_t id, unsigned mark)
{
    for (; classes->marked <= id; classes->marks[classes->marked++] = 0)
        classes->marks = grow(classes->marks, classes->marked, sizeof *classes->marks);
    classes->marks[id] |= mark;
}

/* Appends the marked labels from `first` on, in label order. Returns the new count. */
static size_t append_marked(const struct classes *classes, unsigned marks, size_t *ids,
                            size_t first)
{
    size_t count = first;
    for (size_t id = first; id < classes->marked; id++)
        if (classes_has(classes, id, marks))
            ids[count++] = id;
    labels_sort(classes->labels, ids + first, count - first);
    return count;
}

size_t *classes_marked(const struct classes *classes, unsigned marks, size_t *count)
{
    size_t *ids = allocate(labels_count(classes->labels), sizeof *ids);
    *count = append_marked(classes, marks, ids, 0);
    return ids;
}

void classes_from_marks(struct classes *classes)
{
    classes->ids = allocate(labels_count(classes->labels) + 1, sizeof *classes->ids);
    classes->of_label = allocate(labels_count(classes->labels), sizeof *classes->of_label);
    for (size_t id = 0; id < classes->listed; id++)
        classes->ids[id] = id;
    classes->count = append_marked(classes, ANYWHERE, classes->ids, classes->listed);
    classes->reported = classes->count;
    for (size_t i = 0; i < classes->count; i++)
        classes->of_label[classes->ids[i]] = (uint32_t)i;
}

void classes_check_listed(struct classes *classes, bool hide)
{
    size_t listed = classes->listed, unused = 0;
    if (!listed)
        return;
    char *others = labels_list(classes->labels, classes->ids + listed, classes->count - listed);
    if (classes->count > listed && hide)
        note("these are not in --labels, so they get no row and no part in the means: %s", others);
    else if (classes->count > listed)
        warning("these classes are not in --labels, and come last: %s", others);
    free(others);
    if (!hide)
        return;
    classes->reported = listed;
    while (unused < listed && classes_has(classes, unused, ANYWHERE))
        unused++;
    if (unused < listed)
        warning("--labels names \"%.80s\", which no row has; it still counts in the means",
                labels_text(classes->labels, unused));
}

void classes_check_labels(const struct classes *classes, bool strict)
{
    labels_warn_alike(classes->labels, classes->ids, classes->count);
    for (size_t id = 0; id < classes->marked; id++)
        if (classes_has(classes, id, IN_TRUTH) && classes_has(classes, id, IN_PREDICTIONS))
            return;
    size_t truths, *truth = classes_marked(classes, IN_TRUTH, &truths);
    size_t answers, *answer = classes_marked(classes, IN_PREDICTIONS, &answers);
    if (truths > 1 && answers > 1)
        (strict ? die : warning)(
            "the truth (%.600s) and the predictions (%.600s) have no label in common; check "
            "--truth and --prediction, or use nn-cluster for clusters",
            labels_list(classes->labels, truth, truths),
            labels_list(classes->labels, answer, answers));
    free(truth);
    free(answer);
}

void classes_pair(struct classes *classes, size_t group, size_t groups, const uint32_t *own,
                  size_t count)
{
    if (group == 0 && groups > 1 && classes->positive == NOT_FOUND)
        classes->positives = allocate(groups, sizeof *classes->positives);
    size_t place = NOT_FOUND;
    if (classes->positives && count == 2 && own[1] < classes->count)
        place = positive_find(classes->labels,
                              (size_t[]){classes->ids[own[0]], classes->ids[own[1]]}, 2, NULL);
    if (place == NOT_FOUND) {
        free(classes->positives);
        classes->positives = NULL;
        return;
    }
    classes->positives[group] = own[place];
    if (group + 1 == groups)
        classes->positive = own[place];
}

void classes_demand_positive(const struct classes *classes, const char *what)
{
    if (classes->positive == NOT_FOUND)
        positive_demand(classes->labels, classes->ids, classes->count, what);
}

void classes_keep_two(struct classes *classes)
{
    struct buffer name = {0};
    for (size_t i = 0; i < classes->count; i++)
        classes->of_label[classes->ids[i]] = i != classes->positive;
    buffer_add_text(&name, "not:");
    buffer_add_text(&name, classes_name(classes, classes->positive));
    classes->ids[0] = classes->ids[classes->positive];
    classes->ids[1] = labels_add(classes->labels, buffer_text(&name), false);
    classes->count = classes->reported = 2;
    classes->positive = 0;
    buffer_free(&name);
}
