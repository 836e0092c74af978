/* A set of labels, numbered from 0 in the order of their arrival. Labels are compared as bytes,
 * except that numbers are compared by value. A zeroed set is empty. */
#ifndef TEXT_LABELS_H
#define TEXT_LABELS_H

#include "text/dict.h"

enum { MAX_CLASSES = 10000 }; /* in a model or a dense matrix */

struct labels {
    struct dict dict; /* from a label as we print it to its value, or NaN */
    bool verbatim;    /* numbers too are compared as bytes, and keep their spelling */
    bool respelled;   /* some label of a table is not printed as it was written */

    /* A label that is not in the set counts as one that says the same in another way: true as 1,
     * 501 as the verbatim 00501, and '+ve, as we write it in CSV, as +ve. */
    bool synonyms;
    struct dict unusual; /* from a number's usual spelling to its verbatim label; -1 for several */
};

static inline size_t labels_count(const struct labels *labels)
{
    return labels->dict.count;
}

static inline const char *labels_text(const struct labels *labels, size_t id)
{
    return labels->dict.entries[id].text;
}

/* NaN if the label is not a number. */
static inline double labels_value(const struct labels *labels, size_t id)
{
    return labels->dict.entries[id].value;
}

/* The label's number: a find gives NOT_FOUND for a new one, and the others add it. With
 * `comma`, a number may have a decimal comma. */
size_t labels_find(const struct labels *labels, const char *text, bool comma);
size_t labels_find_number(const struct labels *labels, double value);
size_t labels_add(struct labels *labels, const char *text, bool comma);
size_t labels_add_number(struct labels *labels, double value);

/* The same for the hash of a token, which is that label's value. */
size_t labels_find_hash(const struct labels *labels, uint32_t hash);
size_t labels_add_hash(struct labels *labels, uint32_t hash);

/* 1 for true and 0 for false, in the usual letter cases; else NaN. */
double labels_boolean(const char *text);

/* Whether the text starts as 007 does. */
bool labels_has_zeros(const char *text);

/* Puts ids in class order: by value if all are numbers, else by bytes. */
void labels_sort(const struct labels *labels, size_t *ids, size_t count);

/* A new array of the ids that are `chosen` (all, if that is NULL), in class order. */
size_t *labels_sorted(const struct labels *labels, const bool *chosen, size_t *count);

/* Warns if two of these labels (NULL is all) look alike, as Oslo, OSLO and "Oslo." do. */
void labels_warn_alike(const struct labels *labels, const size_t *ids, size_t count);

/* A new string that lists the first few, for a message. */
char *labels_list(const struct labels *labels, const size_t *ids, size_t count);

void labels_free(struct labels *labels);

#endif
