/* The classes of an evaluation. Labels are marked by where they occur, and the marked ones then
 * become the classes. */
#ifndef EVAL_CLASSES_H
#define EVAL_CLASSES_H

#include "text/labels.h"

enum {
    IN_TRUTH = 1,
    IN_PREDICTIONS = 2, /* as an answer, or as a column of scores */
    DECLARED = 4,       /* a class although no row may have it, as in a matrix */
    ANYWHERE = IN_TRUTH | IN_PREDICTIONS | DECLARED
};

struct classes {
    struct labels *labels; /* of the truth and the predictions; the rival shares them */
    size_t listed;         /* the first labels are those of --labels */
    uint8_t *marks;        /* of the first `marked` labels */
    size_t marked;

    /* After classes_from_marks. */
    size_t *ids, count; /* the label of each class */
    uint32_t *of_label; /* the class of each label */
    size_t reported;    /* the first classes, which have rows in the report */
    size_t positive;    /* a class, or NOT_FOUND */
    size_t *positives;  /* of each group, if each has its own pair of classes; else NULL */
};

/* Before the names of several classes become labels: if they have words or zeros in front, they
 * keep their spelling, and names such as 3.1 and 3.10 stay apart. */
void classes_keep_apart(struct labels *labels, char *const *names, size_t count, bool comma);

void classes_mark(struct classes *classes, size_t id, unsigned mark);

static inline bool classes_has(const struct classes *classes, size_t id, unsigned marks)
{
    return id < classes->marked && classes->marks[id] & marks;
}

/* A new array of the labels that have one of the marks, in label order. */
size_t *classes_marked(const struct classes *classes, unsigned marks, size_t *count);

/* Sets the classes: first those of --labels, then the other marked labels in label order. */
void classes_from_marks(struct classes *classes);

static inline const char *classes_name(const struct classes *classes, size_t class)
{
    return labels_text(classes->labels, classes->ids[class]);
}

/* Says which classes --labels leaves out. With `hide`, they are not reported. */
void classes_check_listed(struct classes *classes, bool hide);

/* Warns of two classes that look alike. Says if the truth and the predictions each have several
 * labels and share none; with `strict`, that is an error. */
void classes_check_labels(const struct classes *classes, bool strict);

/* Notes the positive one of a group's own classes. After the last group, some class is positive if
 * every group has such a pair as no and yes. It is for input with no positive class of its own. */
void classes_pair(struct classes *classes, size_t group, size_t groups, const uint32_t *own,
                  size_t count);

/* Dies unless there is a positive class. `what` needs it. */
void classes_demand_positive(const struct classes *classes, const char *what);

/* Replaces the classes by two: the positive one, and "not:" with its name. */
void classes_keep_two(struct classes *classes);

#endif
